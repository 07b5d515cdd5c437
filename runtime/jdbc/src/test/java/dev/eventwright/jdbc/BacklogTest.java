package dev.eventwright.jdbc;

import static dev.eventwright.jdbc.DatabaseFixture.FLOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.EventPublisher;
import dev.eventwright.transport.OutgoingEvent;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Drains backlogs in a 64 MB heap, to a destination that does nothing, and prints the rates. For
 * the full size, pass {@code -Doutbox.backlog=1000000}.
 */
class BacklogTest {
  private static final int ROWS = Integer.getInteger("outbox.backlog", 20_000);

  @ParameterizedTest
  @EnumSource(names = {"POSTGRESQL", "MARIADB"})
  void aBacklogLargerThanTheHeapDrains(Server server) throws Exception {
    try (Child jvm = Child.java("drained all", Drain.class, server.url(), String.valueOf(ROWS))) {
      String output = jvm.start().awaitReady();

      System.out.print(server + "\n" + output);
      assertThat(output).contains("sent " + ROWS + " of 100 bytes", "sent 80 of 1000000 bytes");
    }
  }

  /** The process with the small heap. */
  static final class Drain extends ScriptedBroker {
    private static final int KEYS = 1000;

    private final EventDatabase database;
    private final EventPublisher publisher;
    private volatile CountDownLatch unsent;

    private Drain(String url) {
      database =
          EventDatabase.builder(Server.pool(url, 1), "ledger")
              .tablePrefix(DatabaseFixture.newPrefix())
              .createTables()
              .build();
      publisher =
          EventPublisher.builder()
              .environment(Map.of())
              .routeAll(this)
              .outbox(database.outbox())
              .build();
    }

    public static void main(String[] args) throws Exception {
      Drain drain = new Drain(args[0]);
      int rows = Integer.parseInt(args[1]);
      // The first is a warm-up. Small backlogs stand on both sides, since a machine's speed drifts.
      for (int size : List.of(rows / 50, rows / 50, rows, rows / 50)) {
        drain.fillAndDrain(size, 100);
      }
      drain.fillAndDrain(80, 1_000_000);
      System.out.println("drained all");
    }

    @Override
    public List<Rejection> send(List<OutgoingEvent> batch) {
      batch.forEach(event -> unsent.countDown());
      return List.of();
    }

    private void fillAndDrain(int rows, int bytes) throws SQLException, InterruptedException {
      String text = "x".repeat(bytes);
      int perTransaction = Math.min(KEYS, 2_000_000 / bytes);
      for (int from = 0; from < rows; from += perTransaction) {
        List<Entry> entries =
            IntStream.range(from, Math.min(rows, from + perTransaction))
                .mapToObj(i -> new Entry("k" + i % KEYS, text))
                .toList();
        database.inTransaction(connection -> publisher.publishAll(Entry.BOOKED, entries, FLOW));
      }
      unsent = new CountDownLatch(rows);
      long start = System.nanoTime();
      try (OutboxRelay relay = database.outbox().relay(publisher)) {
        relay.start();
        unsent.await();
      }
      double seconds = (System.nanoTime() - start) / 1e9;
      long sent = rows - database.outbox().backlog().waiting();
      System.out.printf("  sent %d of %d bytes, %.0f a second%n", sent, bytes, rows / seconds);
    }
  }
}
