package dev.eventwright.jdbc;

import dev.eventwright.internal.publish.EventIds;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * How many events one transaction holds in memory. The database keeps the number, so any rollback
 * sets it back: to a savepoint or of everything, whoever asked for it. Events past the number have
 * been rolled back.
 */
interface HeldCount {
  static HeldCount of(Database database, Connection connection) {
    return database.dialect == Dialect.POSTGRESQL
        ? new InSetting(database, connection)
        : new InRow(database, connection);
  }

  /** Raises the number, and returns what it was. */
  int add(int events) throws SQLException;

  /** Sets the number to zero, and returns what it was. */
  int take() throws SQLException;

  /**
   * A local setting follows rollbacks. Unlike a row, it leaves nothing to vacuum and causes no
   * serialization failures. See https://www.postgresql.org/docs/current/sql-set.html
   */
  final class InSetting implements HeldCount {
    private static final String CHANGE =
        "SELECT n, txid_current(), set_config(?, CAST(n * ? + ? AS TEXT), TRUE) FROM (SELECT"
            + " CAST(COALESCE(NULLIF(current_setting(?, TRUE), ''), '0') AS INTEGER) AS n OFFSET 0) held";

    private final Connection connection;
    private final String name;
    private long transactionId;
    private boolean anyHeld;

    private InSetting(Database database, Connection connection) {
      this.connection = connection;
      name = "eventwright.held_" + Integer.toHexString(database.outbox.hashCode());
    }

    @Override
    public int add(int events) throws SQLException {
      return change(1, events);
    }

    @Override
    public int take() throws SQLException {
      return change(0, 0);
    }

    private int change(int factor, int events) throws SQLException {
      Answer answer =
          Sql.query(
                  connection,
                  row -> new Answer(row.getInt(1), row.getLong(2)),
                  CHANGE,
                  name,
                  factor,
                  events,
                  name)
              .get(0);
      // A commit clears the setting too, and its events must not pass for rolled back.
      if (anyHeld && answer.transactionId != transactionId) {
        throw new SQLException(
            "The connection was committed or rolled back in the middle of its transaction, so the events published before that cannot be stored.",
            "25000");
      }
      transactionId = answer.transactionId;
      anyHeld = events > 0;
      return answer.before;
    }

    private record Answer(int before, long transactionId) {}
  }

  /** A row of the inbox's table, which no relay reads. It is deleted before the commit. */
  final class InRow implements HeldCount {
    /** Keeps the inbox's purge away from the row. */
    private static final long KEEP_MILLIS = 86_400_000;

    private static final String BY_KEY = " WHERE key_hash = ?";

    private final Database database;
    private final Connection connection;
    private byte[] key = {};

    private InRow(Database database, Connection connection) {
      this.database = database;
      this.connection = connection;
    }

    @Override
    public int add(int events) throws SQLException {
      int before = read();
      if (before > 0) {
        String sql = "UPDATE " + database.inbox + " SET claims = ?" + BY_KEY;
        Sql.update(connection, sql, before + events, key);
      } else {
        key = Hashes.of(EventIds.next());
        Sql.update(
            connection,
            "INSERT INTO "
                + database.inbox
                + " (key_hash, done, claims, holder, held_until, keep_until) VALUES (?, TRUE, ?, 'outbox', 0, "
                + (database.now + " + " + KEEP_MILLIS + ")"),
            key,
            events);
      }
      return before;
    }

    @Override
    public int take() throws SQLException {
      int before = read();
      if (before > 0) {
        Sql.update(connection, "DELETE FROM " + database.inbox + BY_KEY, (Object) key);
      }
      return before;
    }

    /** It comes before each change, since InnoDB would lock the gap where a missing row was. */
    private int read() throws SQLException {
      if (key.length == 0) {
        return 0;
      }
      List<Long> found =
          Sql.numbers(connection, "SELECT claims FROM " + database.inbox + BY_KEY, (Object) key);
      return found.isEmpty() ? 0 : found.get(0).intValue();
    }
  }
}
