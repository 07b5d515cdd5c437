package dev.eventwright.processor;

import static com.google.testing.compile.CompilationSubject.assertThat;
import static dev.eventwright.processor.EventConsumerProcessorTest.HANDLES;
import static dev.eventwright.processor.EventConsumerProcessorTest.assertError;
import static dev.eventwright.processor.EventConsumerProcessorTest.compile;
import static dev.eventwright.processor.EventConsumerProcessorTest.compiler;
import static dev.eventwright.processor.EventConsumerProcessorTest.generated;
import static dev.eventwright.processor.EventConsumerProcessorTest.source;
import static dev.eventwright.processor.EventConsumerProcessorTest.without;

import com.google.testing.compile.Compilation;
import com.google.testing.compile.JavaFileObjects;
import java.io.IOException;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final String UPCASTS =
      "public OrderCreatedV2 upcastOrderCreated(OrderCreated e, EventContext c) { return null; }";

  @Test
  void eachSettingBecomesACallOfTheBuilder() throws IOException {
    Compilation compilation =
        compile(
            "@EventConsumer(operation = \"s\", batchConcurrency = 4, visibilityHeartbeat = true,",
            "backoff = @EventConsumer.Backoff(firstSeconds = 30, longestSeconds = 600),",
            "idempotency = Idempotency.STORE, requireDeadLetterQueue = true)",
            "class Shop implements OrderCreatedHandler { " + HANDLES + " }");

    assertThat(compilation).succeededWithoutWarnings();
    Assertions.assertThat(generated(compilation, "shop.ShopPipeline"))
        .contains(
            "builder.backoff(Duration.ofSeconds(30), Duration.ofSeconds(600));",
            "builder.batchConcurrency(4);",
            "builder.idempotency(Idempotency.STORE);",
            "builder.visibilityHeartbeat();",
            "builder.requireDeadLetterQueue();");
  }

  @Test
  void wiresInTheStoresAdapterWhereItIsOnTheClassPath() throws IOException {
    Compilation compilation =
        compiler()
            .compile(
                JavaFileObjects.forSourceString(
                    "dev.eventwright.dynamodb.DynamoDbAdapter",
                    "package dev.eventwright.dynamodb; public class DynamoDbAdapter"
                        + " implements dev.eventwright.transport.Adapter {}"),
                source(
                    "@EventConsumer(operation = \"s\")",
                    "class Shop implements OrderCreatedHandler { " + HANDLES + " }"));

    Assertions.assertThat(generated(compilation, "shop.ShopPipeline"))
        .contains("builder.adapter(new DynamoDbAdapter());");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          batchConcurrency = 0                              | batchConcurrency must be at least 1.
          visibilityHeartbeat = true, trigger = Trigger.SNS | Only SQS has a visibility timeout, and the trigger is SNS.
          batchConcurrency = 2, trigger = Trigger.SNS       | SNS brings one event at a time, so there is no batch.
          maxAttempts = 4, trigger = Trigger.EVENTBRIDGE    | Lambda tries an event from EVENTBRIDGE at most 3 times.
          """)
  void reportsAWrongSetting(String settings, String message) {
    assertError(
        2,
        message,
        "@EventConsumer(operation = \"s\", " + settings + ")",
        "class Shop implements OrderCreatedHandler { " + HANDLES + " }");
  }

  @ParameterizedTest
  @CsvSource({
    "idempotency = Idempotency.STORE, dynamodb",
    "visibilityHeartbeat = true, sqs",
    "'backoff = @EventConsumer.Backoff(firstSeconds = 1, longestSeconds = 1)', sqs",
    "requireDeadLetterQueue = true, sqs"
  })
  void namesTheAdapterThatASettingNeedsUnlessCodeMaySupplyIt(String setting, String module) {
    String annotation = "@EventConsumer(operation = \"s\", trigger = Trigger.SQS, " + setting + ")";
    String start = "class Shop implements OrderCreatedHandler { " + HANDLES;
    String configure = "void configure(PipelineBuilder builder) {}";

    assertThat(without(module).compile(source(annotation, start, "}")))
        .hadErrorContaining("needs the dependency dev.eventwright:eventwright-" + module);
    assertThat(without(module).compile(source(annotation, start, configure, "}"))).succeeded();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a\\n\\u2028 | ''                   | The operation has a line break
          a          | @OnTable(" ")        | No table has the name in this @OnTable.
          a          | @OnTable(kinds = {}) | This @OnTable takes no kind of change.
          """)
  void reportsANameOrARouteThatCannotWork(String operation, String route, String message) {
    assertError(
        2,
        message,
        "@EventConsumer(operation = \"%s\") class Shop implements OrderCreatedHandler { %s %s }"
            .formatted(operation, route, HANDLES));
  }

  @Test
  void reportsAMajorThatIsBothHandledAndUpcast() {
    assertError(
        3,
        "Shop both handles and upcasts OrderCreated. Implement its handler or its upcaster",
        "@EventConsumer(operation = \"s\")",
        "class Shop implements OrderCreatedHandler, OrderCreatedUpcaster {",
        HANDLES + UPCASTS + "}");
  }

  @Test
  void reportsAnUpcasterThatLeadsToNoHandler() {
    assertError(
        3,
        "Shop upcasts OrderCreated to OrderCreatedV2, and does not handle that. Implement"
            + " OrderCreatedV2Handler.",
        "@EventConsumer(operation = \"s\")",
        "class Shop implements OrderCreatedUpcaster { " + UPCASTS + " }");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @B(firstSeconds = -1, longestSeconds = 5) | firstSeconds must not be negative.
          @B(firstSeconds = 6, longestSeconds = 5)  | longestSeconds is less than firstSeconds. Make it at least 6.
          {@B(firstSeconds = 1, longestSeconds = 5), @B(firstSeconds = 1, longestSeconds = 5)} | A consumer has one backoff.
          """)
  void reportsAWrongBackoff(String backoff, String message) {
    reportsAWrongSetting("backoff = " + backoff.replace("@B", "@EventConsumer.Backoff"), message);
  }
}
