package dev.eventwright.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Gives each transaction of the context's managers a {@link TrackedTransaction} as it begins. */
final class TransactionTracker implements BeanPostProcessor {
  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    // A manager that two contexts share is tracked once.
    if (bean instanceof AbstractPlatformTransactionManager manager
        && manager.getTransactionExecutionListeners().stream()
            .noneMatch(Listener.class::isInstance)) {
      List<TransactionExecutionListener> all = new ArrayList<>(List.of(new Listener()));
      all.addAll(manager.getTransactionExecutionListeners());
      manager.setTransactionExecutionListeners(all);
    }
    return bean;
  }

  /** Spring also calls it for a nested transaction, which is only a savepoint. */
  private static final class Listener implements TransactionExecutionListener {
    private static final ThreadLocal<Set<Object>> BOUND_BEFORE = ThreadLocal.withInitial(Set::of);

    private final AtomicBoolean publishesInFlush = new AtomicBoolean();

    @Override
    public void beforeBegin(TransactionExecution transaction) {
      BOUND_BEFORE.set(Set.copyOf(TransactionSynchronizationManager.getResourceMap().keySet()));
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
      Set<Object> before = BOUND_BEFORE.get();
      BOUND_BEFORE.remove();
      if (failure == null
          && transaction.isNewTransaction()
          && TransactionSynchronizationManager.isSynchronizationActive()) {
        List<Object> resources =
            TransactionSynchronizationManager.getResourceMap().entrySet().stream()
                .filter(bound -> !before.contains(bound.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        TransactionSynchronizationManager.registerSynchronization(
            new TrackedTransaction((TransactionStatus) transaction, resources, publishesInFlush));
      }
    }

    /** This comes after every synchronization's {@code beforeCommit}, however late that came. */
    @Override
    public void beforeCommit(TransactionExecution transaction) {
      TrackedTransaction tracked = TrackedTransaction.current();
      if (tracked != null && transaction.isNewTransaction()) {
        tracked.startCommit();
      }
    }

    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
      TrackedTransaction.forget(transaction);
    }

    @Override
    public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
      TrackedTransaction.forget(transaction);
    }
  }
}
