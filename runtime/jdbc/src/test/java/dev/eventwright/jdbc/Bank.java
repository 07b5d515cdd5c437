package dev.eventwright.jdbc;

import static dev.eventwright.jdbc.DatabaseFixture.FLOW;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.transport.Destination;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/**
 * The application of the kill test. Its own tables say which events committed, and in what order
 * for each account, with no help from the outbox. An event's id is ACCOUNT/NUMBER.
 */
final class Bank {
  final AtomicInteger committed = new AtomicInteger();
  final AtomicInteger rolledBack = new AtomicInteger();
  final EventDatabase database;

  private final AtomicInteger numbers = new AtomicInteger();
  private final DataSource pool;
  private final String prefix;
  private final int accounts;
  private final EventPublisher publisher;

  Bank(DataSource pool, String prefix, int accounts, Destination exchange) throws SQLException {
    this.pool = pool;
    this.prefix = prefix;
    this.accounts = accounts;
    database = EventDatabase.builder(pool, "ledger").tablePrefix(prefix).createTables().build();
    publisher =
        EventPublisher.builder()
            .environment(Map.of())
            .routeAll(exchange)
            .outbox(database.outbox())
            .build();
    try (Connection connection = pool.getConnection()) {
      run(connection, "CREATE TABLE @account (account INTEGER PRIMARY KEY, bookings INTEGER)");
      run(connection, "CREATE TABLE @booking (id VARCHAR(20) PRIMARY KEY, place INTEGER)");
      run(connection, "CREATE TABLE @effect (id VARCHAR(20))");
      for (int account = 0; account < accounts; account++) {
        run(connection, "INSERT INTO @account VALUES (?, 0)", account);
      }
    }
  }

  /** Runs a transaction of one to three events, and rolls one in ten back. */
  void transact(Random random) throws InterruptedException {
    List<Integer> chosen = random.ints(1 + random.nextInt(3), 0, accounts).boxed().toList();
    boolean rollsBack = random.nextInt(10) == 0;
    try {
      database.inTransaction(
          connection -> {
            book(connection, chosen);
            if (rollsBack) {
              throw new IOException("Declined");
            }
          });
      committed.addAndGet(chosen.size());
    } catch (IOException declined) {
      rolledBack.addAndGet(chosen.size());
    } catch (SQLException databaseIsDown) {
      Thread.sleep(100);
    }
  }

  /**
   * It publishes before it locks its accounts, so the order of publishing is not that of commits.
   */
  private void book(Connection connection, List<Integer> chosen) throws SQLException {
    List<String> ids = new ArrayList<>();
    for (int account : chosen) {
      String id = account + "/" + numbers.incrementAndGet();
      ids.add(id);
      publisher.publish(Entry.BOOKED, new Entry("account " + account, id), FLOW.withEventId(id));
    }
    ids.sort((a, b) -> accountOf(a) - accountOf(b));
    for (String id : ids) {
      run(
          connection,
          "UPDATE @account SET bookings = bookings + 1 WHERE account = ?",
          accountOf(id));
      run(
          connection,
          "INSERT INTO @booking SELECT ?, bookings FROM @account WHERE account = ?",
          id,
          accountOf(id));
    }
  }

  /**
   * Returns a consumer whose write is not idempotent, and which fails once after one in a hundred.
   */
  PipelineBuilder consumer() {
    Set<String> failedOnce = ConcurrentHashMap.newKeySet();
    return ConsumerPipeline.builder("statements")
        .environment(Map.of())
        .inbox(database.inbox())
        .maxAttempts(100)
        .backoff(Duration.ofMillis(500), Duration.ofMillis(500))
        .on(
            Entry.BOOKED,
            (entry, context) -> {
              run(database.connection(), "INSERT INTO @effect VALUES (?)", entry.text());
              if (entry.text().endsWith("00") && failedOnce.add(entry.text())) {
                throw new IOException("Failed after the write");
              }
            });
  }

  /** Returns the ids that committed, those of each account in the order of their commits. */
  List<String> bookings() throws SQLException {
    return DatabaseFixture.column(pool, "SELECT id FROM " + prefix + "booking ORDER BY place");
  }

  List<String> effects() throws SQLException {
    return DatabaseFixture.column(pool, "SELECT id FROM " + prefix + "effect");
  }

  int countEffects() throws SQLException {
    String sql = "SELECT COUNT(*) FROM " + prefix + "effect";
    return Integer.parseInt(DatabaseFixture.column(pool, sql).get(0));
  }

  static Map<Integer, List<String>> byAccount(List<String> ids) {
    return ids.stream().collect(groupingBy(Bank::accountOf, toList()));
  }

  private static int accountOf(String id) {
    return Integer.parseInt(id.substring(0, id.indexOf('/')));
  }

  private void run(Connection connection, String sql, Object... parameters) throws SQLException {
    Sql.update(connection, sql.replace("@", prefix), parameters);
  }
}
