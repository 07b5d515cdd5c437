package dev.eventwright.spring;

import java.util.concurrent.Callable;
import java.util.function.Function;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionalOperator;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Hooks;
import reactor.core.publisher.Operators;
import reactor.core.scheduler.Schedulers;

/**
 * Shows {@link TransactionGuard} when a thread works for a reactive transaction.
 *
 * <p>Spring keeps such a transaction in the subscriber's context, which a plain call to publish
 * cannot read. So Reactor's hooks mark the thread during each of the transaction's signals and
 * tasks. The hooks serve the whole JVM, and are set only once a bean can start such a transaction.
 * See
 * https://docs.spring.io/spring-framework/reference/data-access/transaction/declarative/tx-decl-explained.html
 */
final class ReactiveTransactions implements BeanPostProcessor, DisposableBean {
  private static final String HOOK = "eventwright";
  private static final Function<? super Publisher<Object>, ? extends Publisher<Object>> MARK =
      Operators.lift((operator, subscriber) -> marking(subscriber));

  /** Tests keep several contexts open, and the last to close removes the hooks. */
  private static int contexts;

  private boolean watching;

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof ReactiveTransactionManager || bean instanceof TransactionalOperator) {
      watch();
    }
    if (bean instanceof ReactiveTransactionManager manager) {
      WatchedTransaction.listenTo(manager);
    }
    return bean;
  }

  @Override
  public void destroy() {
    synchronized (ReactiveTransactions.class) {
      if (watching && --contexts == 0) {
        Hooks.resetOnEachOperator(HOOK);
        Schedulers.resetOnScheduleHook(HOOK);
      }
      watching = false;
    }
  }

  private void watch() {
    synchronized (ReactiveTransactions.class) {
      if (!watching && contexts++ == 0) {
        // Reactor calls a Callable source directly, within a signal or a task that is marked.
        Hooks.onEachOperator(
            HOOK, operator -> operator instanceof Callable ? operator : MARK.apply(operator));
        Schedulers.onScheduleHook(HOOK, ReactiveTransactions::keepingMark);
      }
      watching = true;
    }
  }

  private static CoreSubscriber<? super Object> marking(CoreSubscriber<? super Object> subscriber) {
    TransactionContext transaction =
        subscriber.currentContext().getOrDefault(TransactionContext.class, null);
    return transaction == null
        ? subscriber
        : new MarkingSubscriber(subscriber, new WatchedTransaction(transaction));
  }

  private static Runnable keepingMark(Runnable task) {
    ReactiveMark mark = ReactiveMark.current();
    return mark == null ? task : () -> mark.during(task);
  }
}
