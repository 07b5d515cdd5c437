package dev.eventwright.jdbc;

import dev.eventwright.jdbc.OutboxWriter.NewRow;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.PreparedEvent;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The outbox's part in one transaction that you or a framework manage. Like its connection, it is
 * for one thread at a time.
 *
 * <pre>{@code
 * OutboxTransaction events = database.outbox().join(connection);
 * new OrderCreatedPublisher(publisher.withOutbox(events)).publish(order);
 * connection.commit();
 * events.afterCommit();
 * }</pre>
 */
public final class OutboxTransaction implements Outbox {
  /** A transaction that publishes more than this writes early, so that memory stays bounded. */
  private static final long MOST_HELD_BYTES = 16 << 20;

  private final Connection connection;
  private final OutboxWriter writer;
  private final IntConsumer wakeRelays;
  private final int laneWithoutKey = ThreadLocalRandom.current().nextInt(Lanes.READY);

  /** Weak, since nobody says when a savepoint is released. */
  private final Map<Object, Mark> savepoints = new WeakHashMap<>();

  private List<NewRow> held = new ArrayList<>();
  private long heldBytes;
  private int lanes;
  private boolean holds;
  private boolean ended;
  private @Nullable Exception failure;

  OutboxTransaction(Connection connection, OutboxWriter writer, IntConsumer wakeRelays) {
    this.connection = connection;
    this.writer = writer;
    this.wakeRelays = wakeRelays;
    requireTransaction();
  }

  /** Returns the transaction's connection. */
  public Connection connection() {
    return connection;
  }

  /**
   * Holds events in memory until {@link #beforeCommit()}, which you must then call, along with the
   * two methods for savepoints.
   *
   * <p>Otherwise each call to publish writes at once, and locks its ordering keys until the commit.
   * Two transactions that publish in opposite orders can then deadlock, as with any other rows.
   */
  public OutboxTransaction writeAtCommit() {
    holds = true;
    return this;
  }

  @Override
  public void add(List<PreparedEvent> events) {
    requireTransaction();
    for (PreparedEvent event : events) {
      NewRow row = NewRow.of(event, laneWithoutKey);
      held.add(row);
      heldBytes += row.data().length;
    }
    if (!holds || heldBytes > MOST_HELD_BYTES) {
      writeUnchecked();
    }
  }

  /** Returns true: an event waits in the table for as long as its delay says. */
  @Override
  public boolean keepsDelays() {
    return true;
  }

  /** Notes a savepoint that the transaction has just set. */
  public void savepointCreated(Object savepoint) {
    savepoints.put(savepoint, new Mark(held, held.size(), heldBytes, failure));
  }

  /**
   * Forgets the events since a savepoint. One that it was not told of counts as older than all the
   * events. It runs no SQL.
   */
  public void rolledBackTo(Object savepoint) {
    Mark mark = savepoints.getOrDefault(savepoint, new Mark(new ArrayList<>(), 0, 0, null));
    // If these were written after the savepoint, the rollback undoes that, and they are due again.
    held = mark.held;
    held.subList(mark.count, held.size()).clear();
    heldBytes = mark.bytes;
    failure = mark.failure;
  }

  /**
   * Writes the events that are held. Those published afterwards are written at once.
   *
   * @throws RuntimeException if this or an earlier write failed. The transaction must roll back
   */
  public void beforeCommit() {
    holds = false;
    writeUnchecked();
  }

  /**
   * Wakes the relays of this process, which would otherwise find the events at their next poll.
   *
   * @throws IllegalStateException if events were held and never written
   */
  public void afterCommit() {
    ended = true;
    wakeRelays.accept(lanes & Lanes.ALL_READY);
    if (!held.isEmpty()) {
      throw new IllegalStateException(
          "The transaction committed without its "
              + held.size()
              + " event(s). After writeAtCommit(), call beforeCommit() before the commit.");
    }
  }

  /** Does what {@link #beforeCommit()} does, and throws the driver's own exception. */
  void stopHolding() throws SQLException {
    holds = false;
    write();
  }

  /** Notes that the database has undone the transaction, which therefore must not commit. */
  void undone(SQLException cause) {
    failure = cause;
  }

  private void writeUnchecked() {
    try {
      write();
    } catch (SQLException e) {
      throw Sql.failure("write to the outbox", e);
    }
  }

  private void write() throws SQLException {
    List<NewRow> rows = held;
    held = new ArrayList<>();
    heldBytes = 0;
    if (failure != null) {
      throw new SQLException(
          "The transaction cannot commit, since an earlier statement of it failed.",
          failure instanceof SQLException sql ? sql.getSQLState() : null,
          failure);
    }
    try {
      writer.write(connection, rows);
    } catch (SQLException | RuntimeException e) {
      failure = e;
      throw e;
    }
    for (NewRow row : rows) {
      lanes |= Lanes.of(row.lane());
    }
  }

  private void requireTransaction() {
    if (ended) {
      throw new IllegalStateException("The transaction has ended, so it can take no more events.");
    }
    try {
      if (connection.getAutoCommit()) {
        throw new IllegalStateException(
            "The connection is in auto-commit mode, so an event would not share a transaction with your writes. Call setAutoCommit(false) first.");
      }
    } catch (SQLException e) {
      throw Sql.failure("join the transaction", e);
    }
  }

  private record Mark(List<NewRow> held, int count, long bytes, @Nullable Exception failure) {}
}
