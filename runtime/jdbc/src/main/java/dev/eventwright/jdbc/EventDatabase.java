package dev.eventwright.jdbc;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.Inbox;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Eventwright's tables in your database, through which a write and its events happen together or
 * not at all. Build one for the application. It is safe on many threads.
 *
 * <pre>{@code
 * EventDatabase database = EventDatabase.builder(dataSource, "orders").build();
 * EventPublisher publisher =
 *     EventPublisher.builder().adapter(new SnsAdapter()).outbox(database.outbox()).build();
 * database.outbox().relay(publisher).start();
 *
 * database.inTransaction(connection -> {
 *   insertOrder(connection, order);
 *   new OrderCreatedPublisher(publisher).publish(order);
 * });
 * }</pre>
 */
public final class EventDatabase {
  private final Transactions transactions;
  private final JdbcOutbox outbox;
  private final Inbox inbox;
  private final IdempotencyStore store;

  private EventDatabase(Database database, @Nullable Transactions framework) {
    outbox = new JdbcOutbox(database, framework);
    transactions = outbox.transactions();
    InboxTable keys = new InboxTable(database);
    inbox = new JdbcInbox(database, keys, outbox);
    store = new JdbcIdempotencyStore(database, keys);
  }

  /**
   * Returns a builder for the database behind {@code dataSource}, which should be a pool.
   *
   * @param service the name that all instances of this service share. The tables keep the first
   *     name that they are given, and refuse any other
   */
  public static Builder builder(DataSource dataSource, String service) {
    return new Builder(Objects.requireNonNull(dataSource), new TableOwner(service));
  }

  /** Returns the outbox, to give to a publisher's builder. */
  public JdbcOutbox outbox() {
    return outbox;
  }

  /**
   * Returns the inbox, to give to a pipeline's builder. A handler's writes on {@link
   * #connection()}, and what it publishes through the outbox, then commit together with the
   * duplicate check.
   */
  public Inbox inbox() {
    return inbox;
  }

  /** Returns an idempotency store, for a handler whose work is outside this database. */
  public IdempotencyStore idempotencyStore() {
    return store;
  }

  /**
   * Runs {@code work} in a transaction, along with the events that this thread publishes meanwhile.
   * It commits when the work returns, and rolls back when it throws.
   *
   * <p>Inside another transaction, the work becomes a part of that one. If it throws, only its own
   * writes and events are undone.
   */
  public <E extends Exception> void inTransaction(Work<E> work) throws SQLException, E {
    OutboxTransaction outer = transactions.current(outbox);
    if (outer != null) {
      nest(outer, work);
      return;
    }
    try {
      transactions.inNewTransaction(
          () -> {
            work.run(connection());
            return true;
          });
    } catch (ServiceException e) {
      // A publisher cannot throw the driver's exception, by which callers decide on a retry.
      if (e.getCause() instanceof SQLException failure) {
        throw failure;
      }
      throw e;
    } catch (SQLException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      @SuppressWarnings("unchecked") // The work throws no other checked exception.
      E declared = (E) e;
      throw declared;
    }
  }

  /** Does what {@link #inTransaction} does, and returns the work's result. */
  public <T extends @Nullable Object, E extends Exception> T fromTransaction(Query<T, E> work)
      throws SQLException, E {
    List<T> result = new ArrayList<>(1);
    this.<E>inTransaction(connection -> result.add(work.run(connection)));
    return result.get(0);
  }

  /**
   * Returns the connection of this thread's transaction. Do not commit it or roll it back.
   *
   * @throws IllegalStateException if the thread is in no transaction
   */
  public Connection connection() {
    return outbox.currentConnection();
  }

  private static <E extends Exception> void nest(OutboxTransaction outer, Work<E> work)
      throws SQLException, E {
    Connection connection = outer.connection();
    Savepoint savepoint = connection.setSavepoint();
    try {
      work.run(connection);
    } catch (Exception | Error e) {
      try {
        connection.rollback(savepoint);
      } catch (SQLException alsoFailed) {
        outer.undone(alsoFailed);
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    connection.releaseSavepoint(savepoint);
  }

  /**
   * What a transaction does.
   *
   * @param <E> a checked exception of your own
   */
  @FunctionalInterface
  public interface Work<E extends Exception> {
    /** Does the work. It must not commit the connection or roll it back, except to a savepoint. */
    void run(Connection connection) throws SQLException, E;
  }

  /**
   * What a transaction does, where that has a result.
   *
   * @param <T> the result
   * @param <E> a checked exception of your own
   */
  @FunctionalInterface
  public interface Query<T extends @Nullable Object, E extends Exception> {
    /** Does what {@link Work#run} does, and returns the result. */
    T run(Connection connection) throws SQLException, E;
  }

  /** Says where the tables are. Not safe on many threads. */
  public static final class Builder {
    private final DataSource dataSource;
    private final TableOwner owner;
    private String prefix = Tables.DEFAULT_PREFIX;
    private boolean createsTables;
    private @Nullable Transactions transactions;

    private Builder(DataSource dataSource, TableOwner owner) {
      this.owner = owner;
      this.dataSource = dataSource;
    }

    /**
     * Replaces {@code eventwright_} at the start of each table's name. It may name a schema, as in
     * {@code shop.events_}. Services that share a schema each need a prefix of their own.
     */
    public Builder tablePrefix(String prefix) {
      this.prefix = Tables.checkedPrefix(prefix);
      return this;
    }

    /** Creates the tables if they are missing. Otherwise your migrations must have done that. */
    public Builder createTables() {
      createsTables = true;
      return this;
    }

    /** Leaves transactions to a framework. */
    public Builder transactions(Transactions transactions) {
      this.transactions = Objects.requireNonNull(transactions);
      return this;
    }

    /**
     * Connects, and checks the tables.
     *
     * @throws IllegalStateException if the database is of another kind, or the tables are missing,
     *     of another format, or another service's
     * @throws RuntimeException if the database fails, with its {@link SQLException} as the cause
     */
    public EventDatabase build() {
      Database database = Database.connect(dataSource, prefix);
      new Tables(database).check(createsTables);
      owner.claim(database);
      return new EventDatabase(database, transactions);
    }
  }
}
