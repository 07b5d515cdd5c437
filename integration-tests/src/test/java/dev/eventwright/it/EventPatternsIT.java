package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dashjoin.jsonata.Jsonata;
import com.example.shop.events.OrderStatusChanged;
import com.example.shop.events.PaymentReceived;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishOptions;
import dev.eventwright.eventbridge.EnhancedBusClient;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.transport.Destination;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequest;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResponse;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResultEntry;
import software.amazon.event.ruler.Ruler;

/** The templates' patterns against what our publishers send, under EventBridge's own matcher. */
class EventPatternsIT {
  private static final String ORDER = "3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80";

  private Sent payment;
  private Sent statusChange;

  private record Sent(String source, String type, String detail) {
    /** The event as a rule sees it, and as a subscriber has it under {@code Data}. */
    ObjectNode event() throws IOException {
      ObjectNode event = TemplateFile.JSON.createObjectNode();
      event.put("version", "0").put("source", source).put("detail-type", type);
      return event.set("detail", TemplateFile.JSON.readTree(detail));
    }

    ObjectNode systemMetadata() {
      ObjectNode metadata = TemplateFile.JSON.createObjectNode().put("aws:DeliveryType", "LIVE");
      return metadata.put("aws:Source", source).put("aws:DetailType", type);
    }
  }

  private final class ClassicBus implements EventBridgeClient {
    @Override
    public PutEventsResponse putEvents(PutEventsRequest request) {
      request
          .entries()
          .forEach(it -> payment = new Sent(it.source(), it.detailType(), it.detail()));
      return PutEventsResponse.builder()
          .entries(PutEventsResultEntry.builder().eventId("1").build())
          .build();
    }

    @Override
    public String serviceName() {
      return "events";
    }

    @Override
    public void close() {}
  }

  @BeforeEach
  void publish() {
    EnhancedBusClient enhanced =
        (bus, entries) -> {
          entries.forEach(it -> statusChange = new Sent(it.source(), it.detailType(), it.detail()));
          return List.of(new EnhancedBusClient.Result("PUBLISHED", null));
        };
    publish(
        PaymentReceived.CONTRACT,
        "\"amount\": {\"amount\": 1, \"currency\": \"EUR\"}",
        new EventBridgeAdapter(new ClassicBus()).uncheckedBus("shop"));
    publish(
        OrderStatusChanged.CONTRACT,
        "\"version\": 2, \"status\": \"paid\"",
        new EventBridgeAdapter(enhanced)
            .bus("arn:aws:events:us-east-1:123456789012:event-busv2/shop/" + "a".repeat(25)));
  }

  private static <T> void publish(EventContract<T> contract, String members, Destination bus) {
    T event =
        contract.fromJson("{\"orderId\": \"%s\", %s}".formatted(ORDER, members).getBytes(UTF_8));
    EventPublisher.builder()
        .newCorrelationIdWhenMissing()
        .route(contract, bus)
        .build()
        .publish(contract, event, PublishOptions.defaults());
  }

  @Test
  void eachEventMatchesItsOwnRulesAndSubscribers() throws Exception {
    assertThat(matches(TemplateFile.EXAMPLE, payment))
        .containsExactly("ShippingPaymentsFromPaymentsRule");
    assertThat(matches(TemplateFile.EXAMPLE, statusChange))
        .containsExactly("AnalyticsSubscriber", "LedgerOrdersSubscriber");
  }

  @Test
  void anotherSourceOrTypeMatchesNone() throws Exception {
    for (Sent sent : List.of(payment, statusChange)) {
      assertThat(matches(TemplateFile.EXAMPLE, new Sent("other", sent.type(), sent.detail())))
          .isEmpty();
      assertThat(matches(TemplateFile.EXAMPLE, new Sent(sent.source(), "Other", sent.detail())))
          .isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "belts, Parcel.Moved, true",
    "scanners, Parcel.Scanned, true",
    "belts, Parcel.Scanned, false",
    "scanners, Parcel.Moved, false"
  })
  void aFilterOverTwoSourcesKeepsEachToItsTypes(String source, String type, boolean taken)
      throws Exception {
    List<String> matches = matches(TemplateFile.warehouse(), new Sent(source, type, "{}"));

    assertThat(matches.contains("TrackingSubscriber")).isEqualTo(taken);
  }

  @Test
  void theExamplesTransformFindsItsFields() throws IOException {
    String expression =
        TemplateFile.EXAMPLE
            .resources(".*")
            .get("AnalyticsSubscriber")
            .at("/Properties/Transformer/JsonataConfiguration/Expression")
            .asText();
    Jsonata transform = Jsonata.jsonata(expression.replaceAll("^\\{%|%}$", ""));
    Map<String, JsonNode> event =
        Map.of("Data", statusChange.event(), "SystemMetadata", statusChange.systemMetadata());
    transform.assign("events", TemplateFile.JSON.convertValue(event, Object.class));

    assertThat(transform.evaluate(Map.of()))
        .isEqualTo(Map.of("orderId", ORDER, "status", "paid", "replay", false));
  }

  private static List<String> matches(TemplateFile template, Sent sent) throws Exception {
    List<String> ids = new ArrayList<>();
    for (var rule : template.resources("AWS::Events::Rule").entrySet()) {
      JsonNode pattern = rule.getValue().at("/Properties/EventPattern");
      if (pattern.isObject() && Ruler.matchesRule(sent.event().toString(), pattern.toString())) {
        ids.add(rule.getKey());
      }
    }
    for (var subscriber : template.resources("AWS::EventsV2::Subscriber").entrySet()) {
      JsonNode filter = subscriber.getValue().at("/Properties/FilterConfiguration/Filters/0");
      assertThat(filter.get("Scope").asText()).isEqualTo("SYSTEM_METADATA");
      if (Ruler.matchesRule(sent.systemMetadata().toString(), filter.get("Pattern").asText())) {
        ids.add(subscriber.getKey());
      }
    }
    return ids;
  }
}
