package dev.eventwright.spring;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * What Spring does not say of a transaction: which resources are its own, and how far its commit
 * has come. As a synchronization, it is suspended and resumed with the transaction.
 */
final class TrackedTransaction implements TransactionSynchronization {
  private final List<Object> resources;
  private @Nullable Consumer<TransactionStatus> lastStep;
  private boolean committing;
  private boolean committed;

  TrackedTransaction(List<Object> resources) {
    this.resources = resources;
  }

  /** Returns null outside a transaction, and in one whose manager is not a bean. */
  static @Nullable TrackedTransaction current() {
    return findSynchronization(TrackedTransaction.class);
  }

  static <T> @Nullable T findSynchronization(Class<T> type) {
    if (TransactionSynchronizationManager.isSynchronizationActive()) {
      for (Object registered : TransactionSynchronizationManager.getSynchronizations()) {
        if (type.isInstance(registered)) {
          return type.cast(registered);
        }
      }
    }
    return null;
  }

  /**
   * Returns whether this thread is in a transaction that may yet roll back. Spring goes on calling
   * one active during {@code afterCommit}, {@code afterCompletion} and their event listeners.
   */
  static boolean isUndecided() {
    if (!TransactionSynchronizationManager.isActualTransactionActive()
        || !TransactionSynchronizationManager.isSynchronizationActive()) {
      return false;
    }
    TrackedTransaction tracked = current();
    return tracked == null || !tracked.committed;
  }

  /** Returns whether it commits {@code resource}. Others may be bound to the thread too. */
  boolean owns(Object resource) {
    return resources.contains(resource);
  }

  /** Has {@code step} run just before the commit, and returns false if that moment has passed. */
  boolean runBeforeCommit(Consumer<TransactionStatus> step) {
    lastStep = step;
    return !committing;
  }

  void startCommit(TransactionStatus status) {
    committing = true;
    if (lastStep != null) {
      lastStep.accept(status);
    }
  }

  @Override
  public void afterCommit() {
    committed = true;
  }

  /** First, so that the application's {@code afterCommit} callbacks find it committed. */
  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }
}
