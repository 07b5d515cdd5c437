package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventPublisher;
import dev.eventwright.Idempotency;
import dev.eventwright.InMemoryBus;
import dev.eventwright.NonRetryableException;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.RunningConsumer;
import dev.eventwright.Transport;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.lambda.SqsTrigger;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Key;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * Has this build write a release's fixtures. It is no test: only {@code record-release} runs it,
 * through JUnit for the class path's sake.
 */
class ReleaseRecorder {
  private static final Instant NOW = Instant.parse("2026-10-06T12:00:00Z");
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final Release release = new Release(System.getProperty("release.version"));
  private final String envelope = publish(EventPublisher.builder());

  @Test
  void apiAndNames() throws Exception {
    for (Path module : Checkout.modules()) {
      if (module.getParent().endsWith("runtime")) {
        PublicApi.record(
            module.resolve("target/classes"), release.file("api/" + module.getFileName() + ".jar"));
      }
    }
    write("names.txt", String.join("\n", PublicNames.ofThisBuild()));
  }

  @Test
  void lockAndGeneratedCode(@TempDir Path classes) throws IOException {
    String contracts = "--contracts=" + release.file("events");
    Tools.eventwright("lock", contracts);
    Files.createDirectories(release.file("stored"));
    Tools.eventwright("pack", contracts, "--out=" + release.file("stored/events.jar"));
    for (Path file : Checkout.filesIn(release.compileAfresh(classes))) {
      String name = classes.relativize(file).toString();
      if (name.endsWith(".java") || name.startsWith("META-INF")) {
        Checkout.copy(file, release.file("generated/" + name));
      }
    }
  }

  @Test
  void envelopes() throws IOException {
    write("stored/envelope.json", envelope);
    write(
        "stored/compact-envelope.json",
        publish(EventPublisher.builder().compactEnvelope(Transport.SQS)));
  }

  @Test
  void sqsDeadLetter() throws IOException {
    String event =
        """
        {"Records": [{"messageId": "m-1", "receiptHandle": "r", "body": %s,
          "attributes": {"ApproximateReceiveCount": "2"},
          "messageAttributes": {"region": {"dataType": "String", "stringValue": "north"}},
          "eventSource": "aws:sqs", "eventSourceARN": "arn:aws:sqs:elasticmq:000000000000:billing"}]}"""
            .formatted(TemplateFile.JSON.writeValueAsString(envelope));
    try (SqsServer sqs = new SqsServer()) {
      String queue = sqs.queue("letters");
      new SqsTrigger(
              failing()
                  .deadLetterQueue(new SqsAdapter(sqs.client()).deadLetterQueue(queue))
                  .build())
          .handleRequest(
              new ByteArrayInputStream(event.getBytes(UTF_8)),
              OutputStream.nullOutputStream(),
              null);

      Message letter = sqs.receive(queue).get(0);
      Map<String, Object> attributes = new TreeMap<>();
      letter
          .messageAttributes()
          .forEach((name, value) -> attributes.put(name, value.stringValue()));
      writeJson("stored/sqs-dead-letter.json", new StoredLetter(letter.body(), attributes));
    }
  }

  @Test
  void rabbitMqDeadLetter() throws Exception {
    try (RabbitMq rabbit = RabbitMq.builder(Servers.rabbitMqUri()).build();
        RunningConsumer consumer = rabbit.consumer("released", failing()).build();
        Connection connection = Servers.rabbitMq()) {
      consumer.start();
      await().atMost(PATIENCE).until(() -> consumer.health().status().name().equals("UP"));
      Channel channel = connection.createChannel();
      channel.basicPublish(
          "",
          "released.domain.events",
          new AMQP.BasicProperties.Builder().headers(Map.of("region", "north")).build(),
          envelope.getBytes(UTF_8));

      GetResponse letter =
          await()
              .atMost(PATIENCE)
              .until(() -> channel.basicGet("released.domain.events.dlq", true), Objects::nonNull);
      Map<String, Object> headers = new TreeMap<>(letter.getProps().getHeaders());
      headers.replaceAll((name, value) -> value instanceof Number ? value : value.toString());
      writeJson(
          "stored/rabbitmq-dead-letter.json",
          new StoredLetter(new String(letter.getBody(), UTF_8), headers));
    }
  }

  @Test
  void idempotencyItems() throws Exception {
    try (DynamoDbClient dynamoDb = Servers.dynamoDb()) {
      String table = Servers.newTable(dynamoDb, "pk");
      IdempotencyStore store = new DynamoDbAdapter(dynamoDb).idempotencyStore(table);
      InMemoryBus bus = new InMemoryBus(NOW);
      bus.subscribe(
          ConsumerPipeline.builder("billing.orders")
              .on(OrderCreated.CONTRACT, (order, context) -> {})
              .idempotency(Idempotency.STORE)
              .idempotencyStore(store));
      bus.sendRaw("Order.Created", envelope);
      bus.drain();
      Lease lease = new Lease("run-1", NOW, NOW.plusSeconds(60), NOW.plusSeconds(3_600));
      store.claim(new Key("50% #1", "Order.Created", "held \"\u00e9\""), lease);
      Key failed = new Key("mail", "Order.Created", "failed");
      store.claim(failed, lease);
      store.release(failed, lease);

      writeJson(
          "stored/idempotency-items.json",
          dynamoDb.scan(scan -> scan.tableName(table)).items().stream()
              .sorted(Comparator.comparing(item -> item.get("pk").s()))
              .map(ReleaseRecorder::plain)
              .toList());
    }
  }

  private static Map<String, Object> plain(Map<String, AttributeValue> item) {
    Map<String, Object> values = new TreeMap<>();
    item.forEach(
        (name, value) -> values.put(name, value.s() != null ? value.s() : Long.valueOf(value.n())));
    return values;
  }

  private static String publish(EventPublisher.Builder publisher) {
    InMemoryBus bus = new InMemoryBus(NOW);
    publisher
        .routeAll(bus.destination())
        .timing(bus.timing())
        .build()
        .publish(
            OrderCreated.CONTRACT,
            OrderCreated.builder()
                .orderId(new UUID(0, 1))
                .total(Money.builder().amount(new BigDecimal("12.50")).currency("EUR").build())
                .build(),
            PublishOptions.defaults()
                .withEventId("e-1")
                .withIdempotencyKey("k-1")
                .withCorrelationId("c-1")
                .withTenantId("t-1"));
    return bus.published().get(0).body();
  }

  private static PipelineBuilder failing() {
    return ConsumerPipeline.builder("billing.orders")
        .on(
            OrderCreated.CONTRACT,
            (order, context) -> {
              throw new NonRetryableException("The account is closed.");
            });
  }

  private void writeJson(String name, Object value) throws IOException {
    write(name, TemplateFile.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(value));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(release.file(name).getParent());
    Files.writeString(release.file(name), text + "\n");
  }
}
