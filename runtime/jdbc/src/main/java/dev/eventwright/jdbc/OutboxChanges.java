package dev.eventwright.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Moves rows between {@link Lanes}, and deletes them. Each statement is safe to repeat, and safe
 * from a relay that has lost its lease: the worst that follows is an event sent twice.
 */
final class OutboxChanges {
  private static final int MOST_ORPHANED_KEYS = 500;

  private final Database database;

  OutboxChanges(Database database) {
    this.database = database;
  }

  /** Deletes rows that were sent, and returns the lanes to which that lets held rows return. */
  int delete(Connection connection, List<Row> rows) throws SQLException {
    if (rows.isEmpty()) {
      return 0;
    }
    if (database.dialect == Dialect.MYSQL) {
      String sql = database.deleteListed(database.outbox, "BIGINT", "id = listed.item");
      Sql.update(connection, sql, Row.ids(rows).toString());
    } else {
      Sql.update(
          connection, "DELETE FROM " + database.outbox + " WHERE id IN " + Sql.list(Row.ids(rows)));
    }
    return resume(
        connection, Row.keys(rows.stream().filter(row -> row.lane == Lanes.RETRY).toList()));
  }

  /**
   * Has rows tried again in {@code least} to {@code most} milliseconds. Each gets a time of its
   * own, so that an event that fails whole calls does not stay among the same neighbours.
   */
  void retryLater(
      Connection connection, List<Row> rows, long least, long most, boolean tried, String reason)
      throws SQLException {
    int salt = ThreadLocalRandom.current().nextInt(10_000, 100_000);
    String wait = least + " + MOD(MOD(id, 10007) * " + salt + ", " + (most - least + 1) + ")";
    stop(connection, rows, Lanes.RETRY, wait, tried, reason);
  }

  void park(Connection connection, List<Row> rows, String reason) throws SQLException {
    stop(connection, rows, Lanes.PARKED, "0", true, reason);
  }

  /**
   * Moves the rows of stopped keys out of the ready lanes, and returns the lanes that got any back.
   */
  int hold(Connection connection, List<Row> rows) throws SQLException {
    if (rows.isEmpty()) {
      return 0;
    }
    Sql.update(
        connection,
        update("PRIMARY")
            + " SET lane = "
            + Lanes.HELD
            + ", stopped_key = key_hash WHERE id IN "
            + Sql.list(Row.ids(rows))
            + " AND stopped_key IS NULL");
    // The row that stopped a key may have gone since the read, and nothing would come for these.
    List<Long> keys = new ArrayList<>(Row.keys(rows));
    keys.removeAll(
        Sql.numbers(
            connection,
            "SELECT stopped_key FROM "
                + database.outbox
                + " WHERE stopped_key IN "
                + Sql.list(keys)
                + " AND lane IN "
                + Lanes.FAILED));
    return resume(connection, keys);
  }

  /** Resumes the keys that a relay left stopped, by dying between a delete and its next step. */
  int resumeOrphans(Connection connection) throws SQLException {
    return resume(
        connection,
        Sql.numbers(
            connection,
            "SELECT stopped_key FROM "
                + database.outbox
                + " WHERE stopped_key >= 0 GROUP BY stopped_key"
                + " HAVING MIN(lane) = "
                + Lanes.HELD
                + " AND MAX(lane) = "
                + Lanes.HELD
                + " LIMIT "
                + MOST_ORPHANED_KEYS));
  }

  /** Puts the held rows of some keys back in their ready lanes, and returns those lanes. */
  int resume(Connection connection, List<Long> keys) throws SQLException {
    if (keys.isEmpty()) {
      return 0;
    }
    Sql.update(
        connection,
        update("by_stopped_key")
            + " SET lane = MOD(key_hash, "
            + Lanes.READY
            + "), stopped_key = NULL WHERE stopped_key IN "
            + Sql.list(keys)
            + " AND lane = "
            + Lanes.HELD);
    return Lanes.of(keys.stream().map(key -> key % Lanes.READY).toList());
  }

  private String update(String index) {
    return "UPDATE " + database.through(database.outbox, index);
  }

  private void stop(
      Connection connection, List<Row> rows, int lane, String wait, boolean tried, String reason)
      throws SQLException {
    Sql.update(
        connection,
        update("PRIMARY")
            + " SET lane = "
            + lane
            + ", stopped_key = key_hash, due_at = "
            + database.now
            + " + "
            + wait
            + ", attempts = attempts + "
            + (tried ? 1 : 0)
            + ", last_error = ? WHERE id IN "
            + Sql.list(Row.ids(rows)),
        reason);
    rows.forEach(row -> row.lane = lane);
  }
}
