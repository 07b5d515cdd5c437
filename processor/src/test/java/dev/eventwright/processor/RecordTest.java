package dev.eventwright.processor;

import static dev.eventwright.processor.EventConsumerProcessorTest.HANDLES;
import static dev.eventwright.processor.EventConsumerProcessorTest.compile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import javax.tools.StandardLocation;
import org.junit.jupiter.api.Test;

class RecordTest {
  private static final String ORDER_CREATED =
      "{\"eventType\":\"Order.Created\",\"source\":\"\",\"major\":1,\"transport\":\"SQS\"}";

  private static Map<String, JsonValue> recordOf(String... lines) throws IOException {
    try (InputStream in =
        compile(lines)
            .generatedFile(
                StandardLocation.CLASS_OUTPUT, "META-INF/eventwright-consumers/shop.Shop.json")
            .orElseThrow()
            .openInputStream()) {
      return ((JsonObject) JsonValue.parse(new String(in.readAllBytes(), UTF_8))).members();
    }
  }

  @Test
  void recordsTheTriggerTheSettingsAndTheEvents() throws IOException {
    Map<String, JsonValue> record =
        recordOf(
            "@EventConsumer(operation = \"sh\\\"op \\u00e9\", trigger = Trigger.SQS,",
            "maxAttempts = 7, idempotency = Idempotency.STORE)",
            "class Shop implements OrderCreatedV2Handler, OrderCreatedUpcaster {",
            "public void onOrderCreatedV2(OrderCreatedV2 e, EventContext c) {}",
            "public OrderCreatedV2 upcastOrderCreated(OrderCreated e, EventContext c) {",
            "return null; } }");

    assertThat(new JsonObject(record))
        .isEqualTo(
            JsonValue.parse(
                """
                {"format":1,"operation":"sh\\"op \\u00e9","class":"shop.Shop",
                 "pipeline":"shop.ShopPipeline","trigger":"SQS","handler":"shop.ShopLambda",
                 "adapters":["SqsAdapter","DynamoDbAdapter"],
                 "maxAttempts":7,"batchConcurrency":1,"idempotency":"STORE",
                 "visibilityHeartbeat":false,"requireDeadLetterQueue":false,
                 "handles":[{"eventType":"Order.Created","source":"orders","major":2,"transport":"SQS"}],
                 "upcasts":[{"eventType":"Order.Created","source":"","major":1,"transport":"SQS"}],
                 "publishes":[],"tables":[]}"""));
  }

  @Test
  void findsAPublisherBehindOtherFields() throws IOException {
    Map<String, JsonValue> record =
        recordOf(
            "@EventConsumer(operation = \"s\")",
            "class Shop extends Base implements OrderCreatedHandler { " + HANDLES + " }",
            "class Base { private Outbox outbox; int count; }",
            "class Outbox { Shop shop; java.util.function.Supplier<Sender> one;",
            "Sender another; }",
            "class Sender extends dev.eventwright.spi.ContractPublisher<OrderCreated> {",
            "Sender() { super(null, OrderCreated.CONTRACT); } }");

    assertThat(record.get("publishes")).hasToString("[" + ORDER_CREATED + "]");
    assertThat(record).doesNotContainKeys("trigger", "handler");
  }

  @Test
  void namesNoHandlerThatLambdaCouldNotStart() throws IOException {
    Map<String, JsonValue> record =
        recordOf(
            "@EventConsumer(operation = \"s\", trigger = Trigger.SQS)",
            "class Shop implements OrderCreatedHandler { Shop(int size) {} " + HANDLES + " }");

    assertThat(record).containsKey("trigger").doesNotContainKey("handler");
  }

  @Test
  void recordsTableRoutes() throws IOException {
    Map<String, JsonValue> record =
        recordOf(
            "@EventConsumer(operation = \"s\", trigger = Trigger.DYNAMODB_STREAM)",
            "class Shop implements OrderCreatedHandler {",
            "@OnTable(value = \"orders-*\", kinds = ItemChange.Kind.INSERT) " + HANDLES + " }");

    assertThat(record.get("tables"))
        .hasToString(
            "[{\"table\":\"orders-*\",\"kinds\":[\"INSERT\"],\"eventType\":\"Order.Created\"}]");
  }
}
