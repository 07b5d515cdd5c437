package dev.eventwright.spring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Gives each transaction of the context's managers a {@link TrackedTransaction} as it begins. */
final class TransactionTracker implements BeanPostProcessor {
  /** One for all contexts, so that a manager that two of them share is tracked once. */
  private static final TransactionExecutionListener LISTENER = new Listener();

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AbstractPlatformTransactionManager manager
        && !manager.getTransactionExecutionListeners().contains(LISTENER)) {
      List<TransactionExecutionListener> all = new ArrayList<>(List.of(LISTENER));
      all.addAll(manager.getTransactionExecutionListeners());
      manager.setTransactionExecutionListeners(all);
    }
    return bean;
  }

  /** Spring also calls it for a nested transaction, which is only a savepoint. */
  private static final class Listener implements TransactionExecutionListener {
    private static final ThreadLocal<Set<Object>> BOUND_BEFORE = ThreadLocal.withInitial(Set::of);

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
            new TrackedTransaction(resources));
      }
    }

    /** This comes after every synchronization's {@code beforeCommit}, however late that came. */
    @Override
    public void beforeCommit(TransactionExecution transaction) {
      TrackedTransaction tracked = TrackedTransaction.current();
      if (tracked != null && transaction.isNewTransaction()) {
        tracked.startCommit((TransactionStatus) transaction);
      }
    }
  }
}
