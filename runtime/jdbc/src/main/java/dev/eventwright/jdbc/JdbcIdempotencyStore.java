package dev.eventwright.jdbc;

import dev.eventwright.jdbc.InboxTable.Taking;
import dev.eventwright.transport.IdempotencyStore;
import java.time.Duration;
import java.time.Instant;

/** Keeps claims in the inbox's table, in statements that commit apart from the handler's work. */
final class JdbcIdempotencyStore implements IdempotencyStore {
  private static final String OWN_CLAIM = " WHERE key_hash = ? AND holder = ? AND NOT done";

  private final Database database;
  private final InboxTable table;

  JdbcIdempotencyStore(Database database, InboxTable table) {
    this.database = database;
    this.table = table;
  }

  @Override
  public Claim claim(Key key, Lease lease) {
    long now = lease.start().toEpochMilli();
    table.purgeIfDue(now);
    Taking taking =
        new Taking(
            lease.owner(),
            false,
            lease.eventId(),
            now,
            millis(lease.end()),
            millis(lease.keepUntil()));
    return database.call(
        "claim an idempotency key",
        connection -> table.take(connection, InboxTable.hash(key), taking));
  }

  @Override
  public void complete(Key key, Lease lease) {
    run(
        "complete",
        update("done = TRUE, keep_until = ?"),
        millis(lease.keepUntil()),
        InboxTable.hash(key),
        lease.owner());
  }

  @Override
  public void release(Key key, Lease lease) {
    run(
        "release",
        update("holder = '', held_until = 0, keep_until = ?"),
        millis(lease.keepUntil()),
        InboxTable.hash(key),
        lease.owner());
  }

  @Override
  public void renew(Key key, Lease lease) {
    run(
        "renew",
        update("held_until = ?, keep_until = ?"),
        millis(lease.end()),
        millis(lease.keepUntil()),
        InboxTable.hash(key),
        lease.owner());
  }

  @Override
  public void reset(Key key, Lease lease) {
    run("reset", "DELETE FROM " + database.inbox + OWN_CLAIM, InboxTable.hash(key), lease.owner());
  }

  private String update(String changes) {
    return "UPDATE " + database.inbox + " SET " + changes + OWN_CLAIM;
  }

  private void run(String verb, String sql, Object... parameters) {
    database.call(verb + " a claim", connection -> Sql.update(connection, sql, parameters));
  }

  private static long millis(Instant time) {
    return Sql.millis(Duration.between(Instant.EPOCH, time));
  }
}
