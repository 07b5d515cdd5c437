package dev.eventwright.internal.cli.outbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.Transport;
import dev.eventwright.internal.cli.common.Shell;
import dev.eventwright.internal.tools.command.CommandRunner;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.JdbcOutbox;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.Destination.Rejection;
import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxCommandTest {
  private static final String LIST = "list --contracts src/test/resources/dlq-contracts";

  private final String url = "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1";
  private final Map<String, String> environment =
      new HashMap<>(Map.of("JDBC_URL", url, "JDBC_USER", "shop", "JDBC_PASSWORD", "s3cret"));
  private final InMemoryBus bus = new InMemoryBus();
  private JdbcOutbox outbox;

  private record Run(int exit, String out, String err) {}

  /** Leaves rows 1 and 3 parked, and row 2 behind the first. */
  @BeforeEach
  void park() throws SQLException {
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL(url);
    dataSource.setUser("shop");
    dataSource.setPassword("s3cret");
    EventDatabase database = EventDatabase.builder(dataSource, "orders").createTables().build();
    outbox = database.outbox();
    for (PreparedEvent event :
        List.of(
            event("e-1", "Order.Created", "ann@example.com"),
            event("e-2", "Order.Created", "ann@example.com"),
            event("e-3", "Order.Unknown", "bob@example.com"))) {
      database.inTransaction(connection -> outbox.add(List.of(event)));
    }
    relayUntil(new TooSmall(), () -> outbox.backlog().parked() == 2);
  }

  @Test
  void listMasksSensitiveFieldsAndShowsNoPayloadThatHasNoContract() {
    Run run = run(LIST);

    assertThat(run.out.replaceAll("\\d{4}-\\S+Z", "TIME").replaceAll("\\d+ s\\)", "N s)"))
        .isEqualToNormalizingNewlines(
            """
            2 parked, 1 waiting (the oldest for N s), 0 delayed

            1  Order.Created e-1  parked at TIME
                The event is 11 bytes, and the limit is 10.
                {"orderId":"o-1","customer":{"tier":"gold","email":"***"}}

            3  Order.Unknown e-3  parked at TIME
                The event is 11 bytes, and the limit is 10.
            """);
    assertThat(run.exit).isZero();
  }

  @Test
  void theJsonFormIsMaskedTooAndKeepsToItsLimit() {
    assertThat(run(LIST + " --format json --limit 1").out)
        .startsWith("{\"parked\":2,\"waiting\":1,")
        .contains(
            "\"id\":1,\"eventType\":\"Order.Created\",\"eventId\":\"e-1\"", "\"email\":\"***\"")
        .doesNotContain("example.com", "e-3");
  }

  @Test
  void retriedEventsLeaveAheadOfTheirKeys() {
    assertThat(run("retry --all").out).startsWith("2 events will be tried again.");

    relayUntil(bus.destination(), () -> bus.published().size() == 3);
    assertThat(bus.published()).map(OutgoingEvent::eventId).containsSubsequence("e-1", "e-2");
  }

  @Test
  void discardLetsAKeyGoOnAndTouchesNoEventThatIsNotParked() {
    Run run = run("discard 2 1 1");

    assertThat(run.out).startsWith("1 event discarded.");
    assertThat(run.err).startsWith("2 is not the id of a parked event.");
    assertThat(run.exit).isEqualTo(1);
    relayUntil(bus.destination(), () -> !bus.published().isEmpty());
    assertThat(bus.published()).map(OutgoingEvent::eventId).containsExactly("e-2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          retry 1 --url jdbc:h2:mem:a;PASSWORD=s3cret          | Put it in the variable JDBC_PASSWORD
          retry 1 --url jdbc:none://ann:s3cret@127.0.0.1/shop  | Put it in the variable JDBC_PASSWORD
          retry 1 --url none://127.0.0.1/shop                  | Name the database with --url
          retry 1 --url jdbc:none://127.0.0.1/shop             | name the jar of your database's driver
          retry 1 --driver target/missing.jar                  | is not a file
          retry 1 --user other                                 | Could not connect to the database
          retry 1 --table-prefix other_                        | lacks the tables other_*
          retry 1 --table-prefix a;b                           | is not a table prefix
          retry 1 --all                                        | either ids or --all
          retry                                                | either ids or --all
          """)
  void aMistakeIsNamedWithNoPasswordAndNoTrace(String arguments, String message) {
    Run run = run(arguments);

    assertThat(run.err).contains(message).doesNotContain("s3cret", "\tat ");
    assertThat(run.exit).isEqualTo(2);
    assertThat(outbox.backlog().parked()).isEqualTo(2);
  }

  private Run run(String arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    PrintWriter toOut = new PrintWriter(out);
    PrintWriter toErr = new PrintWriter(err);
    int exit =
        CommandRunner.run(
            new OutboxCommand(new Shell(environment, toOut, toErr)),
            List.of(),
            toOut,
            toErr,
            arguments.split(" "));
    return new Run(exit, out.toString(), err.toString());
  }

  private void relayUntil(Destination destination, Callable<Boolean> done) {
    try (OutboxRelay relay = outbox.relay(EventPublisher.builder().routeAll(destination).build())) {
      relay.start();
      await().pollInterval(Duration.ofMillis(10)).atMost(Duration.ofMinutes(1)).until(done);
    }
  }

  private static PreparedEvent event(String id, String type, String email) {
    String body =
        """
        {"eventId":"%s","eventType":"%s","eventVersion":"1.1.0",\
        "payload":{"orderId":"o-1","customer":{"tier":"gold","email":"%s"}}}"""
            .formatted(id, type, email);
    return new PreparedEvent(
        Transport.SQS,
        new OutgoingEvent(id, type, "orders", Instant.EPOCH, "c-1", email, Map.of(), body));
  }

  private static final class TooSmall implements Destination {
    @Override
    public int maxBatchSize() {
      return 1;
    }

    @Override
    public long maxBatchBytes() {
      return 10;
    }

    @Override
    public long sizeOf(OutgoingEvent event) {
      return 11;
    }

    @Override
    public boolean ordered() {
      return false;
    }

    @Override
    public List<Rejection> send(List<OutgoingEvent> batch) {
      throw new AssertionError("Nothing fits.");
    }
  }
}
