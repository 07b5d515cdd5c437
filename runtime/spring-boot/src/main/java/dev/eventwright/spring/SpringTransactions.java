package dev.eventwright.spring;

import dev.eventwright.jdbc.JdbcOutbox;
import dev.eventwright.jdbc.OutboxTransaction;
import dev.eventwright.jdbc.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.IllegalTransactionStateException;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionStatus;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/** Lets the outbox and the inbox take part in Spring's transactions on one DataSource. */
final class SpringTransactions implements Transactions {
  private static final TransactionDefinition NEW =
      new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_REQUIRES_NEW);

  private final DataSource dataSource;
  private final SingletonSupplier<PlatformTransactionManager> manager;
  private volatile Runnable afterCommit = () -> {};

  SpringTransactions(DataSource dataSource, ObjectProvider<PlatformTransactionManager> managers) {
    // As Spring's managers do: a transaction is bound to the proxy's target.
    DataSource target =
        dataSource instanceof TransactionAwareDataSourceProxy proxy
            ? proxy.getTargetDataSource()
            : null;
    this.dataSource = target != null ? target : dataSource;
    manager = SingletonSupplier.of(() -> findManager(managers));
  }

  DataSource dataSource() {
    return dataSource;
  }

  /** Sets what a thread does once it has committed a transaction that the outbox joined. */
  void afterEachCommit(Runnable work) {
    afterCommit = work;
  }

  /** Returns whether this thread is in a transaction that may yet roll back. */
  boolean isUndecided() {
    if (TrackedTransaction.isUndecided()) {
      return true;
    }
    // A listener of another DataSource's finished transaction may be inside a live one of ours.
    TrackedTransaction finished = TrackedTransaction.finishedAndJoined();
    ConnectionHolder holder = finished == null ? null : transactionsConnection();
    return finished != null && holder != null && !finished.owns(holder);
  }

  @Override
  public @Nullable OutboxTransaction current(JdbcOutbox outbox) {
    if (!isUndecided() || TransactionSynchronizationManager.isCurrentTransactionReadOnly()) {
      return null;
    }
    Joined joined = TrackedTransaction.findSynchronization(Joined.class);
    if (joined != null) {
      return joined.events;
    }
    ConnectionHolder holder = transactionsConnection();
    if (holder == null) {
      return null;
    }
    OutboxTransaction events = outbox.join(holder.getConnection());
    TrackedTransaction tracked = TrackedTransaction.current();
    if (tracked != null && tracked.runBeforeCommit(events::beforeCommit)) {
      events.writeAtCommit();
    }
    TransactionSynchronizationManager.registerSynchronization(
        new Joined(events, tracked == null ? holder.getConnection() : null, afterCommit));
    return events;
  }

  @Override
  public void inNewTransaction(Callable<?> work) throws Exception {
    TransactionStatus status = manager.obtain().getTransaction(NEW);
    try {
      work.call();
    } catch (Exception | Error e) {
      try {
        manager.obtain().rollback(status);
      } catch (RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    manager.obtain().commit(status);
  }

  /** Returns the DataSource's connection, if this thread's innermost transaction commits it. */
  private @Nullable ConnectionHolder transactionsConnection() {
    if (!(TransactionSynchronizationManager.getResource(dataSource)
        instanceof ConnectionHolder holder)) {
      return null;
    }
    TrackedTransaction tracked = TrackedTransaction.current();
    return (tracked != null ? tracked.owns(holder) : hasJdbcTransaction()) ? holder : null;
  }

  /** A bound connection proves nothing: a JdbcTemplate binds one in any manager's transaction. */
  private boolean hasJdbcTransaction() {
    try {
      new DataSourceTransactionManager(dataSource)
          .getTransaction(
              new DefaultTransactionDefinition(TransactionDefinition.PROPAGATION_MANDATORY));
      return true;
    } catch (IllegalTransactionStateException none) {
      return false;
    }
  }

  /** Managers have no common way to name their DataSource, so each is tried, the primary first. */
  private PlatformTransactionManager findManager(
      ObjectProvider<PlatformTransactionManager> managers) {
    return Stream.concat(Stream.ofNullable(managers.getIfUnique()), managers.orderedStream())
        .filter(this::managesDataSource)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "No PlatformTransactionManager bean manages the outbox's DataSource. Declare one, or name another in eventwright.outbox.data-source."));
  }

  private boolean managesDataSource(PlatformTransactionManager candidate) {
    TransactionStatus status = candidate.getTransaction(NEW);
    try {
      return transactionsConnection() != null;
    } finally {
      candidate.rollback(status);
    }
  }

  /**
   * Tells the outbox what becomes of the transaction that it joined.
   *
   * @param untracked the connection, if we cannot tell whether events came before its commit
   */
  private record Joined(OutboxTransaction events, @Nullable Connection untracked, Runnable then)
      implements TransactionSynchronization {
    @Override
    public void afterCompletion(int status) {
      if (status == STATUS_ROLLED_BACK) {
        events.afterRollback();
      }
      if (status != STATUS_COMMITTED) {
        return;
      }
      if (untracked != null) {
        try {
          untracked.commit();
        } catch (SQLException e) {
          throw new IllegalStateException("Events published after the commit may be lost.", e);
        }
      }
      events.afterCommit();
      then.run();
    }
  }
}
