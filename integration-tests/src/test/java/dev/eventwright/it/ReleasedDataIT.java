package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.events.OrderCreated;
import com.fasterxml.jackson.databind.JsonNode;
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
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/**
 * What users stored with a release opens whole. {@link ReleasedMessagesIT}, {@link
 * ReleasedOutboxIT} and {@link ReleasedInfrastructureIT} check the rest of it.
 */
class ReleasedDataIT {
  private static final Instant WRITTEN = Instant.parse("2026-10-06T12:00:00Z");
  private static final String ORDER = "00000000-0000-0000-0000-000000000001 12.50 EUR";
  private static final String RABBITMQ_ORIGIN = "released.domain.events";
  private static final String RABBITMQ_LETTERS = RABBITMQ_ORIGIN + ".dlq";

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
  @MethodSource(Release.SINCE_0_2)
  void theLockGuardsWhatTheFirstReleaseDidNotRecord(Release release) throws IOException {
    assertThat(checkAfter(release, "parcel-scanned", "envelope: cloudevents", "envelope: compact"))
        .contains("ENVELOPE_CHANGED");
    assertThat(checkAfter(release, "label-printed", "equals: label", "equals: tag"))
        .contains("ENVELOPE_CHANGED", "attribute kind equals label");
    assertThat(checkAfter(release, "parcel-scanned", ", nullable: true", "")).contains("/postage");
    assertThat(checkAfter(release, "parcel-scanned", "uint64", "int64")).contains("/barcode");
    assertThat(checkAfter(release, "parcel-scanned", "{ locker:", "{ box:")).contains("/place");
    assertThat(
            checkAfter(release, "account-closed", "iban: { type: string", "iban: { type: number"))
        .contains("Account.Closed@bank", "/iban");
  }

