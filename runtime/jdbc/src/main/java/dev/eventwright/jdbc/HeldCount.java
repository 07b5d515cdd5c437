package dev.eventwright.jdbc;

import dev.eventwright.internal.publish.EventIds;
import java.sql.Connection;
import java.sql.ResultSet;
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
    /** Spells "EWOB", to stay clear of an application's own advisory locks. */
    private static final int LOCK = 0x45574F42;

    /**
     * RESET ALL clears the setting just as a rollback would, but only a rollback frees this lock.
     * It is shared, so nothing waits for it.
     */
    private static final String MARK = "pg_try_advisory_xact_lock_shared(" + LOCK + ", 0)";

    private static final String MARKS =
        "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
            + (" AND classid = " + LOCK + " AND objid = 0 AND objsubid = 2");

    private final Connection connection;
    private final String name;
    private long transactionId;
    private boolean anyHeld;
    private boolean wasReset;

    private InSetting(Database database, Connection connection) {
      this.connection = connection;
      name = "'eventwright.held_" + Integer.toHexString(database.outbox.hashCode()) + "'";
    }

    @Override
    public int add(int events) throws SQLException {
      String sql = change("COALESCE(n, 0) + ?");
      return checked(Sql.query(connection, Answer::of, sql, events).get(0), events > 0);
    }

    @Override
    public int take() throws SQLException {
      return checked(Sql.query(connection, Answer::of, change("?"), 0).get(0), false);
    }

    /** Returns a condition that holds while the number is one. */
    String isOne() {
      return "current_setting(" + name + ", TRUE) = '1'";
    }

    /** Returns the statement of {@link #take}, to be sent with others. */
    String taking() {
      return change("0");
    }

    /** Returns what the number was, from the result of {@link #taking}. */
    int taken(ResultSet result) throws SQLException {
      result.next();
      return checked(Answer.of(result), false);
    }

    private String change(String to) {
      return ("SELECT n, txid_current(), set_config(" + name + ", CAST(" + to + " AS TEXT), TRUE)")
          + (transactionId == 0 ? ", " + MARK : "")
          + (" FROM (SELECT CAST(NULLIF(current_setting(" + name + ", TRUE), '') AS INTEGER) AS n")
          + " OFFSET 0) held";
    }

    private int checked(Answer answer, boolean holdsAny) throws SQLException {
      // A commit clears the setting too, and its events must not pass for rolled back.
      if (anyHeld && answer.transactionId != transactionId) {
        throw new SQLException(
            "The connection was committed or rolled back in the middle of its transaction, so the events published before that cannot be stored.",
            "25000");
      }
      if (transactionId != 0 && !answer.wasSet) {
        wasReset |= anyHeld && Sql.numbers(connection, MARKS).get(0) > 0;
        Sql.query(connection, row -> row.getBoolean(1), "SELECT " + MARK);
      }
      if (wasReset) {
        throw new SQLException(
            "RESET ALL ran in the middle of the transaction, so the events published before it cannot be stored. Reset single settings instead.",
            "25000");
      }
      transactionId = answer.transactionId;
      anyHeld = holdsAny;
      return answer.before;
    }

    private record Answer(int before, boolean wasSet, long transactionId) {
      static Answer of(ResultSet row) throws SQLException {
        return new Answer(row.getInt(1), !row.wasNull(), row.getLong(2));
      }
    }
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
    int read() throws SQLException {
      if (key.length == 0) {
        return 0;
      }
      List<Long> found =
          Sql.numbers(connection, "SELECT claims FROM " + database.inbox + BY_KEY, (Object) key);
      return found.isEmpty() ? 0 : found.get(0).intValue();
    }
  }
}
