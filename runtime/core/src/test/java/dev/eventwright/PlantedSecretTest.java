package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.slf4j.MDC;

/** Takes a secret down every path on which something is said, with code that quotes it freely. */
class PlantedSecretTest {
  private static final String SECRET = "s3cret";
  private static final Map<String, String> METRICS = Map.of("METRICS_NAMESPACE", "Shop");
  private static final EventContract<Order> KEYED =
      new Order.Codec("Order.Created", "2.0.0") {
        @Override
        public String idempotencyKey(Order order) {
          return order.id();
        }
      };

  private final List<String> said = new ArrayList<>();
  private final Set<Reason> reasons = EnumSet.noneOf(Reason.class);
  private final FaultyStore store = new FaultyStore();
  private boolean refusesDeadLetters;
  private int sent;

  private final PipelineBuilder consumer =
      ConsumerPipeline.builder("billing")
          .environment(METRICS)
          .timing(new FakeTiming())
          .on(KEYED, this::handle)
          .upcast(Order.CONTRACT, KEYED, (order, context) -> new Order(order.id(), SECRET, 0))
          .idempotencyStore(store)
          .immediateRetries(1)
          .maxAttempts(3)
          .discardOn(ArithmeticException.class)
          .discardOn(IOException.class, e -> Integer.parseInt(e.getMessage()) > 0)
          .deadLetterQueue(this::keep)
          .hooks(
              new EventHooks() {
                @Override
                public void onDelivery(DeliveryReport report) {
                  reasons.add(report.outcome().reason());
                  said.add(report + " " + report.envelope() + " " + MDC.getCopyOfContextMap());
                  throw new IllegalStateException(report.delivery().body());
                }
              });

  @Test
  void appearsInNoLogMetricOrTextOfAConsumer() {
    Printed printed = Printed.by(this::failInEveryWay);

    assertThat(reasons)
        .containsExactlyInAnyOrderElementsOf(
            EnumSet.complementOf(
                EnumSet.of(Reason.OUT_OF_TIME, Reason.INTERRUPTED, Reason.CRASHED)));
    assertThat(printed.err())
        .contains("Caused by: java.lang.NumberFormatException", "Suppressed: ", "did not take")
        .doesNotContain(SECRET);
    assertThat(printed.out()).contains("ProcessingFailures").doesNotContain(SECRET);
    assertThat(String.join("\n", said)).contains("eventwright.error").doesNotContain(SECRET);
  }

  @Test
  void appearsOnceTheUserAsksForMessages() {
    consumer.showExceptionMessages();

    Printed printed = Printed.by(this::failInEveryWay);

    assertThat(printed.err()).contains("For input string: \"s3cret");
    assertThat(String.join("\n", said)).contains(SECRET);
  }

  @Test
  void appearsInNoLogMetricOrExceptionOfAPublisher() {
    EventPublisher publisher =
        EventPublisher.builder()
            .environment(METRICS)
            .route(KEYED, new InMemoryBus().destination())
            .newCorrelationIdWhenMissing()
            .build();

    Printed printed =
        Printed.by(
            () -> {
              for (EventContract<Order> contract : List.of(KEYED, Order.SHIPPED)) {
                publisher
                    .tryPublish(contract, new Order(SECRET, SECRET, 0), PublishOptions.defaults())
                    .failure()
                    .printStackTrace();
              }
            });

    assertThat(printed.err()).contains("/quantity", "no destination").doesNotContain(SECRET);
    assertThat(printed.out()).contains("PublishFailure").doesNotContain(SECRET);
  }

  private void failInEveryWay() {
    ConsumerPipeline pipeline = consumer.build();
    for (String failing : List.of("none", "claim", "complete", "release", "deadLetters")) {
      store.failing.clear();
      store.failing.add(failing);
      refusesDeadLetters = failing.equals("deadLetters");
      List<Message> batch = new ArrayList<>();
      for (String act : List.of("succeed", "parse", "refuse", "discard")) {
        Message message = order("2", "{'id':'s3cret" + sent++ + "','customer':'" + act + "'}");
        batch.addAll(List.of(message, message.onAttempt(3)));
      }
      batch.add(order("2", "{'id':'s3cret','customer':'parse'}").inGroup(SECRET));
      batch.add(order("2", "{'id':'s3cret'}").inGroup(SECRET));
      batch.add(order("2", "{'id':'a','quantity':'s3cret'}"));
      batch.add(order("2", "{'id':s3cret}"));
      batch.add(order("1", "{'id':'s3cret'}"));
      batch.add(order("9", "{'id':'s3cret'}"));
      batch.add(Message.of(Message.envelope("Other", "1", "{'id':'s3cret'}")));
      batch.add(Message.of(SECRET));
      said.add(pipeline.process(batch).toString());
    }
    said.add(store.keys.toString());
  }

  private void handle(Order order, EventContext context) throws IOException {
    said.add(context.toString());
    try {
      Integer.parseInt(order.id());
    } catch (NumberFormatException cause) {
      IOException failure = new IOException(order.toString(), cause);
      failure.addSuppressed(new IllegalStateException(order.id()));
      switch (order.customer()) {
        case "parse" -> throw failure;
        case "refuse" -> throw new NonRetryableException("The id is no number", cause);
        case "discard" -> throw new ArithmeticException(order.id());
        default -> {}
      }
    }
  }

  private void keep(DeadLetter letter) throws IOException {
    said.add(letter + " " + letter.attributes());
    if (refusesDeadLetters) {
      throw new IOException(letter.delivery().body());
    }
  }

  private static Message order(String version, String payload) {
    return Message.of(Message.envelope("Order.Created", version, payload));
  }
}