  private String checkAfter(Release release, String contract, String from, String to)
      throws IOException {
    String name = contract + ".yaml";
    Checkout.copyFolder(release.file("events"), folder);
    Files.writeString(folder.resolve(name), release.read("events/" + name).replace(from, to));
    return Tools.run("eventwright", "check", "--contracts=" + folder).failed();
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aJarOfContractsKeepsEachFormAndName(Release release) {
    Tools.eventwright(
        "generate",
        "--producer=" + release.file("stored/events.jar"),
        "--out=" + folder,
        Release.PACKAGE);

    assertThat(folder.resolve("shop/events/ParcelScanned.java"))
        .content()
        .contains("BigInteger barcode", "sealed interface Place", "HIGH");
    assertThat(folder.resolve("shop/events/ParcelScannedCodec.java"))
        .content()
        .contains("CLOUDEVENTS");
    assertThat(folder.resolve("shop/events/LabelPrintedCodec.java"))
        .content()
        .contains("\"kind\"", "\"label\"");
    assertThat(folder.resolve("shop/events/AccountClosed.java")).exists();
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aJarOfConsumerRecordsSaysWhoIsHurt(Release release) throws IOException {
    Checkout.copyFolder(release.file("init/src/main/events"), folder);
    Path contract = folder.resolve("order-created.yaml");
    Files.writeString(contract, Checkout.read(contract).replace("[orderId, total]", "[orderId]"));
    String classes = "--classes=" + release.file("stored/consumers.jar");

    assertThat(Tools.run("eventwright", "check", "--contracts=" + folder, classes).failed())
        .contains("REQUIRED_CHANGED", "billing.orders");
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
    StoredLetter letter = release.letter("stored/sqs-dead-letter.json");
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

      assertIsAsItCame(release, sqs.receive(origin).get(0));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void anExportFromSqsGoesBackUnlessItWasSent(Release release) throws IOException {
    try (SqsServer sqs = new SqsServer()) {
      String origin = sqs.queue("billing");
      String[] export = {from(release, "sqs-export.jsonl"), "--endpoint-url=" + sqs.endpoint()};

      listAndRedrive(export);
      assertIsAsItCame(release, sqs.receive(origin).get(0));

      Checkout.copy(
          release.file("stored/sqs-export.jsonl.sent"), folder.resolve("sqs-export.jsonl.sent"));
      dlq(export, "redrive");
      assertThat(sqs.receive(origin)).isEmpty();
    }
  }

  private static void assertIsAsItCame(Release release, Message redriven) {
    assertThat(redriven.body()).isEqualTo(release.read("stored/envelope.json").strip());
    assertThat(redriven.messageAttributes()).isEqualTo(Map.of("region", text("north")));
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void anExportOfAStreamsFailureIsListedWithItsItem(Release release) throws IOException {
    String listed =
        Tools.eventwright(
            "dlq",
            "list",
            "--format=json",
            from(release, "s3-export.jsonl"),
            "--contracts=" + release.file("events"),
            "--region=us-east-1",
            "--endpoint-url=" + Servers.motoEndpoint());

    JsonNode group = TemplateFile.JSON.readTree(listed).at("/groups/0");
    assertThat(Stream.of("/eventType", "/cause", "/consumer", "/wouldGo/0/target"))
        .map(pointer -> group.at(pointer).asText())
        .containsExactly(
            "(table/stock)",
            "lambda_destination: RetryAttemptsExhausted",
            "stock",
            "function stock");
  }

  /** Names a copy of an export, since a redrive writes beside it. */
  private String from(Release release, String export) throws IOException {
    Checkout.copy(release.file("stored/" + export), folder.resolve(export));
    return "--from=" + folder.resolve(export);
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void aRabbitMqDeadLetterIsListedAndGoesBackAsItCame(Release release) throws Exception {
    try (Connection connection = Servers.rabbitMq()) {
      Channel channel = withEmptyQueues(connection);
      release.letter("stored/rabbitmq-dead-letter.json").sendTo(channel, RABBITMQ_LETTERS);
      channel.waitForConfirmsOrDie();

      listAndRedrive("--queue=" + RABBITMQ_LETTERS, "--rabbitmq=" + Servers.rabbitMqUri());

      assertIsAsItCame(release, channel.basicGet(RABBITMQ_ORIGIN, true));
    }
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void anExportFromRabbitMqGoesBack(Release release) throws Exception {
    try (Connection connection = Servers.rabbitMq()) {
      Channel channel = withEmptyQueues(connection);

      listAndRedrive(from(release, "rabbitmq-export.jsonl"), "--rabbitmq=" + Servers.rabbitMqUri());

      assertIsAsItCame(release, channel.basicGet(RABBITMQ_ORIGIN, true));
    }
  }

  private static Channel withEmptyQueues(Connection connection) throws IOException {
    Channel channel = connection.createChannel();
    channel.confirmSelect();
    for (String queue : List.of(RABBITMQ_ORIGIN, RABBITMQ_LETTERS)) {
      channel.queueDelete(queue);
      channel.queueDeclare(queue, true, false, false, Map.of());
    }
    return channel;
  }

  private static void assertIsAsItCame(Release release, GetResponse redriven) {
    assertThat(redriven.getBody())
        .asString(UTF_8)
        .isEqualTo(release.read("stored/envelope.json").strip());
    assertThat(redriven.getProps().getHeaders().get("region")).hasToString("north");
  }

  @ParameterizedTest
  @MethodSource(Release.ALL)
  void idempotencyItemsKeepTheirStates(Release release) throws Exception {
    List<Map<String, Object>> items = release.rows("stored/idempotency-items.json");
    try (DynamoDbClient dynamoDb = Servers.dynamoDb()) {
      String table = Servers.newTable(dynamoDb, "pk");
      items.forEach(
          item ->
              dynamoDb.putItem(put -> put.tableName(table).item(StoredValues.itemFromJson(item))));
      IdempotencyStore store = new DynamoDbAdapter(dynamoDb).idempotencyStore(table);

      assertThat(
              deliver(
                  billing().idempotency(Idempotency.STORE).idempotencyStore(store),
                  release.read("stored/envelope.json")))
          .singleElement()
          .satisfies(attempt -> assertThat(attempt.outcome().reason()).hasToString("DUPLICATE"));
      assertKeepsItsClaims(release, store);
    }
  }

  /** Checks the keys that each release's recorder leaves in a store. */
  static void assertKeepsItsClaims(Release release, IdempotencyStore store) throws Exception {
    Lease lease = new Lease("run-2", WRITTEN, WRITTEN.plusSeconds(10), WRITTEN.plusSeconds(3_600));

    assertThat(store.claim(new Key("50% #1", "Order.Created", "held \"\u00e9\""), lease))
        .isEqualTo(Claim.held(Instant.parse("2026-10-06T12:01:00Z")));
    assertThat(store.claim(new Key("mail", "Order.Created", "failed"), lease))
        .isEqualTo(Claim.acquired(2));
    if (!release.isFirst()) {
      assertThat(
              store.claim(new Key("billing.orders", "Order.Created", "tenant:\"t-1\":k-1"), lease))
          .isEqualTo(Claim.completedBy("e-1"));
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

  private static MessageAttributeValue text(String value) {
    return MessageAttributeValue.builder().dataType("String").stringValue(value).build();
  }
}
