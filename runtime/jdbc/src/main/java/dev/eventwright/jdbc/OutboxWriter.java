package dev.eventwright.jdbc;

import dev.eventwright.transport.PreparedEvent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Inserts events in a caller's transaction.
 *
 * <p>Ids are drawn at the insert, and so are not in the order of commits. The writer therefore
 * first locks its keys until its transaction ends: the next writer of a key draws its ids after
 * this commit. Keys share a fixed set of rows to lock, which never change. So the locks need no
 * cleaning up, and cause no serialization failures at any isolation level.
 */
final class OutboxWriter {
  static final int LOCKS = 1024;

  /** MariaDB turns a list of 1,000 values into a join, which may lock them in another order. */
  private static final int LOCKS_PER_STATEMENT = 512;

  private static final int ROWS_PER_STATEMENT = 100;
  private static final int BYTES_PER_STATEMENT = 1 << 20;

  private final Database database;

  OutboxWriter(Database database) {
    this.database = database;
  }

  /** An event that is ready to insert. */
  @SuppressWarnings("ArrayRecordComponent") // Rows are never compared.
  record NewRow(int lane, @Nullable Long keyHash, long delayMillis, byte[] data) {
    /** A delayed event has no key: it would hold the others back for as long as it waits. */
    static NewRow of(PreparedEvent prepared, int laneWithoutKey) {
      byte[] data = prepared.withoutDelay().toBytes();
      String key = prepared.event().orderingKey();
      long delay = Sql.millis(prepared.event().delay());
      if (delay > 0 || key == null) {
        return new NewRow(delay > 0 ? Lanes.DELAYED : laneWithoutKey, null, delay, data);
      }
      long hash = Hashes.ofOrderingKey(key);
      return new NewRow((int) (hash % Lanes.READY), hash, 0, data);
    }
  }

  void write(Connection connection, List<NewRow> rows) throws SQLException {
    List<Long> slots = slotsOf(rows);
    // PostgreSQL's driver sends two statements in one round trip, so the last lock joins an insert.
    int sharedLocks = database.dialect == Dialect.POSTGRESQL ? LOCKS_PER_STATEMENT : 0;
    while (slots.size() > sharedLocks) {
      int count = Math.min(slots.size(), LOCKS_PER_STATEMENT);
      execute(connection, slots.subList(0, count), List.of());
      slots = slots.subList(count, slots.size());
    }
    for (int from = 0; from < rows.size(); ) {
      int to = endOfStatement(rows, from);
      execute(connection, from == 0 ? slots : List.of(), rows.subList(from, to));
      from = to;
    }
  }

  /**
   * Takes the count of a transaction that holds one event, and writes that event unless it has been
   * rolled back. Most transactions are of this kind, and here it costs them one round trip.
   */
  void writeOnlyEvent(Connection connection, NewRow row, HeldCount.InSetting count)
      throws SQLException {
    List<Long> slots = slotsOf(List.of(row));
    String sql =
        (slots.isEmpty() ? "" : lock(1) + "; ")
            + (insert() + "SELECT " + values(row) + " WHERE " + count.isOne() + "; ")
            + count.taking();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      execute(statement, slots, List.of(row));
      if (!slots.isEmpty()) {
        statement.getMoreResults();
      }
      statement.getMoreResults();
      count.taken(statement.getResultSet());
    }
  }

  private static List<Long> slotsOf(List<NewRow> rows) {
    return rows.stream()
        .map(NewRow::keyHash)
        .filter(Objects::nonNull)
        .map(hash -> hash % LOCKS)
        .distinct()
        .sorted()
        .toList();
  }

  private static int endOfStatement(List<NewRow> rows, int from) {
    int to = from + 1;
    long bytes = rows.get(from).data.length;
    for (; to < rows.size() && to - from < ROWS_PER_STATEMENT; to++) {
      bytes += rows.get(to).data.length;
      if (bytes > BYTES_PER_STATEMENT) {
        break;
      }
    }
    return to;
  }

  private void execute(Connection connection, List<Long> slots, List<NewRow> rows)
      throws SQLException {
    String sql =
        rows.isEmpty()
            ? lock(slots.size())
            : slots.isEmpty() ? insert(rows) : lock(slots.size()) + "; " + insert(rows);
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      execute(statement, slots, rows);
    }
  }

  private void execute(PreparedStatement statement, List<Long> slots, List<NewRow> rows)
      throws SQLException {
    int index = 0;
    for (long slot : slots) {
      statement.setShort(++index, (short) slot);
    }
    for (NewRow row : rows) {
      statement.setShort(++index, (short) row.lane);
      if (row.delayMillis > 0) {
        statement.setLong(++index, row.delayMillis);
        statement.setLong(++index, row.delayMillis);
      }
      statement.setObject(++index, row.keyHash, Types.BIGINT);
      statement.setInt(++index, row.data.length);
      statement.setBytes(++index, row.data);
    }
    if (statement.execute()) {
      checkLocked(statement.getResultSet(), slots.size());
    }
  }

  private String lock(int slots) {
    return "SELECT slot FROM "
        + database.locks
        + " WHERE slot IN "
        + Sql.placeholders(slots)
        + " ORDER BY slot FOR UPDATE";
  }

  private String insert(List<NewRow> rows) {
    return insert()
        + rows.stream().map(this::values).collect(Collectors.joining("), (", "VALUES (", ")"));
  }

  private String insert() {
    return "INSERT INTO "
        + database.outbox
        + " (lane, due_at, ready_at, key_hash, event_size, event_data) ";
  }

  /** A row that is ready is due at 0, so that its lane is in the order of its ids. */
  private String values(NewRow row) {
    return row.delayMillis > 0
        ? "?, " + database.now + " + ?, " + database.now + " + ?, ?, ?, ?"
        : "?, 0, " + database.now + ", ?, ?, ?";
  }

  private void checkLocked(ResultSet locked, int wanted) throws SQLException {
    int found = 0;
    while (locked.next()) {
      found++;
    }
    if (found != wanted) {
      throw new IllegalStateException(
          "The table "
              + database.locks
              + " has lost its fixed rows, so events cannot be kept in order. Run Eventwright's SQL file again.");
    }
  }
}
