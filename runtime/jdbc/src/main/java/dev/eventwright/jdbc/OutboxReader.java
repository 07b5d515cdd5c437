package dev.eventwright.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the outbox in pages that are bounded in rows and in bytes. It keeps no cursor, and always
 * reads from the start of a lane: a row with a lower id may commit at any time.
 */
final class OutboxReader {
  private static final int PAGE_ROWS = 1000;
  private static final int PAGE_BYTES = 4 << 20;

  /**
   * A page full of events up to this size is within the limit, so they come with the first query.
   */
  private static final int SMALL_EVENT = PAGE_BYTES / PAGE_ROWS;

  private final Database database;

  OutboxReader(Database database) {
    this.database = database;
  }

  /**
   * Rows in the order of their lanes.
   *
   * @param firstUnfinished the first lane that may have more rows, or -1 if all have been read
   */
  record Page(List<Row> rows, int firstUnfinished) {}

  int lanesWithWork(Connection connection) throws SQLException {
    return Lanes.of(
        Sql.numbers(
            connection,
            "SELECT l.lane FROM "
                + database.leases
                + " l WHERE (SELECT o.due_at FROM "
                + byLane()
                + " WHERE o.lane = l.lane ORDER BY o.lane, o.due_at LIMIT 1) <= "
                + database.now));
  }

  /**
   * Reads what is due in some ready lanes, or in one other lane.
   *
   * <p>Order rests on this being one statement, and so one snapshot: each earlier row of a row's
   * key has been sent, or comes before it in the page, or marks it as stopped.
   */
  Page due(Connection connection, int lanes) throws SQLException {
    boolean ready = (lanes & Lanes.ALL_READY) != 0;
    return page(
        connection,
        select(ready ? keyIsStopped() : "FALSE")
            + " WHERE o.lane IN "
            + Lanes.list(lanes)
            + (ready ? "" : " AND o.due_at <= " + database.now)
            + " ORDER BY o.lane, o.due_at, o.id LIMIT "
            + PAGE_ROWS);
  }

  List<Row> parked(Connection connection, long afterId, int limit) throws SQLException {
    return page(
            connection,
            select("FALSE")
                + " WHERE o.lane = "
                + Lanes.PARKED
                + " AND o.id > "
                + afterId
                + " ORDER BY o.id LIMIT "
                + Math.min(limit, PAGE_ROWS))
        .rows();
  }

  private String select(String stopped) {
    return "SELECT "
        + Row.COLUMNS
        + ", "
        + stopped
        + " AS stopped, CASE WHEN o.event_size <= "
        + SMALL_EVENT
        + " THEN o.event_data END AS event_data FROM "
        + byLane();
  }

  private String byLane() {
    return database.through(database.outbox + " o", "by_lane");
  }

  /** For EXISTS, PostgreSQL would scan the table whenever most of its rows have one stopped key. */
  private String keyIsStopped() {
    return database.dialect == Dialect.POSTGRESQL
        ? "(SELECT s.stopped_key FROM "
            + database.outbox
            + " s WHERE s.stopped_key >= o.key_hash ORDER BY s.stopped_key LIMIT 1) = o.key_hash"
        : "o.key_hash IS NOT NULL AND EXISTS (SELECT 1 FROM "
            + database.outbox
            + " s WHERE s.stopped_key = o.key_hash)";
  }

  private Page page(Connection connection, String sql) throws SQLException {
    List<Row> found = Sql.query(connection, Row::new, sql);
    List<Row> rows = new ArrayList<>(found.size());
    int unfinished = found.size() < PAGE_ROWS ? -1 : found.get(PAGE_ROWS - 1).lane;
    long bytes = 0;
    for (Row row : found) {
      bytes += row.stopped ? 0 : row.size;
      if (bytes > PAGE_BYTES && !rows.isEmpty()) {
        unfinished = row.lane;
        break;
      }
      rows.add(row);
    }
    readLargeEvents(connection, rows);
    return new Page(rows, unfinished);
  }

  /** A row that has gone meanwhile was sent by another relay, and leaves the page. */
  private void readLargeEvents(Connection connection, List<Row> rows) throws SQLException {
    List<Row> large = rows.stream().filter(row -> row.data == null && !row.stopped).toList();
    if (large.isEmpty()) {
      return;
    }
    Map<Long, byte[]> data = new HashMap<>();
    Sql.query(
            connection,
            row -> Map.entry(row.getLong(1), row.getBytes(2)),
            "SELECT id, event_data FROM "
                + database.outbox
                + " WHERE id IN "
                + Sql.list(Row.ids(large)))
        .forEach(entry -> data.put(entry.getKey(), entry.getValue()));
    large.forEach(row -> row.data = data.get(row.id));
    rows.removeIf(row -> row.data == null && !row.stopped);
  }
}
