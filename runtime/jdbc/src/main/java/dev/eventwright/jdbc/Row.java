package dev.eventwright.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A row of the outbox, as it was read. */
final class Row {
  static final String COLUMNS =
      "o.id, o.lane, o.due_at, o.key_hash, o.attempts, o.last_error, o.event_size";

  final long id;
  final long dueAt;
  final @Nullable Long keyHash;
  final int attempts;
  final @Nullable String lastError;
  final int size;

  /** Whether it has to wait for an earlier row of its key that failed. */
  final boolean stopped;

  int lane;

  /** Null until it is read, which for a large event takes another query, and after it is used. */
  byte @Nullable [] data;

  Row(ResultSet row) throws SQLException {
    id = row.getLong("id");
    lane = row.getInt("lane");
    dueAt = row.getLong("due_at");
    keyHash = Sql.nullableLong(row, "key_hash");
    attempts = row.getInt("attempts");
    lastError = row.getString("last_error");
    size = row.getInt("event_size");
    stopped = row.getBoolean("stopped");
    data = row.getBytes("event_data");
  }

  byte[] data() {
    return Objects.requireNonNull(data);
  }

  static List<Long> ids(List<Row> rows) {
    return rows.stream().map(row -> row.id).toList();
  }

  static List<Long> keys(List<Row> rows) {
    return rows.stream().map(row -> row.keyHash).filter(Objects::nonNull).distinct().toList();
  }
}
