package dev.eventwright.jdbc;

import dev.eventwright.EventPublisher;
import dev.eventwright.PublishResult;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.transport.PreparedEvent;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** A relay in a process of its own: ours, or the usual one that claims rows with SKIP LOCKED. */
final class RelayProcess {
  enum Kind {
    OURS,
    SKIP_LOCKED
  }

  private RelayProcess() {}

  /** Takes the kind, the database's URL, the table prefix and the broker's URI. */
  public static void main(String[] args) throws Exception {
    DataSource pool = Server.pool(args[1], 1);
    String prefix = args[2];
    EventPublisher publisher =
        EventPublisher.builder()
            .environment(Map.of())
            .routeAll(RabbitMq.builder(args[3]).build().exchange(prefix))
            .build();
    JdbcOutbox outbox = EventDatabase.builder(pool, "ledger").tablePrefix(prefix).build().outbox();
    System.out.println("ready");
    if (Kind.valueOf(args[0]) == Kind.OURS) {
      outbox.relay(publisher, Duration.ofMillis(250), Duration.ofSeconds(3)).start();
      return;
    }
    while (true) {
      if (!sendUnlockedRows(pool, prefix + "outbox", publisher)) {
        Thread.sleep(20);
      }
    }
  }

  /** Within its own batch it keeps each key's order, as ours does. Only the claim differs. */
  private static boolean sendUnlockedRows(DataSource pool, String table, EventPublisher publisher)
      throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      List<Map.Entry<Long, PreparedEvent>> rows =
          Sql.query(
              connection,
              row -> Map.entry(row.getLong(1), PreparedEvent.fromBytes(row.getBytes(2))),
              "SELECT id, event_data FROM "
                  + table
                  + " ORDER BY id LIMIT 100 FOR UPDATE SKIP LOCKED");
      List<PublishResult> results =
          publisher.sendPrepared(rows.stream().map(Map.Entry::getValue).toList());
      if (rows.isEmpty() || !results.stream().allMatch(PublishResult::published)) {
        connection.rollback();
        return false;
      }
      Sql.update(
          connection,
          "DELETE FROM "
              + table
              + " WHERE id IN "
              + Sql.list(rows.stream().map(Map.Entry::getKey).toList()));
      connection.commit();
      return true;
    }
  }
}
