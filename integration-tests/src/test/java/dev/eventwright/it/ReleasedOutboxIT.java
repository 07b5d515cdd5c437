package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.example.shop.events.OrderCreated;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.Transport;
import dev.eventwright.jdbc.Backlog;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.jdbc.ParkedEvent;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * The events that a release left in an outbox leave whole and in order, and its inbox still knows
 * its duplicates. Each event's id says where it stood. "refused" is parked, with "behind" after it.
 */
class ReleasedOutboxIT {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final String prefix = "r" + UUID.randomUUID().toString().substring(0, 8) + "_";
  private final ListingBroker broker = new ListingBroker(false);
  private final EventPublisher.Builder publisher = EventPublisher.builder().routeAll(broker);

  static Stream<Arguments> databases() throws IOException {
    return Release.sinceSecond().stream()
        .flatMap(it -> Stream.of("h2", "postgresql", "mysql").map(name -> Arguments.of(it, name)));
  }

  @ParameterizedTest
  @MethodSource("databases")
  void theTablesOpenWithTheirRows(Release release, String dialect) throws Exception {
    DataSource tables = restore(release, dialect);
    assertThatThrownBy(() -> EventDatabase.builder(tables, "other").tablePrefix(prefix).build())
        .hasMessageContaining("orders");
    EventDatabase database = EventDatabase.builder(tables, "orders").tablePrefix(prefix).build();

    assertThat(database.outbox().backlog())
        .extracting(Backlog::waiting, Backlog::parked, Backlog::delayed)
        .containsExactly(5L, 1L, 1L);
    ParkedEvent parked = database.outbox().parked(0, 10).get(0);
    assertThat(parked.event().eventId()).isEqualTo("refused");
    assertThat(parked.reason()).contains("The broker takes no such event.");

    EventPublisher events = publisher.outbox(database.outbox()).build();
    database.inTransaction(connection -> TableRecorder.publishStatus(events, "today", 1));
    try (OutboxRelay relay = database.outbox().relay(events)) {
      relay.start();
      await().atMost(PATIENCE).until(() -> broker.ids().size() >= 4);
      assertOnlyTheParkedKeyWaits();

      database.outbox().retry(parked.id());
      await().atMost(PATIENCE).until(() -> broker.ids().size() >= 7);
    }
    assertThat(broker.ids()).hasSize(7).endsWith("refused", "behind", "today");

    InMemoryBus bus =
        new InMemoryBus()
            .subscribe(
                ConsumerPipeline.builder("billing.orders")
                    .inbox(database.inbox())
                    .on(OrderCreated.CONTRACT, (order, context) -> {}));
    bus.sendRaw("Order.Created", release.read("stored/envelope.json"));
    assertThat(bus.drain()).map(it -> it.outcome().reason().name()).containsExactly("DUPLICATE");
    ReleasedDataIT.assertKeepsItsClaims(release, database.idempotencyStore());
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void theItemsOnDynamoDbAreRelayed(Release release) throws Exception {
    try (OutboxOnMoto outbox = new OutboxOnMoto();
        StoredBucket bucket = new StoredBucket(release, "large-outbox");
        SqsServer sqs = new SqsServer()) {
      bucket.load();
      for (Map<String, Object> item : release.rows("stored/dynamodb-outbox-items.json")) {
        outbox.dynamoDb.putItem(
            put -> put.tableName(outbox.table).item(StoredValues.itemFromJson(item)));
      }
      String queue = sqs.queue("orders");
      EventPublisher events =
          publisher
              .route(Transport.SQS, new SqsAdapter(sqs.client()).queue(queue))
              .adapter(bucket.adapter())
              .build();
      outbox.commit(events, inside -> TableRecorder.publishStatus(inside, "today", 1));

      outbox.relay(events);
      assertThat(broker.ids())
          .containsExactlyInAnyOrder("throttled", "first", "second")
          .containsSubsequence("first", "second");
      assertThat(sqs.receive(queue))
          .map(message -> TemplateFile.JSON.readTree(message.body()))
          .map(it -> it.get("eventId").asText() + " " + it.at("/payload/channel").asText().length())
          .containsExactlyInAnyOrder("e-1 0", "large 500000");

      Map<String, AttributeValue> parked =
          outbox.items().stream()
              .filter(it -> it.containsKey("parkedReason"))
              .findAny()
              .orElseThrow();
      outbox.dynamoDb.updateItem(
          update ->
              update
                  .tableName(outbox.table)
                  .key(Map.of("pk", parked.get("pk"), "sk", parked.get("sk")))
                  .updateExpression("REMOVE parkedReason"));
      outbox.relay(events);
      assertThat(broker.ids()).hasSize(6).endsWith("refused", "behind", "today");
    }
  }

  private void assertOnlyTheParkedKeyWaits() {
    assertThat(broker.ids())
        .containsExactlyInAnyOrder("throttled", "first", "second", "e-1")
        .containsSubsequence("first", "second");
    OutgoingEvent order = broker.sent().get(broker.ids().indexOf("e-1"));
    assertThat(order)
        .extracting(OutgoingEvent::eventType, OutgoingEvent::source, OutgoingEvent::timestamp)
        .containsExactly("Order.Created", "orders", Instant.parse("2026-10-06T12:00:00Z"));
    assertThat(order.attributes())
        .containsEntry("correlationId", "c-1")
        .containsEntry("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01");
    assertThat(order.body())
        .contains(
            "\"payload\":{\"orderId\":\"00000000-0000-0000-0000-000000000001\","
                + "\"total\":{\"amount\":12.50,\"currency\":\"EUR\"}}");
    assertThat(broker.sent().get(broker.ids().indexOf("first")).orderingKey())
        .isEqualTo("00000000-0000-0000-0000-000000000003");
  }

  /** Runs the release's own migration, and inserts the rows that it wrote on H2. */
  private DataSource restore(Release release, String dialect) throws Exception {
    DataSource database = Servers.database(dialect);
    String script = release.read("stored/jdbc/" + dialect + "-1.sql").replaceAll("(?m)^--.*", "");
    // The rows' times move to a minute ago, so that it does not matter when this test runs.
    Number written = (Number) release.rows("stored/jdbc/outbox.json").get(0).get("ready_at");
    long shift = Instant.now().minusSeconds(60).toEpochMilli() - written.longValue();
    try (Connection connection = database.getConnection()) {
      for (String statement : script.replace("eventwright_", prefix).strip().split(";")) {
        connection.createStatement().execute(statement);
      }
      for (String table : List.of("outbox", "inbox", "format")) {
        connection.createStatement().execute("DELETE FROM " + prefix + table);
        for (Map<String, Object> row : release.rows("stored/jdbc/" + table + ".json")) {
          // The database draws the ids again, in the same order.
          row.remove("id");
          for (String time : List.of("due_at", "ready_at")) {
            row.computeIfPresent(time, (name, at) -> at.equals(0) ? at : (Long) at + shift);
          }
          insert(connection, prefix + table, row);
        }
      }
    }
    return database;
  }

  private static void insert(Connection connection, String table, Map<String, Object> row)
      throws SQLException {
    String sql =
        "INSERT INTO %s (%s) VALUES (%s)"
            .formatted(
                table,
                String.join(", ", row.keySet()),
                String.join(", ", Collections.nCopies(row.size(), "?")));
    try (PreparedStatement insert = connection.prepareStatement(sql)) {
      int index = 0;
      for (Object value : row.values()) {
        insert.setObject(++index, StoredValues.fromJson(value));
      }
      insert.executeUpdate();
    }
  }
}
