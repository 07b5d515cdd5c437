package dev.eventwright.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.transaction.ReactiveTransactionManager;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import reactor.core.publisher.Mono;

/**
 * How far a reactive transaction has come. Spring goes on calling one active during {@code
 * afterCommit}, {@code afterCompletion} and their event listeners, where it is safe to publish.
 */
final class WatchedTransaction extends ReactiveMark {
  private final TransactionContext context;
  private volatile @Nullable Commit awaited;

  WatchedTransaction(TransactionContext context) {
    this.context = context;
  }

  /** Has each transaction of {@code manager} note its commit. */
  static void listenTo(ReactiveTransactionManager manager) {
    if (manager instanceof ConfigurableTransactionManager configurable
        && configurable.getTransactionExecutionListeners().stream()
            .noneMatch(Listener.class::isInstance)) {
      List<TransactionExecutionListener> all =
          new ArrayList<>(configurable.getTransactionExecutionListeners());
      all.add(new Listener());
      configurable.setTransactionExecutionListeners(all);
    }
  }

  /**
   * A cancelled branch may run on after the rollback, when Spring has forgotten its transaction.
   */
  void cancelled() {
    Set<TransactionSynchronization> callbacks = context.getSynchronizations();
    if (awaited == null && callbacks != null) {
      awaited = commitAmong(callbacks);
    }
  }

  @Override
  boolean isUncommitted() {
    // Spring takes the synchronizations away before it calls afterCompletion.
    Set<TransactionSynchronization> callbacks = context.getSynchronizations();
    if (context.isActualTransactionActive() && callbacks != null) {
      Commit commit = commitAmong(callbacks);
      return commit == null || !commit.happened;
    }
    Commit commit = awaited;
    return commit != null && !commit.happened;
  }

  private static @Nullable Commit commitAmong(Set<TransactionSynchronization> callbacks) {
    for (TransactionSynchronization each : callbacks) {
      if (each instanceof Commit commit) {
        return commit;
      }
    }
    return null;
  }

  private static final class Listener implements TransactionExecutionListener {
    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
      if (current() instanceof WatchedTransaction watched) {
        Set<TransactionSynchronization> callbacks = watched.context.getSynchronizations();
        if (failure == null && transaction.isNewTransaction() && callbacks != null) {
          callbacks.add(new Commit());
        }
      }
    }
  }

  private static final class Commit implements TransactionSynchronization, Ordered {
    private volatile boolean happened;

    @Override
    public Mono<Void> afterCommit() {
      return Mono.fromRunnable(() -> happened = true);
    }

    /** First, so that the application's {@code afterCommit} callbacks find it committed. */
    @Override
    public int getOrder() {
      return HIGHEST_PRECEDENCE;
    }
  }
}
