package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.shop.events.OrderCreated;
import com.rabbitmq.client.Connection;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Envelope;
import dev.eventwright.EventContext;
import dev.eventwright.EventContract;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.rabbitmq.RabbitMq;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A message that a release left in a queue, in any of its forms, reaches its handler whole. */
class ReleasedMessagesIT {
  private static final Instant WRITTEN = Instant.parse("2026-10-06T12:00:00Z");
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final List<String> payloads = new CopyOnWriteArrayList<>();
  private final List<EventContext> contexts = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aCloudEventAndABarePayloadGiveAllTheirFields(Release release) throws Exception {
    deliver(depot(release), "Parcel.Scanned", body(release, "stored/cloud-event.json"));
    deliver(depot(release), "Label.Printed", release.letter("stored/bare-message.json"));

    assertThat(payloads)
        .containsExactly("{\"parcel\":\"p-1\",\"recipient\":\"buyer\"}", "{\"text\":\"fragile\"}");
    assertThat(contexts)
        .extracting(
            context -> context.envelope().eventVersion() + " " + context.envelope().source())
        .containsOnly("1.0.0 depot");
    assertEachHasItsEnvelope();
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void eachPointerLeadsToItsObject(Release release) throws Exception {
    try (StoredBucket bucket = new StoredBucket(release, "large-events")) {
      bucket.load();
      PipelineBuilder consumer = depot(release).adapter(bucket.adapter());

      deliver(consumer, "Label.Printed", release.letter("stored/sqs-pointer.json"));
      deliver(consumer, "Parcel.Scanned", body(release, "stored/cloud-event-pointer.json"));
      deliver(consumer, "Order.Created", body(release, "stored/envelope-pointer.json"));
    }

    assertThat(payloads)
        .map(payload -> payload.replace("x".repeat(1_100_000), "LARGE"))
        .containsExactly(
            "{\"text\":\"LARGE\"}",
            "{\"parcel\":\"LARGE\",\"recipient\":\"buyer\"}",
            "{\"reference\":\"r-1\",\"note\":\"LARGE\"}");
    assertEachHasItsEnvelope();
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aRedrivenBarePayloadKeepsItsFirstId(Release release) throws Exception {
    deliver(depot(release), "File.Uploaded", release.letter("stored/redriven-message.json"));
    deliver(depot(release), "File.Uploaded", release.letter("stored/redriven-full-message.json"));

    String upload = "{\"action\":\"created:put\",\"link\":\"a.png\"}";
    assertThat(payloads).containsExactly(upload, upload);
    assertThat(contexts).extracting(context -> context.envelope().eventId()).containsOnly("m-1");
  }

  @ParameterizedTest
  @MethodSource(Release.SINCE_0_2)
  void aRabbitMqRetryKeepsItsCountOfAttempts(Release release) throws Exception {
    String service = "resumed-" + UUID.randomUUID();
    PipelineBuilder pipeline = noting(ConsumerPipeline.builder("billing"), OrderCreated.CONTRACT);
    try (RabbitMq rabbit = RabbitMq.builder(Servers.rabbitMqUri()).build();
        RunningConsumer consumer = rabbit.consumer(service, pipeline).exchange(service).build();
        Connection connection = Servers.rabbitMq()) {
      consumer.start();
      await().atMost(PATIENCE).until(() -> consumer.health().status().name().equals("UP"));

      release
          .letter("stored/rabbitmq-retry.json")
          .sendTo(connection.createChannel(), service + "." + service);
      await().atMost(PATIENCE).until(() -> !contexts.isEmpty());
    }

    assertThat(contexts).extracting(EventContext::attempt).containsExactly(2);
    assertEachHasItsEnvelope();
  }

  private void assertEachHasItsEnvelope() {
    assertThat(contexts).extracting(EventContext::correlationId).containsOnly("c-1");
    for (EventContext context : contexts) {
      assertThat(context.envelope())
          .extracting(
              Envelope::eventId, Envelope::idempotencyKey, Envelope::tenantId, Envelope::timestamp)
          .containsExactly("e-1", "k-1", "t-1", WRITTEN);
    }
  }

  private PipelineBuilder depot(Release release) throws Exception {
    PipelineBuilder consumer = ConsumerPipeline.builder("depot.parcels");
    for (String name : List.of("ParcelScanned", "LabelPrinted", "FileUploaded", "OrderCreatedV2")) {
      noting(consumer, release.contracts().get(name));
    }
    return consumer;
  }

  private <T> PipelineBuilder noting(PipelineBuilder consumer, EventContract<T> contract) {
    return consumer.on(
        contract,
        (event, context) -> {
          payloads.add(new String(contract.toJson(event), UTF_8));
          contexts.add(context);
        });
  }

  private static StoredLetter body(Release release, String name) {
    return new StoredLetter(release.read(name), Map.of());
  }

  private static void deliver(PipelineBuilder consumer, String eventType, StoredLetter message) {
    InMemoryBus bus = new InMemoryBus(WRITTEN).subscribe(consumer);
    bus.sendRaw(eventType, message.body(), message.textAttributes());
    bus.drain();
  }
}
