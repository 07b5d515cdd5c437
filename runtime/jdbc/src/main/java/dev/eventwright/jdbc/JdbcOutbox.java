package dev.eventwright.jdbc;

import dev.eventwright.EventPublisher;
import dev.eventwright.transport.Outbox;
import dev.eventwright.transport.PreparedEvent;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stores a publisher's events in the transaction of the thread that publishes them. It is safe on
 * many threads. A failure of the database is an unchecked exception, caused by the driver's.
 *
 * <pre>{@code
 * EventPublisher publisher = EventPublisher.builder().adapter(sns).outbox(outbox).build();
 * outbox.relay(publisher).start();
 * }</pre>
 */
public final class JdbcOutbox implements Outbox, OutboxAdmin {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
  private static final Duration LEASE_TIME = Duration.ofSeconds(15);

  private final Database database;
  private final AdminQueries admin;
  private final Transactions transactions;
  private final Wakeups wakeups = new Wakeups();

  JdbcOutbox(Database database, @Nullable Transactions framework) {
    this.database = database;
    admin = new AdminQueries(database);
    transactions =
        framework != null ? framework : new ThreadTransactions(database.dataSource, this::join);
  }

  /**
   * Adds events to this thread's transaction.
   *
   * @throws IllegalStateException if the thread is in none
   */
  @Override
  public void add(List<PreparedEvent> events) {
    OutboxTransaction transaction = transactions.current(this);
    if (transaction == null) {
      throw new IllegalStateException(
          "This publisher has an outbox, and this thread is in no transaction. Publish inside EventDatabase.inTransaction(...), or inside a transaction of your framework.");
    }
    transaction.add(events);
  }

  /** Returns true: an event waits in the table for as long as its delay says. */
  @Override
  public boolean keepsDelays() {
    return true;
  }

  /**
   * Returns an outbox for the transaction that is open on {@code connection}, which you commit.
   *
   * @throws IllegalStateException if the connection is in auto-commit mode
   */
  public OutboxTransaction join(Connection connection) {
    return new OutboxTransaction(connection, database, wakeups::wake);
  }

  /**
   * Returns a relay, not yet started, that sends through the destinations of {@code publisher}. It
   * polls every 250 ms, and takes over from a dead relay after 15 seconds.
   */
  public OutboxRelay relay(EventPublisher publisher) {
    return relay(publisher, POLL_INTERVAL, LEASE_TIME);
  }

  /**
   * Does what {@link #relay(EventPublisher)} does, with times of your own.
   *
   * @param pollInterval how often it looks for the events of other processes, and for those whose
   *     delay or wait for a retry is over
   * @param leaseTime how long other relays leave alone what this one is sending. If a send takes
   *     longer, its events may be sent twice
   */
  public OutboxRelay relay(EventPublisher publisher, Duration pollInterval, Duration leaseTime) {
    Objects.requireNonNull(publisher);
    for (Duration time : List.of(pollInterval, leaseTime)) {
      if (time.compareTo(Duration.ofMillis(1)) < 0 || time.compareTo(Duration.ofDays(1)) > 0) {
        throw new IllegalArgumentException(
            "A relay's poll interval and lease time are from a millisecond to a day, not "
                + time
                + ".");
      }
    }
    return new OutboxRelay(
        () -> new RelayLoop(database, publisher, wakeups, pollInterval, leaseTime));
  }

  @Override
  public Backlog backlog() {
    return admin.backlog();
  }

  @Override
  public List<ParkedEvent> parked(long afterId, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The limit must be at least 1, not " + limit + ".");
    }
    return admin.parked(afterId, limit);
  }

  @Override
  public boolean retry(long id) {
    return admin.retry(id);
  }

  @Override
  public boolean discard(long id) {
    return admin.discard(id);
  }

  Connection currentConnection() {
    OutboxTransaction transaction = transactions.current(this);
    if (transaction == null) {
      throw new IllegalStateException(
          "This thread is in no transaction. Ask for the connection inside inTransaction(...), or in a handler whose pipeline has this database's inbox.");
    }
    return transaction.connection();
  }

  Transactions transactions() {
    return transactions;
  }
}
