package dev.eventwright.jdbc;

import dev.eventwright.jdbc.OutboxWriter.NewRow;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.PreparedEvent;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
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

  /** SQLState class 40: the database rolled back, as after a deadlock. */
  private static final String ROLLED_BACK = "40";

  final Dialect dialect;

  private final Connection connection;
  private final HeldCount count;
  private final OutboxWriter writer;
  private final IntConsumer wakeRelays;
  private final int laneWithoutKey = ThreadLocalRandom.current().nextInt(Lanes.READY);

  /** They stay after they are written: a rollback to a savepoint may make them due again. */
  private final List<NewRow> held = new ArrayList<>();

  private long heldBytes;
  private int lanes;
  private boolean holds;
  private boolean everHeld;
  private boolean ended;
  private @Nullable Exception failure;

  OutboxTransaction(Connection connection, Database database, IntConsumer wakeRelays) {
    this.connection = connection;
    dialect = database.dialect;
    count = HeldCount.of(database, connection);
    writer = new OutboxWriter(database);
    this.wakeRelays = wakeRelays;
    requireTransaction();
  }

  /** Returns the transaction's connection. */
  public Connection connection() {
    return connection;
  }

  /**
   * Holds events in memory until {@link #beforeCommit()}, which you must then call. The database
   * keeps count of them, so a rollback of any kind takes its events with it.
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
    if (events.isEmpty()) {
      return;
    }
    List<NewRow> rows = events.stream().map(event -> NewRow.of(event, laneWithoutKey)).toList();
    try {
      if (holds) {
        hold(rows);
      } else {
        write(rows);
      }
    } catch (SQLException e) {
      throw Sql.failure("write to the outbox", e);
    }
  }

  /** Returns true: an event waits in the table for as long as its delay says. */
  @Override
  public boolean keepsDelays() {
    return true;
  }

  /**
   * Writes the events that are held. Those published afterwards are written at once.
   *
   * @throws RuntimeException if this or an earlier write failed. The transaction must roll back
   */
  public void beforeCommit() {
    try {
      stopHolding();
    } catch (SQLException e) {
      throw Sql.failure("write to the outbox", e);
    }
  }

  /**
   * Wakes the relays of this process, which would otherwise find the events at their next poll.
   *
   * @throws IllegalStateException if events were held and never written
   */
  public void afterCommit() {
    ended = true;
    wakeRelays.accept(lanes & Lanes.ALL_READY);
    if (holds && !held.isEmpty()) {
      throw new IllegalStateException(
          "The transaction committed without its "
              + held.size()
              + " event(s). After writeAtCommit(), call beforeCommit() before the commit.");
    }
  }

  /**
   * Stores the held events that the rollback did not reach. MySQL, MariaDB and H2 commit by
   * themselves before a statement such as {@code TRUNCATE}, and the writes before it then stay.
   * Call it while you still have the connection. A failure is logged, not thrown.
   */
  public void afterRollback() {
    afterRollback(connection);
  }

  /** Takes the connection without its {@link ConnectionGuard}, which refuses to commit. */
  void afterRollback(Connection unguarded) {
    ended = true;
    try {
      // PostgreSQL has no such row, and never commits unasked.
      if (count instanceof HeldCount.InRow row && !unguarded.isClosed() && row.read() > 0) {
        storeCommitted(unguarded);
      }
    } catch (SQLException | RuntimeException e) {
      Log.rollbackNotChecked(e);
    }
  }

  /** The count followed the rollback, so what is left of it was committed. */
  private void storeCommitted(Connection connection) throws SQLException {
    // Hibernate has gone back to auto-commit by now.
    boolean autoCommit = connection.getAutoCommit();
    connection.setAutoCommit(false);
    try {
      // Whatever a framework has left open must not commit with the events.
      connection.rollback();
      writer.write(connection, held.subList(0, count.take()));
      connection.commit();
    } finally {
      connection.rollback();
      connection.setAutoCommit(autoCommit);
    }
  }

  /** Does what {@link #beforeCommit()} does, and throws the driver's own exception. */
  void stopHolding() throws SQLException {
    holds = false;
    write(List.of());
    if (!everHeld && dialect == Dialect.POSTGRESQL) {
      // After a failed statement this fails too, whereas commit() would roll back in silence.
      Sql.numbers(connection, "SELECT 1");
    }
  }

  /** Notes an error that the work may catch. PostgreSQL remembers its errors itself. */
  void statementFailed(SQLException cause) {
    if (dialect != Dialect.POSTGRESQL
        && String.valueOf(cause.getSQLState()).startsWith(ROLLED_BACK)) {
      undone(cause);
    }
  }

  /** Notes that the database has undone the transaction, which therefore must not commit. */
  void undone(SQLException cause) {
    failure = cause;
  }

  private void hold(List<NewRow> rows) throws SQLException {
    List<NewRow> rolledBack = held.subList(count.add(rows.size()), held.size());
    everHeld = true;
    heldBytes += bytesOf(rows) - bytesOf(rolledBack);
    rolledBack.clear();
    held.addAll(rows);
    if (heldBytes > MOST_HELD_BYTES) {
      stopHolding();
    }
  }

  private static long bytesOf(List<NewRow> rows) {
    return rows.stream().mapToLong(row -> row.data().length).sum();
  }

  /** Writes the held events that are due, and then {@code more}. */
  private void write(List<NewRow> more) throws SQLException {
    if (failure != null) {
      throw new SQLException(
          "The transaction cannot commit, since an earlier statement of it failed.",
          failure instanceof SQLException sql ? sql.getSQLState() : null,
          failure);
    }
    List<NewRow> rows = held;
    try {
      if (held.size() == 1 && more.isEmpty() && count instanceof HeldCount.InSetting setting) {
        writer.writeOnlyEvent(connection, held.get(0), setting);
      } else {
        rows = new ArrayList<>(held.subList(0, everHeld ? count.take() : 0));
        rows.addAll(more);
        writer.write(connection, rows);
      }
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
}
