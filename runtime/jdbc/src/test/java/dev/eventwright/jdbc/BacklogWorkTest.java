package dev.eventwright.jdbc;

import static dev.eventwright.jdbc.DatabaseFixture.FLOW;
import static dev.eventwright.jdbc.DatabaseFixture.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.eventwright.EventPublisher;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Compares backlogs by the rows that MariaDB reads, which no machine's speed changes. */
class BacklogWorkTest {
  @Test
  void anEventOfALargeBacklogCostsNoMoreThanOneOfASmall() throws Exception {
    double small = rowsReadForEachEvent(1000);
    double large = rowsReadForEachEvent(20_000);

    System.out.printf("Rows read for each event: %.2f and %.2f%n", small, large);
    assertThat(large).isBetween(1.0, 1.5 * small);
  }

  private static double rowsReadForEachEvent(int events) throws SQLException {
    // With one connection, its session's counters have all the work.
    try (HikariDataSource pool = Server.pool(Server.MARIADB.url(), 1)) {
      EventDatabase database =
          EventDatabase.builder(pool, "ledger")
              .tablePrefix(DatabaseFixture.newPrefix())
              .createTables()
              .build();
      ScriptedBroker broker = new ScriptedBroker();
      EventPublisher publisher =
          EventPublisher.builder()
              .environment(Map.of())
              .routeAll(broker)
              .outbox(database.outbox())
              .build();
      // With a key each, a page is one wave, and so a slow machine reads none twice.
      List<Entry> entries =
          IntStream.range(0, events).mapToObj(i -> new Entry("k" + i, "")).toList();
      database.inTransaction(connection -> publisher.publishAll(Entry.BOOKED, entries, FLOW));

      long before = rowsRead(pool);
      try (OutboxRelay relay = database.outbox().relay(publisher, NEVER, NEVER)) {
        relay.start();
        DatabaseFixture.eventually().until(() -> broker.accepted.size() == events);
      }
      return (double) (rowsRead(pool) - before) / events;
    }
  }

  private static long rowsRead(HikariDataSource pool) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      return Sql.query(connection, row -> row.getLong(2), "SHOW SESSION STATUS LIKE 'Rows_read'")
          .get(0);
    }
  }
}
