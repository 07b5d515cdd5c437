package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.events.OrderCreated;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Envelope;
import dev.eventwright.EventContext;
import dev.eventwright.Idempotency;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.Key;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/** What users stored with a release opens whole. */
class ReleasedDataIT {
  private static final Instant WRITTEN = Instant.parse("2026-10-06T12:00:00Z");
  private static final String ORDER = "00000000-0000-0000-0000-000000000001 12.50 EUR";

  private final List<String> orders = new ArrayList<>();
  private final List<EventContext> contexts = new ArrayList<>();
  @TempDir private Path folder;

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void theLockMatchesItsContractsAndStillGuardsThem(Release release) throws IOException {
    Checkout.copyFolder(release.file("events"), folder);
    String contracts = "--contracts=" + folder;

    Tools.eventwright("check", "--frozen", contracts);
    Tools.eventwright("lock", contracts);
    assertThat(Checkout.filesIn(folder).stream().map(Checkout::read))
        .containsExactlyElementsOf(
            Checkout.filesIn(release.file("events")).stream().map(Checkout::read).toList());

    Files.writeString(
        folder.resolve("types/money.yaml"),
        release.read("events/types/money.yaml").replace("[amount, currency]", "[amount]"));
    assertThat(Tools.run("eventwright", "check", contracts).failed())
        .contains("REQUIRED_CHANGED", "/total/currency");
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aJarOfContractsGivesItsEvents(Release release) {
    Tools.eventwright(
        "generate",
        "--producer=" + release.file("stored/events.jar"),
        "--out=" + folder,
        Release.PACKAGE);

    assertThat(Checkout.filesIn(folder).stream().map(file -> file.getFileName().toString()))
        .contains("OrderCreated.java", "OrderCreatedV2.java", "Money.java", "Item.java");
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void bothEnvelopesGiveAllTheirFields(Release release) {
    deliver(billing(), release.read("stored/envelope.json"));
    deliver(billing(), release.read("stored/compact-envelope.json"));

    assertThat(orders).containsExactly(ORDER, ORDER);
    assertThat(contexts.get(0).correlationId()).isEqualTo("c-1");
    assertThat(contexts.get(0).envelope())
        .extracting(
            Envelope::eventId, Envelope::eventVersion, Envelope::idempotencyKey, Envelope::tenantId)
        .containsExactly("e-1", "1.0.0", "k-1", "t-1");
    assertThat(contexts.get(1).envelope().eventVersion()).isEqualTo("1.0");
    assertThat(contexts)
        .allSatisfy(
            context ->
                assertThat(context.envelope())
                    .extracting(Envelope::eventType, Envelope::source, Envelope::timestamp)
                    .containsExactly("Order.Created", "orders", WRITTEN));
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void anSqsDeadLetterIsListedAndGoesBackAsItCame(Release release) throws IOException {
    StoredLetter letter = letter(release, "stored/sqs-dead-letter.json");
    Map<String, MessageAttributeValue> attributes = new HashMap<>();
    letter.attributes().forEach((name, value) -> attributes.put(name, text((String) value)));
    try (SqsServer sqs = new SqsServer()) {
      String origin = sqs.queue("billing");
      String letters = sqs.queue("letters");
      sqs.client()
          .sendMessage(
              message ->
                  message
                      .queueUrl(letters)
                      .messageBody(letter.body())
                      .messageAttributes(attributes));

      listAndRedrive("--queue=letters", "--region=elasticmq", "--endpoint-url=" + sqs.endpoint());

      Message redriven = sqs.receive(origin).get(0);
      assertThat(redriven.body()).isEqualTo(release.read("stored/envelope.json").strip());
      assertThat(redriven.messageAttributes()).isEqualTo(Map.of("region", text("north")));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aRabbitMqDeadLetterIsListedAndGoesBackAsItCame(Release release) throws Exception {
    StoredLetter letter = letter(release, "stored/rabbitmq-dead-letter.json");
    String origin = "released.domain.events";
    String letters = origin + ".dlq";
    try (Connection connection = Servers.rabbitMq()) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      for (String queue : List.of(origin, letters)) {
        channel.queueDelete(queue);
        channel.queueDeclare(queue, true, false, false, Map.of());
      }
      channel.basicPublish(
          "",
          letters,
          new AMQP.BasicProperties.Builder().headers(letter.attributes()).build(),
          letter.body().getBytes(UTF_8));
      channel.waitForConfirmsOrDie();

      listAndRedrive("--queue=" + letters, "--rabbitmq=" + Servers.rabbitMqUri());

      GetResponse redriven = channel.basicGet(origin, true);
      assertThat(redriven.getBody())
          .asString(UTF_8)
          .isEqualTo(release.read("stored/envelope.json").strip());
      assertThat(redriven.getProps().getHeaders().get("region")).hasToString("north");
    }
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void idempotencyItemsKeepTheirStates(Release release) throws Exception {
    List<Map<String, Object>> items =
        TemplateFile.JSON.readValue(
            release.read("stored/idempotency-items.json"), new TypeReference<>() {});
    try (DynamoDbClient dynamoDb = Servers.dynamoDb()) {
      String table = Servers.newTable(dynamoDb, "pk");
      items.forEach(item -> dynamoDb.putItem(put -> put.tableName(table).item(typed(item))));
      IdempotencyStore store = new DynamoDbAdapter(dynamoDb).idempotencyStore(table);
      Lease lease =
          new Lease("run-2", WRITTEN, WRITTEN.plusSeconds(10), WRITTEN.plusSeconds(3_600));

      assertThat(
              deliver(
                  billing().idempotency(Idempotency.STORE).idempotencyStore(store),
                  release.read("stored/envelope.json")))
          .singleElement()
          .satisfies(attempt -> assertThat(attempt.outcome().reason()).hasToString("DUPLICATE"));
      assertThat(store.claim(new Key("50% #1", "Order.Created", "held \"\u00e9\""), lease))
          .isEqualTo(Claim.held(Instant.parse("2026-10-06T12:01:00Z")));
      assertThat(store.claim(new Key("mail", "Order.Created", "failed"), lease))
          .isEqualTo(Claim.acquired(2));
    }
  }

  private static void listAndRedrive(String... queue) throws IOException {
    JsonNode group =
        TemplateFile.JSON
            .readTree(dlq(queue, "list", "--format=json", "--show-errors"))
            .at("/groups/0");

    assertThat(
            Stream.of("/eventType", "/eventVersion", "/cause", "/consumer", "/examples/0/eventId"))
        .map(pointer -> group.at(pointer).asText())
        .containsExactly(
            "Order.Created",
            "1.0.0",
            "non_retryable_error: dev.eventwright.NonRetryableException",
            "billing.orders",
            "e-1");
    assertThat(group.at("/examples/0/error").asText()).contains("The account is closed.");
    assertThat(dlq(queue, "redrive")).contains("Redrove 1 dead letter");
  }

  private static String dlq(String[] queue, String... command) {
    List<String> words = new ArrayList<>(List.of("dlq"));
    words.addAll(List.of(command));
    words.addAll(List.of(queue));
    words.add("--contracts=" + Checkout.EXAMPLE_CONTRACTS);
    return Tools.eventwright(words.toArray(String[]::new));
  }

  private PipelineBuilder billing() {
    return ConsumerPipeline.builder("billing.orders")
        .on(
            OrderCreated.CONTRACT,
            (order, context) -> {
              orders.add(
                  order.orderId() + " " + order.total().amount() + " " + order.total().currency());
              contexts.add(context);
            });
  }

  private static List<InMemoryBus.Attempt> deliver(PipelineBuilder consumer, String body) {
    InMemoryBus bus = new InMemoryBus(WRITTEN).subscribe(consumer);
    bus.sendRaw("Order.Created", body);
    return bus.drain();
  }

  private static StoredLetter letter(Release release, String name) throws IOException {
    return TemplateFile.JSON.readValue(release.read(name), StoredLetter.class);
  }

  private static MessageAttributeValue text(String value) {
    return MessageAttributeValue.builder().dataType("String").stringValue(value).build();
  }

  private static Map<String, AttributeValue> typed(Map<String, Object> item) {
    Map<String, AttributeValue> values = new HashMap<>();
    item.forEach(
        (name, value) ->
            values.put(
                name,
                value instanceof String text
                    ? AttributeValue.fromS(text)
                    : AttributeValue.fromN(value.toString())));
    return values;
  }
}
