package dev.eventwright.it;

import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PublishOptions;
import dev.eventwright.Transport;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.sqs.SqsAdapter;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeServiceClientConfiguration;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequest;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResponse;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResultEntry;

/** Records an event in each form that a publisher sends. */
record MessageRecorder(Release release) {
  static final Instant NOW = Instant.parse("2026-10-06T12:00:00Z");
  static final OrderCreated ORDER =
      OrderCreated.builder()
          .orderId(new UUID(0, 1))
          .total(Money.builder().amount(new BigDecimal("12.50")).currency("EUR").build())
          .build();
  static final PublishOptions OPTIONS =
      PublishOptions.defaults()
          .withEventId("e-1")
          .withIdempotencyKey("k-1")
          .withCorrelationId("c-1")
          .withTenantId("t-1");

  static String envelope(EventPublisher.Builder publisher) {
    InMemoryBus bus = new InMemoryBus(NOW);
    publisher
        .routeAll(bus.destination())
        .timing(bus.timing())
        .build()
        .publish(OrderCreated.CONTRACT, ORDER, OPTIONS);
    return bus.published().get(0).body();
  }

  void record() throws Exception {
    release.write("stored/envelope.json", envelope(EventPublisher.builder()));
    release.write(
        "stored/compact-envelope.json",
        envelope(EventPublisher.builder().compactEnvelope(Transport.SQS)));

    List<String> details = new ArrayList<>();
    try (SqsServer sqs = new SqsServer();
        StoredBucket bucket = new StoredBucket(release, "large-events")) {
      String queue = sqs.queue("events");
      EventPublisher publisher =
          EventPublisher.builder()
              .route(Transport.SQS, new SqsAdapter(sqs.client()).queue(queue))
              .route(Transport.EVENTBRIDGE, new EventBridgeAdapter(new Bus(details)).bus("default"))
              .adapter(bucket.adapter())
              .timing(new InMemoryBus(NOW).timing())
              .build();
      GeneratedContracts contracts = release.contracts();
      String large = "x".repeat(1_100_000);

      contracts.publish(publisher, "LabelPrinted", "{\"text\":\"fragile\"}", OPTIONS);
      release.writeJson("stored/bare-message.json", StoredLetter.of(sqs.receive(queue).get(0)));
      contracts.publish(publisher, "LabelPrinted", "{\"text\":\"" + large + "\"}", OPTIONS);
      release.writeJson("stored/sqs-pointer.json", StoredLetter.of(sqs.receive(queue).get(0)));

      String scan = "{\"parcel\":\"%s\",\"recipient\":\"buyer\"}";
      contracts.publish(publisher, "ParcelScanned", scan.formatted("p-1"), OPTIONS);
      contracts.publish(publisher, "ParcelScanned", scan.formatted(large), OPTIONS);
      contracts.publish(
          publisher,
          "OrderCreatedV2",
          "{\"reference\":\"r-1\",\"note\":\"" + large + "\"}",
          OPTIONS);
      release.write("stored/cloud-event.json", details.get(0));
      release.write("stored/cloud-event-pointer.json", details.get(1));
      release.write("stored/envelope-pointer.json", details.get(2));
      bucket.save();
    }
  }

  /** Keeps the detail of each entry, which moto would show only through a rule. */
  private record Bus(List<String> details) implements EventBridgeClient {
    @Override
    public PutEventsResponse putEvents(PutEventsRequest request) {
      details.add(request.entries().get(0).detail());
      return PutEventsResponse.builder()
          .failedEntryCount(0)
          .entries(PutEventsResultEntry.builder().eventId("b-1").build())
          .build();
    }

    @Override
    public EventBridgeServiceClientConfiguration serviceClientConfiguration() {
      return EventBridgeServiceClientConfiguration.builder().build();
    }

    @Override
    public String serviceName() {
      return SERVICE_NAME;
    }

    @Override
    public void close() {}
  }
}
