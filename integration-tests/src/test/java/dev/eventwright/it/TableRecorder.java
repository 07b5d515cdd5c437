package dev.eventwright.it;

import static dev.eventwright.it.MessageRecorder.NOW;
import static dev.eventwright.it.MessageRecorder.OPTIONS;
import static dev.eventwright.it.MessageRecorder.ORDER;
import static org.awaitility.Awaitility.await;

import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderStatusChanged;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Correlation;
import dev.eventwright.EventPublisher;
import dev.eventwright.Idempotency;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.Transport;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Key;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import javax.sql.DataSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Records the rows and items of the outboxes, the inbox and the idempotency stores. */
record TableRecorder(Release release) {
  /** A database goes by its own clock, so this must outlast every build that checks the rows. */
  private static final Duration A_CENTURY = Duration.ofDays(36_500);

  void record() throws Exception {
    idempotencyItems();
    dynamoDbOutbox();
    jdbcTables();
  }

  /** Publishes an event whose ordering key is the order's id. */
  static void publishStatus(EventPublisher publisher, String eventId, int order) {
    publisher.publish(
        OrderStatusChanged.CONTRACT,
        OrderStatusChanged.builder()
            .orderId(new UUID(0, order))
            .version(1)
            .status(OrderStatusChanged.Status.PAID)
            .build(),
        OPTIONS.withEventId(eventId));
  }

  private void idempotencyItems() throws Exception {
    try (DynamoDbClient dynamoDb = Servers.dynamoDb()) {
      String table = Servers.newTable(dynamoDb, "pk");
      IdempotencyStore store = new DynamoDbAdapter(dynamoDb).idempotencyStore(table);
      handle(billing().idempotency(Idempotency.STORE).idempotencyStore(store));
      holdAndRelease(store, Duration.ofHours(1));

      release.writeJson(
          "stored/idempotency-items.json",
          dynamoDb.scan(scan -> scan.tableName(table)).items().stream()
              .sorted(Comparator.comparing(item -> item.get("pk").s()))
              .map(StoredValues::itemToJson)
              .toList());
    }
  }

  private void dynamoDbOutbox() throws Exception {
    try (OutboxOnMoto outbox = new OutboxOnMoto();
        StoredBucket bucket = new StoredBucket(release, "large-outbox");
        SqsServer sqs = new SqsServer()) {
      EventPublisher publisher = publisher(false).build();
      outbox.commit(publisher, TableRecorder::publishThoseThatFail);
      outbox.relay(publisher(true).build());
      outbox.commit(publisher, TableRecorder::publishThoseThatWait);
      OrderCreated large =
          ORDER.toBuilder().channel(new OrderCreated.Channel("x".repeat(500_000))).build();
      outbox.commit(
          publisher(false)
              .route(Transport.SQS, new SqsAdapter(sqs.client()).queue(sqs.queue("orders")))
              .adapter(bucket.adapter())
              .build(),
          inside -> inside.publish(OrderCreated.CONTRACT, large, OPTIONS.withEventId("large")));

      release.writeJson(
          "stored/dynamodb-outbox-items.json",
          outbox.items().stream().map(StoredValues::itemToJson).toList());
      bucket.save();
    }
  }

  private void jdbcTables() throws Exception {
    Path scripts = Checkout.ROOT.resolve("runtime/jdbc/target/classes/dev/eventwright/jdbc");
    for (Path script : Checkout.filesIn(scripts)) {
      if (script.toString().endsWith(".sql")) {
        Checkout.copy(script, release.file("stored/jdbc/" + script.getFileName()));
      }
    }

    DataSource h2 = Servers.database("h2");
    EventDatabase database = EventDatabase.builder(h2, "orders").createTables().build();
    EventPublisher publisher = publisher(false).outbox(database.outbox()).build();
    database.inTransaction(connection -> publishThoseThatFail(publisher));
    try (OutboxRelay relay = database.outbox().relay(publisher(true).build())) {
      relay.start();
      // The lanes of an event that waits for another try, a held one and a parked one.
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> rows(h2, "outbox WHERE lane IN (16, 18, 19)").size() == 3);
    }
    database.inTransaction(
        connection -> {
          publishThoseThatWait(publisher);
          publisher.publish(
              OrderCreated.CONTRACT, ORDER, OPTIONS.withEventId("delayed").withDelay(A_CENTURY));
        });
    handle(billing().inbox(database.inbox()).idempotencyRetention(A_CENTURY));
    holdAndRelease(database.idempotencyStore(), A_CENTURY);

    for (String table : List.of("outbox", "inbox", "format")) {
      release.writeJson("stored/jdbc/" + table + ".json", rows(h2, table + " ORDER BY 1"));
    }
  }

  private static void publishThoseThatFail(EventPublisher publisher) {
    publishStatus(publisher, "refused", 1);
    publishStatus(publisher, "behind", 1);
    publishStatus(publisher, "throttled", 2);
  }

  private static void publishThoseThatWait(EventPublisher publisher) {
    publishStatus(publisher, "first", 3);
    publishStatus(publisher, "second", 3);
    Correlation.of("c-1")
        .withTraceHeaders(
            Map.of("traceparent", "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01")::get)
        .run(() -> publisher.publish(OrderCreated.CONTRACT, ORDER, OPTIONS));
  }

  private static EventPublisher.Builder publisher(boolean faulty) {
    return EventPublisher.builder()
        .routeAll(new ListingBroker(faulty))
        .timing(new InMemoryBus(NOW).timing());
  }

  private static PipelineBuilder billing() {
    return ConsumerPipeline.builder("billing.orders")
        .on(OrderCreated.CONTRACT, (order, context) -> {});
  }

  private static void handle(PipelineBuilder consumer) {
    InMemoryBus bus = new InMemoryBus(NOW).subscribe(consumer);
    bus.sendRaw("Order.Created", MessageRecorder.envelope(EventPublisher.builder()));
    bus.drain();
  }

  private static void holdAndRelease(IdempotencyStore store, Duration retention) throws Exception {
    Lease lease = new Lease("run-1", NOW, NOW.plusSeconds(60), NOW.plus(retention));
    store.claim(new Key("50% #1", "Order.Created", "held \"\u00e9\""), lease);
    Key failed = new Key("mail", "Order.Created", "failed");
    store.claim(failed, lease);
    store.release(failed, lease);
  }

  private static List<Map<String, Object>> rows(DataSource database, String from)
      throws SQLException {
    List<Map<String, Object>> rows = new ArrayList<>();
    try (Connection connection = database.getConnection();
        ResultSet row =
            connection.createStatement().executeQuery("SELECT * FROM eventwright_" + from)) {
      while (row.next()) {
        Map<String, Object> values = new TreeMap<>();
        for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
          if (row.getObject(i) != null) {
            String column = row.getMetaData().getColumnName(i).toLowerCase(Locale.ROOT);
            values.put(column, StoredValues.toJson(row.getObject(i)));
          }
        }
        rows.add(values);
      }
    }
    return rows;
  }
}
