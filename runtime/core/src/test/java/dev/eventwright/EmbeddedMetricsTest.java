package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.transport.Delivery.Capabilities;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedMetricsTest extends ConsumerFixture {
  private static final Map<String, String> SHOP =
      Map.of("METRICS_NAMESPACE", "Shop", "SERVICE_NAME", "till");
  private static final PublishOptions OPTIONS = PublishOptions.defaults().withCorrelationId("c");

  @BeforeEach
  void turnMetricsOn() {
    consumer.environment(SHOP);
  }

  @Test
  void writesOneLineForABatchOfOneType() {
    handler = (order, context) -> timing.now = timing.now.plusNanos(1_020_000);
    Message order =
        Message.of(
            "{'eventType':'Order.Created','eventVersion':'1','timestamp':'2020-01-01T00:00:00Z',"
                + "'payload':{'id':'a'},'meta':{'publishedAt':'2026-01-02T03:03:59.750Z'}}");

    assertThat(Printed.by(() -> process(order, order)).out())
        .isEqualTo(
            """
            {"_aws":{"Timestamp":1767323040002,"CloudWatchMetrics":[\
            {"Namespace":"Shop","Dimensions":[["service","operation","eventType"],\
            ["service","operation","eventType","majorVersion"]],\
            "Metrics":[{"Name":"TotalEventsProcessed","Unit":"Count"}]},\
            {"Namespace":"Shop","Dimensions":[["service","operation"]],\
            "Metrics":[{"Name":"HandlerTime","Unit":"Milliseconds"},\
            {"Name":"EventLag","Unit":"Milliseconds"}]}]},\
            "service":"till","operation":"billing","eventType":"Order.Created","majorVersion":"1",\
            "TotalEventsProcessed":2,"HandlerTime":[1.020,1.020],"EventLag":[250,251.020]}
            """);
  }

  @Test
  void countsEachMajorApartAndLetsNoSenderAddOne() {
    consumer.on(Order.CONTRACT_V2, (order, context) -> {});
    Message second = Message.of(Message.envelope("Order.Created", "2.1.0", "{'id':'b'}"));
    Message unknown = Message.of(Message.envelope("Order.Created", "77.0.0", "{}"));

    String lines = Printed.by(() -> process(Message.order("a"), second, second, unknown)).out();

    assertThat(lines)
        .contains("\"majorVersion\":\"1\",\"TotalEventsProcessed\":1")
        .contains("\"majorVersion\":\"2\",\"TotalEventsProcessed\":2")
        .doesNotContain("\"77\"");
  }

  @Test
  void countsEachOutcome() {
    consumer.skip("Order.Viewed");
    handler =
        (order, context) -> {
          switch (order.id()) {
            case "again" -> context.markDuplicate();
            case "fails" -> throw new IOException();
            default -> {}
          }
        };

    assertThat(
            metricsOf(
                () ->
                    process(
                        Message.order("a"),
                        Message.order("again"),
                        Message.order("fails").inGroup("g"),
                        Message.order("held").inGroup("g"),
                        Message.order("fails").onAttempt(9),
                        Message.of("{"),
                        Message.of(Message.envelope("Order.Viewed", "1", "{}")))))
        .containsExactlyInAnyOrder(
            "till billing Order.Created TotalEventsProcessed=1",
            "till billing Order.Created DuplicateEvents=1",
            "till billing Order.Created ProcessingFailures=2",
            "till billing Order.Created ConsumerRetry=1",
            "till billing Order.Created dead_letter ConsumerDeliveryDisposition=1",
            "till billing HandlerTime=4 values",
            "till billing unknown ConsumerRetry=1",
            "till billing unknown ProcessingFailures=1",
            "till billing unknown dead_letter ConsumerDeliveryDisposition=1",
            "till billing unknown discard ConsumerDeliveryDisposition=1");
  }

  @Test
  void aRefusedDeadLetterIsARetryAndNoDisposition() {
    consumer.deadLetterQueue(
        letter -> {
          throw new IOException();
        });

    assertThat(metricsOf(() -> process(Message.of("{"))))
        .containsExactlyInAnyOrder(
            "till billing unknown ProcessingFailures=1",
            "till billing unknown ConsumerRetry=1",
            "till billing unknown DeadLetterFailures=1");
  }

  @Test
  void countsWhatABroadTransportDeliversUnasked() {
    ConsumerPipeline pipeline =
        ConsumerPipeline.builder("a \"b\"")
            .on(Order.SHIPPED, (order, context) -> {})
            .environment(SHOP)
            .build();

    assertThat(metricsOf(() -> pipeline.process(List.of(Received.of("a").on(Capabilities.STREAM)))))
        .containsExactly("till a \"b\" unknown UnroutedEvents=1");
  }

  @Test
  void splitsTimesAtAHundredValuesAndLosesNoCountToConcurrency() {
    ConsumerPipeline pipeline = consumer.batchConcurrency(4).build();

    assertThat(metricsOf(() -> pipeline.process(Collections.nCopies(201, Message.order("a")))))
        .containsExactly(
            "till billing Order.Created TotalEventsProcessed=201",
            "till billing HandlerTime=100 values",
            "till billing HandlerTime=100 values",
            "till billing HandlerTime=1 values");
  }

  @Test
  void whatHandlersPublishJoinsTheBatchAndOtherCallsWriteAtOnce() {
    EventPublisher.Builder builder =
        EventPublisher.builder()
            .environment(SHOP)
            .route(Transport.SQS, new InMemoryBus().destination());
    EventPublisher publisher = builder.build();
    handler =
        (order, context) -> {
          publisher.publish(Order.SHIPPED, order, OPTIONS);
          publisher.tryPublish(Order.SHIPPED, new Order("a", "ann", 0), OPTIONS);
        };
    consumer.batchConcurrency(2);

    assertThat(metricsOf(() -> process(Message.order("a"), Message.order("b"))))
        .filteredOn(metric -> metric.contains("Publish"))
        .containsExactly(
            "till Order.Shipped PublishSuccess=2", "till Order.Shipped PublishFailure=2");
    assertThat(metricsOf(() -> publisher.publish(Order.SHIPPED, Order.of("a"), OPTIONS)))
        .containsExactly("till Order.Shipped PublishSuccess=1");
    EventPublisher silent = builder.embeddedMetrics(false).build();
    assertThat(metricsOf(() -> silent.publish(Order.SHIPPED, Order.of("a"), OPTIONS))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "PATH,                     ,      ",
    "PATH,                     true,  unknown",
    "AWS_LAMBDA_FUNCTION_NAME, ,      x",
    "AWS_LAMBDA_FUNCTION_NAME, false, ",
    "METRICS_NAMESPACE,        ,      unknown"
  })
  void isOnWhereSomethingCollectsItUnlessChosen(String variable, Boolean chosen, String service) {
    consumer.environment(Map.of(variable, "x"));
    if (chosen != null) {
      consumer.embeddedMetrics(chosen);
    }

    assertThat(
            metricsOf(() -> process(Message.order("a"))).stream()
                .map(m -> m.split(" ")[0])
                .findAny()
                .orElse(null))
        .isEqualTo(service);
  }

  /** Reads each line as CloudWatch does: every name that a directive uses must be a member. */
  private static List<String> metricsOf(Runnable work) {
    List<String> metrics = new ArrayList<>();
    for (String line : Printed.by(work).out().lines().toList()) {
      JsonValue root = parse(line);
      for (JsonValue directive : items(member(member(root, "_aws"), "CloudWatchMetrics"))) {
        StringBuilder dimensions = new StringBuilder();
        for (JsonValue key : items(items(member(directive, "Dimensions")).get(0))) {
          dimensions.append(text(member(root, text(key)))).append(' ');
        }
        for (JsonValue metric : items(member(directive, "Metrics"))) {
          String name = text(member(metric, "Name"));
          JsonValue value = member(root, name);
          metrics.add(
              dimensions
                  + name
                  + "="
                  + (value instanceof JsonArray ? items(value).size() + " values" : value));
        }
      }
    }
    return metrics;
  }

  private static JsonValue parse(String line) {
    try (JsonParser parser = new JsonFactory().createParser(line)) {
      parser.nextToken();
      JsonValue value = JsonTrees.read(parser);
      assertThat(parser.nextToken()).isNull();
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonValue member(JsonValue object, String name) {
    assertThat(((JsonObject) object).members()).containsKey(name);
    return ((JsonObject) object).members().get(name);
  }

  private static List<JsonValue> items(JsonValue array) {
    return ((JsonArray) array).items();
  }

  private static String text(JsonValue string) {
    return ((JsonString) string).value();
  }
}
