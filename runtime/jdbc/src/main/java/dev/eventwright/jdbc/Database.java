package dev.eventwright.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Where the tables are, and connections for the work that belongs to no caller's transaction. */
final class Database {
  /** A server that vanishes in a failover never answers, and drivers would wait for ever. */
  private static final int ANSWER_MILLIS = 60_000;

  final DataSource dataSource;
  final Dialect dialect;
  final String prefix;
  final String outbox;
  final String locks;
  final String leases;
  final String inbox;
  final String format;
  final String now;
  private final int usualIsolation;

  private Database(DataSource dataSource, Dialect dialect, String prefix, int usualIsolation) {
    this.dataSource = dataSource;
    this.dialect = dialect;
    this.prefix = prefix;
    this.usualIsolation = usualIsolation;
    outbox = prefix + "outbox";
    locks = prefix + "outbox_lock";
    leases = prefix + "outbox_lease";
    inbox = prefix + "inbox";
    format = prefix + "format";
    now = dialect.now;
  }

  static Database connect(DataSource dataSource, String prefix) {
    try (Connection connection = dataSource.getConnection()) {
      Dialect dialect = Dialect.of(connection.getMetaData().getDatabaseProductName());
      return new Database(dataSource, dialect, prefix, connection.getTransactionIsolation());
    } catch (SQLException e) {
      throw Sql.failure("connect to the database", e);
    }
  }

  /**
   * Returns a table's name, with the index that MySQL must use. It would scan a table that it takes
   * to be small, and a scan that changes rows waits for every open transaction that has added one.
   */
  String through(String table, String index) {
    return dialect == Dialect.MYSQL ? table + " FORCE INDEX (" + index + ")" : table;
  }

  /**
   * Returns MySQL's statement to delete the rows whose primary keys are in a JSON array. For a
   * DELETE with IN, MariaDB scans a small table in spite of {@link #through}.
   *
   * @param type the SQL type of the array's values
   * @param match the condition that joins the table to each {@code listed.item}
   */
  String deleteListed(String table, String type, String match) {
    return "DELETE "
        + table
        + " FROM JSON_TABLE(?, '$[*]' COLUMNS (item "
        + type
        + " PATH '$')) listed STRAIGHT_JOIN "
        + through(table, "PRIMARY")
        + " ON "
        + match;
  }

  /** Statements on one connection. */
  interface Call<T> {
    T on(Connection connection) throws SQLException;
  }

  /**
   * Runs statements that each commit by themselves, so a process that freezes holds no lock. They
   * run at READ COMMITTED: at a stricter level they would block writers on MySQL, and make them
   * fail on PostgreSQL.
   *
   * @param action completes "Could not", for the message of a failure
   */
  <T> T call(String action, Call<T> call) {
    try (Connection connection = dataSource.getConnection()) {
      Undo undo = configure(connection);
      try (undo) {
        return call.on(connection);
      }
    } catch (SQLException e) {
      throw Sql.failure(action, e);
    }
  }

  /** Not every pool resets a connection that comes back to it. */
  private Undo configure(Connection connection) throws SQLException {
    boolean autoCommit = connection.getAutoCommit();
    int timeout = connection.getNetworkTimeout();
    boolean otherIsolation = usualIsolation != Connection.TRANSACTION_READ_COMMITTED;
    connection.setNetworkTimeout(Runnable::run, timeout == 0 ? ANSWER_MILLIS : timeout);
    connection.setAutoCommit(true);
    if (otherIsolation) {
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }
    return () -> {
      if (otherIsolation) {
        connection.setTransactionIsolation(usualIsolation);
      }
      connection.setAutoCommit(autoCommit);
      connection.setNetworkTimeout(Runnable::run, timeout);
    };
  }

  private interface Undo extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
