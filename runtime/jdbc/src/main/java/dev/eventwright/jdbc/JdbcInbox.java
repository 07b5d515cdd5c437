package dev.eventwright.jdbc;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.publish.EventIds;
import dev.eventwright.jdbc.InboxTable.Taking;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.State;
import dev.eventwright.transport.Inbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Inserts an event's key as the first statement of its handler's transaction. */
final class JdbcInbox implements Inbox {
  private static final String OWN_ROW = " WHERE key_hash = ? AND holder = ?";

  private final Database database;
  private final InboxTable table;
  private final JdbcOutbox outbox;

  JdbcInbox(Database database, InboxTable table, JdbcOutbox outbox) {
    this.database = database;
    this.table = table;
    this.outbox = outbox;
  }

  @Override
  public Claim runOnce(
      IdempotencyStore.@Nullable Key key,
      @Nullable String eventId,
      Duration retention,
      Runnable handler)
      throws Exception {
    String holder = EventIds.next();
    // An event with no key gets a row too, which proves below that its transaction is whole.
    byte[] hash = key != null ? InboxTable.hash(key) : Hashes.of(holder);
    Taking taking =
        new Taking(holder, true, eventId, null, 0, key != null ? Sql.millis(retention) : 0);
    AtomicReference<Claim> claim = new AtomicReference<>();
    AtomicBoolean unfinished = new AtomicBoolean();
    try {
      outbox
          .transactions()
          .inNewTransaction(
              () -> {
                Connection connection = outbox.currentConnection();
                Claim taken = table.take(connection, hash, taking);
                if (taken.state() == State.ACQUIRED) {
                  unfinished.set(true);
                  handler.run();
                  unfinished.set(false);
                  checkWhole(connection, hash, holder);
                }
                claim.set(taken);
                return taken;
              });
    } catch (SQLException e) {
      throw Sql.failure("use the inbox", e);
    } finally {
      if (unfinished.get()) {
        forget(hash, holder);
      }
    }
    table.purgeIfDue(Long.MAX_VALUE);
    return Objects.requireNonNull(claim.get());
  }

  /**
   * A failed handler's SQL may have committed its key, as TRUNCATE does on MySQL, and the retry
   * would then pass for a duplicate. The read comes first, since it waits for no other consumer.
   */
  private void forget(byte[] key, String holder) {
    try {
      database.call(
          "check the inbox after a rollback",
          connection ->
              isHeld(connection, key, holder)
                  ? Sql.update(connection, "DELETE FROM " + database.inbox + OWN_ROW, key, holder)
                  : 0);
    } catch (RuntimeException e) {
      Log.rollbackNotChecked(e);
    }
  }

  private boolean isHeld(Connection connection, byte[] key, String holder) throws SQLException {
    String sql = "SELECT 1 FROM " + database.inbox + OWN_ROW;
    return !Sql.numbers(connection, sql, key, holder).isEmpty();
  }

  /**
   * A handler may have caught an error that ended its transaction. On PostgreSQL, commit() then
   * returns normally and saves nothing, and the event would be acknowledged with its work undone.
   */
  private void checkWhole(Connection connection, byte[] key, String holder) {
    SQLException cause = null;
    try {
      if (isHeld(connection, key, holder)) {
        return;
      }
    } catch (SQLException e) {
      cause = e;
    }
    throw new ServiceException(
        "The handler returned, but the database has undone its transaction. If it catches a failed statement, it must roll back to a savepoint.",
        cause);
  }
}
