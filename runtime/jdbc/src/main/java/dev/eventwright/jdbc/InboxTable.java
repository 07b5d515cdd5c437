package dev.eventwright.jdbc;

import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The keys that consumers have handled or are handling. The inbox and the idempotency store share
 * it, so a consumer can move from one to the other and still know its duplicates.
 */
final class InboxTable {
  private static final int TRIES = 5;
  private static final int ROWS_PER_PURGE = 500;
  private static final long PURGE_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final String DUPLICATE_KEY = "23505";

  private final Database database;
  private final AtomicLong nextPurge = new AtomicLong(System.nanoTime());

  InboxTable(Database database) {
    this.database = database;
  }

  /**
   * What a key's row is to say once it is taken.
   *
   * @param now the caller's time; or null for the database's, to which {@code keepUntil} is added
   */
  record Taking(
      String holder,
      boolean done,
      @Nullable String eventId,
      @Nullable Long now,
      long heldUntil,
      long keepUntil) {}

  static byte[] hash(IdempotencyStore.Key key) {
    return Hashes.of(key.operation(), key.eventType(), key.value());
  }

  /** Takes a key if it is free. It waits for a transaction that has taken it and is still open. */
  Claim take(Connection connection, byte[] key, Taking taking) throws SQLException {
    for (int tries = 0; tries < TRIES; tries++) {
      if (insert(connection, key, taking)) {
        return Claim.acquired(1);
      }
      String sql =
          "SELECT i.*, "
              + database.now
              + " AS read_at FROM "
              + database.inbox
              + " i WHERE key_hash = ?";
      List<Entry> entries = Sql.query(connection, Entry::read, sql, (Object) key);
      Claim claim = entries.isEmpty() ? null : takeOver(connection, key, entries.get(0), taking);
      if (claim != null) {
        return claim;
      }
    }
    throw new SQLException("Other consumers keep changing the key's row.", "40001");
  }

  /** Deletes some expired rows: once a minute, and at every call for as long as there are more. */
  void purgeIfDue(long callersTime) {
    long due = nextPurge.get();
    if (System.nanoTime() - due < 0
        || !nextPurge.compareAndSet(due, System.nanoTime() + PURGE_NANOS)) {
      return;
    }
    // An instance whose clock is ahead must not make the others forget.
    String expired = "keep_until < " + database.now + " AND keep_until < " + callersTime;
    try {
      if (database.call("delete expired keys", connection -> purge(connection, expired))) {
        nextPurge.set(due);
      }
    } catch (RuntimeException e) {
      Log.notPurged(e);
    }
  }

  private boolean purge(Connection connection, String expired) throws SQLException {
    List<byte[]> keys =
        Sql.query(
            connection,
            row -> row.getBytes(1),
            "SELECT key_hash FROM "
                + database.inbox
                + " WHERE "
                + expired
                + " ORDER BY keep_until LIMIT "
                + ROWS_PER_PURGE);
    if (keys.isEmpty()) {
      return false;
    }
    if (database.dialect == Dialect.MYSQL) {
      String match = "key_hash = UNHEX(listed.item) AND " + expired;
      List<String> hex =
          keys.stream().map(key -> '"' + HexFormat.of().formatHex(key) + '"').toList();
      Sql.update(
          connection, database.deleteListed(database.inbox, "CHAR(64)", match), hex.toString());
    } else {
      Sql.update(
          connection,
          "DELETE FROM "
              + database.inbox
              + " WHERE key_hash IN "
              + Sql.placeholders(keys.size())
              + " AND "
              + expired,
          keys.toArray());
    }
    return keys.size() == ROWS_PER_PURGE;
  }

  /** On PostgreSQL a duplicate-key error would spoil the whole transaction, so none may arise. */
  private boolean insert(Connection connection, byte[] key, Taking taking) throws SQLException {
    String into =
        " INTO "
            + database.inbox
            + " (key_hash, done, claims, holder, event_id, held_until, keep_until) VALUES (?, ?, 1, ?, ?, ?, "
            + keepUntil(taking)
            + ")";
    String sql =
        switch (database.dialect) {
          case POSTGRESQL -> "INSERT" + into + " ON CONFLICT DO NOTHING";
          case MYSQL -> "INSERT IGNORE" + into;
          case H2 -> "INSERT" + into;
        };
    try {
      return Sql.update(
              connection,
              sql,
              key,
              taking.done,
              taking.holder,
              taking.eventId,
              taking.heldUntil,
              taking.keepUntil)
          == 1;
    } catch (SQLException e) {
      if (database.dialect == Dialect.H2 && DUPLICATE_KEY.equals(e.getSQLState())) {
        return false;
      }
      throw e;
    }
  }

  /** Returns null if the row has changed since it was read. */
  private @Nullable Claim takeOver(Connection connection, byte[] key, Entry entry, Taking taking)
      throws SQLException {
    long now = taking.now != null ? taking.now : entry.readAt;
    boolean live = now <= entry.keepUntil;
    if (live && entry.done) {
      return Claim.completedBy(entry.eventId);
    }
    if (live && entry.holder.equals(taking.holder)) {
      return Claim.acquired(entry.claims);
    }
    if (live && entry.heldUntil > now) {
      return Claim.held(Instant.ofEpochMilli(entry.heldUntil));
    }
    int claims = live ? entry.claims + 1 : 1;
    int changed =
        Sql.update(
            connection,
            "UPDATE "
                + database.inbox
                + " SET done = ?, claims = ?, holder = ?, event_id = ?, held_until = ?, keep_until = "
                + keepUntil(taking)
                + " WHERE key_hash = ? AND done = ? AND claims = ? AND holder = ? AND held_until = ?",
            taking.done,
            claims,
            taking.holder,
            taking.eventId,
            taking.heldUntil,
            taking.keepUntil,
            key,
            entry.done,
            entry.claims,
            entry.holder,
            entry.heldUntil);
    return changed == 1 ? Claim.acquired(claims) : null;
  }

  private String keepUntil(Taking taking) {
    return taking.now == null ? database.now + " + ?" : "?";
  }

  private record Entry(
      boolean done,
      int claims,
      String holder,
      @Nullable String eventId,
      long heldUntil,
      long keepUntil,
      long readAt) {
    static Entry read(ResultSet row) throws SQLException {
      return new Entry(
          row.getBoolean("done"),
          row.getInt("claims"),
          row.getString("holder"),
          row.getString("event_id"),
          row.getLong("held_until"),
          row.getLong("keep_until"),
          row.getLong("read_at"));
    }
  }
}
