package dev.eventwright.jdbc;

import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The statements behind {@link OutboxAdmin}. */
final class AdminQueries {
  private final Database database;
  private final OutboxReader reader;
  private final OutboxChanges changes;

  AdminQueries(Database database) {
    this.database = database;
    reader = new OutboxReader(database);
    changes = new OutboxChanges(database);
  }

  Backlog backlog() {
    String delayed = "lane = " + Lanes.DELAYED + " AND due_at > " + database.now;
    String waiting = "lane <> " + Lanes.PARKED + " AND NOT (" + delayed + ")";
    String sql =
        "SELECT COUNT(CASE WHEN "
            + waiting
            + " THEN 1 END), "
            + database.now
            + " - MIN(CASE WHEN "
            + waiting
            + " THEN ready_at END),"
            + " COUNT(CASE WHEN lane = "
            + Lanes.PARKED
            + " THEN 1 END),"
            + " COUNT(CASE WHEN "
            + delayed
            + " THEN 1 END) FROM "
            + database.outbox;
    return database.call(
        "count the outbox's events",
        connection -> Sql.query(connection, AdminQueries::backlog, sql).get(0));
  }

  List<ParkedEvent> parked(long afterId, int limit) {
    return database
        .call("list the parked events", connection -> reader.parked(connection, afterId, limit))
        .stream()
        .map(
            row ->
                new ParkedEvent(
                    row.id,
                    Instant.ofEpochMilli(row.dueAt),
                    row.attempts,
                    Objects.requireNonNullElse(row.lastError, ""),
                    eventOf(row)))
        .toList();
  }

  boolean retry(long id) {
    String sql =
        "UPDATE "
            + database.outbox
            + " SET lane = "
            + Lanes.RETRY
            + " WHERE id = "
            + id
            + " AND lane = "
            + Lanes.PARKED;
    return database.call("retry a parked event", connection -> Sql.update(connection, sql) == 1);
  }

  boolean discard(long id) {
    return database.call("discard a parked event", connection -> discard(connection, id));
  }

  private boolean discard(Connection connection, long id) throws SQLException {
    String row = " FROM " + database.outbox + " WHERE id = " + id + " AND lane IN " + Lanes.FAILED;
    List<Long> keys =
        Sql.numbers(connection, "SELECT key_hash" + row + " AND key_hash IS NOT NULL");
    boolean deleted = Sql.update(connection, "DELETE" + row) == 1;
    if (deleted) {
      changes.resume(connection, keys);
    }
    return deleted;
  }

  private static Backlog backlog(ResultSet row) throws SQLException {
    return new Backlog(
        row.getLong(1),
        Duration.ofMillis(Math.max(0, row.getLong(2))),
        row.getLong(3),
        row.getLong(4));
  }

  private static @Nullable OutgoingEvent eventOf(Row row) {
    try {
      return PreparedEvent.fromBytes(row.data()).event();
    } catch (UnsendableException | IllegalStateException unreadable) {
      return null;
    }
  }
}
