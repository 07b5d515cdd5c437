package dev.eventwright.spring;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * What Spring does not say of a transaction: which resources are its own, and how far its commit
 * has come. As a synchronization, it is suspended and resumed with the transaction.
 */
final class TrackedTransaction implements TransactionSynchronization {
  /** The innermost transaction whose {@code afterCompletion} callbacks are running. */
  private static final ThreadLocal<TrackedTransaction> FINISHED = new ThreadLocal<>();

  private final TransactionStatus status;
  private final List<Object> resources;
  private final AtomicBoolean publishesInFlush;
  private @Nullable Runnable lastStep;
  private @Nullable TrackedTransaction finishedBefore;
  private boolean committing;
  private boolean committed;

  /**
   * Tracks a transaction that has just begun.
   *
   * @param publishesInFlush whether a commit's own flush has ever published, for this manager
   */
  TrackedTransaction(
      TransactionStatus status, List<Object> resources, AtomicBoolean publishesInFlush) {
    this.status = status;
    this.resources = resources;
    this.publishesInFlush = publishesInFlush;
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
    TrackedTransaction tracked = current();
    return seemsActive() && (tracked == null ? finishedAndJoined() == null : !tracked.committed);
  }

  /**
   * Returns the finished transaction that this thread has joined, if any. Spring lets a listener's
   * {@code @Transactional} call do that, and nothing commits what the call writes.
   */
  static @Nullable TrackedTransaction finishedAndJoined() {
    TrackedTransaction finished = FINISHED.get();
    return finished != null
            && !finished.status.isCompleted()
            && seemsActive()
            && current() == null
            && TransactionSynchronizationManager.getResourceMap()
                .values()
                .containsAll(finished.resources)
        ? finished
        : null;
  }

  /** Notes that the last callback of {@code transaction} has run. */
  static void forget(Object transaction) {
    TrackedTransaction finished = FINISHED.get();
    if (finished == null || !finished.status.equals(transaction)) {
      return;
    }
    if (finished.finishedBefore == null) {
      FINISHED.remove();
    } else {
      FINISHED.set(finished.finishedBefore);
    }
  }

  private static boolean seemsActive() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.isSynchronizationActive();
  }

  /** Returns whether it commits {@code resource}. Others may be bound to the thread too. */
  boolean owns(Object resource) {
    return resources.contains(resource);
  }

  /** Has {@code step} run just before the commit, and returns false if that moment has passed. */
  boolean runBeforeCommit(Runnable step) {
    lastStep = step;
    if (committing) {
      publishesInFlush.set(true);
    }
    return !committing;
  }

  /**
   * JPA flushes first, so that the ordering keys are the last locks and cannot deadlock. A flush
   * checks every entity again, so a transaction with no events gets one only where entity callbacks
   * are known to publish.
   */
  void startCommit() {
    if (lastStep != null || (publishesInFlush.get() && !status.isReadOnly())) {
      status.flush();
    }
    committing = true;
    if (lastStep != null) {
      lastStep.run();
    }
  }

  @Override
  public void afterCompletion(int outcome) {
    TrackedTransaction before = FINISHED.get();
    finishedBefore = before == null || before.status.isCompleted() ? null : before;
    FINISHED.set(this);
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
