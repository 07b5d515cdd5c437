package dev.eventwright.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Transactions for plain JDBC: each has a connection of its own, and belongs to one thread. */
final class ThreadTransactions implements Transactions {
  @SuppressWarnings("ThreadLocalUsage") // Each database has its own transactions.
  private final ThreadLocal<OutboxTransaction> current = new ThreadLocal<>();

  private final DataSource dataSource;
  private final Function<Connection, OutboxTransaction> join;

  ThreadTransactions(DataSource dataSource, Function<Connection, OutboxTransaction> join) {
    this.dataSource = dataSource;
    this.join = join;
  }

  @Override
  public @Nullable OutboxTransaction current(JdbcOutbox outbox) {
    return current.get();
  }

  @Override
  public void inNewTransaction(Callable<?> work) throws Exception {
    Connection connection = dataSource.getConnection();
    OutboxTransaction outer = current.get();
    boolean autoCommit = false;
    OutboxTransaction transaction = null;
    try {
      autoCommit = connection.getAutoCommit();
      connection.setAutoCommit(false);
      transaction = ConnectionGuard.join(connection, join).writeAtCommit();
      current.set(transaction);
      work.call();
      transaction.stopHolding();
      connection.commit();
      transaction.afterCommit();
    } catch (Exception | Error e) {
      try {
        connection.rollback();
        if (transaction != null) {
          transaction.afterRollback(connection);
          // Its check has begun another transaction.
          connection.rollback();
        }
      } catch (SQLException alsoFailed) {
        // Going back to auto-commit would commit what could not be rolled back.
        autoCommit = false;
        e.addSuppressed(alsoFailed);
      }
      throw e;
    } finally {
      if (outer == null) {
        current.remove();
      } else {
        current.set(outer);
      }
      giveBack(connection, autoCommit);
    }
  }

  /** It never throws: after a commit, that would make the caller do the work again. */
  private static void giveBack(Connection connection, boolean autoCommit) {
    try (connection) {
      connection.setAutoCommit(autoCommit);
    } catch (SQLException e) {
      Log.connectionNotReturned(e);
    }
  }
}
