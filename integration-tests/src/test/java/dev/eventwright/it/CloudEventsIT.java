package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Correlation;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.RunningConsumer;
import dev.eventwright.rabbitmq.RabbitMq;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.Destination;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Generated code exchanges events with npm's {@code cloudevents} package, through real brokers. */
class CloudEventsIT {
  private static final Path FILES = Path.of("src/test/resources/cloudevents").toAbsolutePath();
  private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
  private static final String AS_NODE_READ_IT =
      "application/cloudevents+json e-1 /depots/north Parcel.Scanned 1.1.0 flow-1 %s Zoë 😀\n"
          .formatted(PARENT);
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static EventContract<Object> contract;

  private final List<String> seen = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void generate() throws Exception {
    assumeTrue(
        System.getenv("EVENTWRIGHT_TEST_CLOUDEVENTS") != null,
        "It needs npm's cloudevents: run it with .ci/with-servers.");
    contract = GeneratedContracts.of(FILES.resolve("events")).get("ParcelScanned");
  }

  @Test
  void structuredEventsGoBothWaysOverSqs() throws Exception {
    try (SqsServer server = new SqsServer()) {
      SqsAdapter sqs = new SqsAdapter(server.client());
      String theirs = server.queue("theirs");
      String ours = server.queue("ours");
      publishTo(sqs.queue(theirs));

      assertThat(node("sqs", server.endpoint(), theirs, ours)).isEqualTo(AS_NODE_READ_IT);

      try (RunningConsumer consumer =
          sqs.consumer(ours, recording().deadLetterQueue(sqs.deadLetterQueue(server.queue("dlq"))))
              .waitTime(Duration.ofSeconds(1))
              .build()) {
        consumer.start();
        awaitAnswers("structured");
      }
    }
  }

  @Test
  void structuredEventsGoBothWaysOverRabbitMqAndBinaryOnesComeIn() throws Exception {
    String theirs = "theirs-" + UUID.randomUUID();
    String ours = "ours-" + UUID.randomUUID();
    try (Connection connection = Servers.rabbitMq();
        RabbitMq rabbit = RabbitMq.builder(Servers.rabbitMqUri()).build();
        RunningConsumer consumer = rabbit.consumer("depot", recording()).exchange(ours).build()) {
      Channel channel = connection.createChannel();
      channel.exchangeDeclare(theirs, "topic", true);
      channel.queueDeclare(theirs, true, false, false, Map.of());
      channel.queueBind(theirs, theirs, "Parcel.Scanned");
      publishTo(rabbit.exchange(theirs));
      consumer.start();
      await().atMost(PATIENCE).until(() -> consumer.health().status() == RunningConsumer.Status.UP);

      assertThat(node("rabbitmq", Servers.rabbitMqUri(), theirs, ours)).isEqualTo(AS_NODE_READ_IT);

      awaitAnswers("structured", "ce-", "cloudEvents_", "cloudEvents:");
    }
  }

  private static void publishTo(Destination destination) {
    EventPublisher publisher =
        EventPublisher.builder().environment(Map.of()).routeAll(destination).build();
    Object parcel = contract.fromJson("{\"label\":\"Zoë 😀\"}".getBytes(UTF_8));
    Correlation.of("flow-1")
        .withTraceHeaders(Map.of("traceparent", PARENT)::get)
        .run(
            () ->
                publisher.publish(contract, parcel, PublishOptions.defaults().withEventId("e-1")));
  }

  private PipelineBuilder recording() {
    return ConsumerPipeline.builder("depot")
        .environment(Map.of())
        .on(
            contract,
            (parcel, context) ->
                seen.add(
                    String.join(
                        " ",
                        context.envelope().source(),
                        context.envelope().eventId(),
                        context.correlationId(),
                        Correlation.current().orElseThrow().traceHeaders().get("traceparent"),
                        new String(contract.toJson(parcel), UTF_8))));
  }

  private void awaitAnswers(String... modes) {
    List<String> expected = new ArrayList<>();
    for (String mode : modes) {
      expected.add("/node %1$s flow-1 %2$s {\"label\":\"%1$s Zoë 😀\"}".formatted(mode, PARENT));
    }
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(expected));
  }

  private static String node(String... arguments) throws Exception {
    List<String> words = new ArrayList<>(List.of("node", "--no-warnings", "peer.cjs"));
    words.addAll(List.of(arguments));
    return Command.run(FILES, Map.of(), words).passed();
  }
}
