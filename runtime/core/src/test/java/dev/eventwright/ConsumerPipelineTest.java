package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.DeadLetterQueue;
import dev.eventwright.transport.Delivery.Capabilities;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConsumerPipelineTest extends ConsumerFixture {
  @Test
  void givesTheHandlerTheEventAndItsContext() {
    Message message = Message.order("a").onAttempt(2);

    List<Outcome> outcomes = consumer.build().process(List.of(message), Duration.ofSeconds(30));

    assertThat(describe(outcomes)).containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(seen).containsExactly(new Order("a", "ann", 1));
    EventContext context = contexts.get(0);
    assertThat(context.attempt()).isEqualTo(2);
    assertThat(context.deadline()).contains(Instant.parse("2026-01-02T03:04:30Z"));
    assertThat(context.rawMessage()).isEqualTo(message.body());
    assertThat(context.itemChange()).isEmpty();
  }

  @Test
  void acknowledgesADuplicateUnlessTheHandlerThenFails() {
    handler =
        (order, context) -> {
          context.markDuplicate();
          if (order.id().equals("b")) {
            throw new IOException("down");
          }
        };

    assertThat(process(Message.order("a"), Message.order("b")))
        .containsExactly("ACKNOWLEDGE DUPLICATE", "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
  }

  @Test
  void routesEachMajorToItsOwnHandler() {
    List<Order> second = new ArrayList<>();
    consumer.on(Order.CONTRACT_V2, (order, context) -> second.add(order));

    process(version("1.0.0", "a"), version("2.7.1", "b"), version("1.10", "c"), version("1", "d"));

    assertThat(seenIds()).containsExactly("a", "c", "d");
    assertThat(second).containsExactly(Order.of("b"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.0.0", "0.9.0", "11.0.0", "v1", ".1", "4294967297.0.0"})
  void deadLettersAVersionItCannotRead(String version) {
    consumer.skipUnknownTypes();

    assertThat(process(version(version, "a"))).containsExactly("DEAD_LETTER UNKNOWN_VERSION");
    assertThat(deadLetters.get(0).error())
        .isEqualTo("No handler for Order.Created version " + version);
  }

  @Test
  void keepsAnUnknownTypeUnlessItIsSkipped() {
    Message paid = Message.of(Message.envelope("Order.Paid", "1.0.0", "{}"));
    Message lost = Message.of(Message.envelope("Order.Lost", "1.0.0", "{}"));

    consumer.skip("Order.Paid");
    assertThat(process(paid, lost))
        .containsExactly("DISCARD DISCARD_RULE", "DEAD_LETTER UNKNOWN_TYPE");
    consumer.skipUnknownTypes();
    assertThat(process(lost)).containsExactly("DISCARD UNKNOWN_TYPE");
  }

  @Test
  void anInvalidMessageFailsAloneAndIsStoredUnchanged() {
    Message invalid =
        Message.of(Message.envelope("Order.Created", "1.0.0", "{'id':'x','quantity':'many'}"))
            .with(Map.of("team", "a\"b", "region", "eu"));

    assertThat(process(Message.order("a"), invalid, Message.order("b")))
        .containsExactly("ACKNOWLEDGE HANDLED", "DEAD_LETTER INVALID", "ACKNOWLEDGE HANDLED");
    assertThat(seenIds()).containsExactly("a", "b");
    assertThat(deadLetters.get(0).delivery().body()).isEqualTo(invalid.body());
    assertThat(deadLetters.get(0).attributes())
        .containsExactly(
            entry("eventwright.reason", "invalid"),
            entry("eventwright.consumer", "billing"),
            entry("eventwright.attempt", "1"),
            entry("eventwright.origin", "orders-queue"),
            entry("eventwright.messageId", "m-1"),
            entry("correlationId", "c-1"),
            entry("eventType", "Order.Created"),
            entry("eventVersion", "1.0.0"),
            entry(
                "eventwright.error", "Invalid Order.Created: /quantity must be an integer (type)"),
            entry("eventwright.attributes", "{\"region\":\"eu\",\"team\":\"a\\\"b\"}"));
  }

  @Test
  void deadLettersOnTheLastAttempt() {
    handlerThrows(new IOException("down\nagain"));
    consumer.showExceptionMessages();

    assertThat(process(Message.order("a").onAttempt(4)))
        .containsExactly("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
    assertThat(process(Message.order("a").onAttempt(5)))
        .containsExactly("DEAD_LETTER RETRYABLE_ERROR");
    assertThat(deadLetters.get(0).error()).isEqualTo("java.io.IOException: down again");
  }

  @Test
  void handsBackWhatCannotBeDeadLettered() {
    List<Message> poison = List.of(Message.of("{"));
    consumer.deadLetterQueue(
        letter -> {
          throw new IOException("no such queue");
        });

    assertThat(describe(consumer.build().process(poison)))
        .containsExactly("NEEDS_TRANSPORT_RETRY UNREADABLE");
    assertThat(describe(withoutDeadLetterQueue().build().process(poison)))
        .containsExactly("NEEDS_TRANSPORT_RETRY UNREADABLE");
  }

  @Test
  void classifiesExceptions() {
    consumer.deadLetterOn(IllegalArgumentException.class).discardOn(ArithmeticException.class);

    assertThat(after(new NonRetryableException("no"))).isEqualTo("DEAD_LETTER NON_RETRYABLE_ERROR");
    assertThat(after(new CompletionException(new NonRetryableException("no"))))
        .isEqualTo("DEAD_LETTER NON_RETRYABLE_ERROR");
    assertThat(after(new NumberFormatException())).isEqualTo("DEAD_LETTER NON_RETRYABLE_ERROR");
    assertThat(after(new ArithmeticException())).isEqualTo("DISCARD DISCARD_RULE");
    assertThat(after(new IOException(new ArithmeticException())))
        .isEqualTo("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
    assertThat(after(new InvalidEventException("Invoice.Sent", List.of())))
        .as("a handler's own validation failure says nothing about the event it was given")
        .isEqualTo("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
  }

  @Test
  void retriesInProcessWithBackoff() {
    consumer.immediateRetries(3).backoff(Duration.ofMillis(100), Duration.ofMillis(300));

    assertThat(after(new IOException())).isEqualTo("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
    assertThat(seen).hasSize(4);
    assertThat(timing.sleptMillis).containsExactly(100L, 200L, 300L);
  }

  @Test
  void retriesInProcessOnlyWithinTheDeadline() {
    handlerThrows(new IOException());

    consumer
        .immediateRetries(5)
        .build()
        .process(List.of(Message.order("a")), Duration.ofSeconds(4));

    assertThat(timing.sleptMillis).containsExactly(1000L, 2000L);
  }

  @Test
  void takesTheCorrelationIdFromTheAttributeThenTheEnvelopeThenTheMessageId() {
    process(
        Message.order("a").with(Map.of("correlationId", "from-attribute")),
        Message.order("b").with(Map.of("correlationId", " ")),
        Message.of("{'eventType':'Order.Created','eventVersion':'1','payload':{'id':'c'}}"));

    assertThat(contexts)
        .extracting(EventContext::correlationId)
        .containsExactly("from-attribute", "c-1", "m-1");
    assertThat(Correlation.current()).isEmpty();
  }

  @Test
  void findsTheDeadLetterQueueInTheEnvironment() {
    List<String> urls = new ArrayList<>();
    Adapter adapter =
        new Adapter() {
          @Override
          public DeadLetterQueue deadLetterQueue(String queueUrl) {
            urls.add(queueUrl);
            return deadLetters::add;
          }
        };
    PipelineBuilder builder = withoutDeadLetterQueue().adapter(adapter);

    builder
        .environment(Map.of("DLQ_QUEUE_URL", "first\n", "EVENT_DLQ_QUEUE_URL", "second"))
        .build();
    builder.environment(Map.of("DLQ_QUEUE_URL", "", "EVENT_DLQ_QUEUE_URL", "second"));
    builder.build().process(List.of(Message.of("{")));

    assertThat(urls).containsExactly("first", "second");
    assertThat(deadLetters).hasSize(1);
  }

  @Test
  void refusesToStartWithSettingsThatCannotWork() {
    assertThatThrownBy(withoutDeadLetterQueue().environment(Map.of("DLQ_QUEUE_URL", "u"))::build)
        .hasMessageStartingWith("DLQ_QUEUE_URL is set, but billing cannot write to it.");
    assertThatThrownBy(consumer.on(Order.CONTRACT, handler)::build)
        .hasMessage("Order.Created 1.x has two handlers. Keep one.");
    assertThatThrownBy(ConsumerPipeline.builder("idle")::build)
        .hasMessage("idle has no handler. Add one with on(...).");
    assertThatThrownBy(() -> consumer.maxAttempts(0)).hasMessage("maxAttempts must be at least 1.");
  }

  @Test
  void aMajorIsAnyNumberOfUpToNineDigits() {
    consumer
        .on(new Order.Codec("Order.Created", "0.1.0"), handler)
        .on(new Order.Codec("Order.Created", "999999990.0.0"), handler);

    assertThat(process(version("0.2", "a"), version("999999990.1", "a"), version("0", "a")))
        .containsOnly("ACKNOWLEDGE HANDLED");
    assertThat(process(version(".1", "a"), version("v.1", "a")))
        .containsOnly("DEAD_LETTER UNKNOWN_VERSION");
  }

  @Test
  void looksAtTwentyCausesSoThatALoopOfThemEnds() {
    Exception thrown = new NonRetryableException("no");
    for (int wrappers = 0; wrappers < 19; wrappers++) {
      thrown = new Exception(thrown);
    }

    assertThat(after(thrown)).isEqualTo("DEAD_LETTER NON_RETRYABLE_ERROR");
    assertThat(after(new Exception(thrown))).isEqualTo("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
  }

  @Test
  void aCodecThatThrowsFailsItsOwnMessageAndIsNotQuoted() {
    consumer.on(
        new Order.Codec("Order.Paid", "1.0.0") {
          @Override
          public Order read(JsonInput in) {
            throw new IllegalStateException("s3cret");
          }
        },
        handler);

    assertThat(process(Message.of(Message.envelope("Order.Paid", "1", "{}")), Message.order("a")))
        .containsExactly("DEAD_LETTER UNREADABLE", "ACKNOWLEDGE HANDLED");
    assertThat(deadLetters.get(0).error())
        .isEqualTo("Reading the message threw java.lang.IllegalStateException");
  }

  @Test
  void tellsATransportItsNameTypesAndWaits() {
    ConsumerPipeline pipeline = consumer.on(Order.SHIPPED, handler).build();

    assertThat(pipeline.operation()).isEqualTo("billing");
    assertThat(pipeline.eventTypes()).containsOnly("Order.Created", "Order.Shipped");
    assertThat(pipeline.retryDelays(Capabilities.EXCHANGE))
        .hasToString("[PT1S, PT2S, PT4S, PT8S, PT16S, PT32S, PT1M4S, PT2M8S, PT4M16S, PT5M]");
    assertThat(BatchRunner.of(pipeline).router().orderingKey(Message.order("a"))).isEqualTo("ann");
    assertThat(BatchRunner.of(pipeline).router().orderingKey(Message.of("{"))).isNull();
  }

  private String after(Exception thrown) {
    handlerThrows(thrown);
    return process(Message.order("a")).get(0);
  }

  private static Message version(String version, String id) {
    return Message.of(Message.envelope("Order.Created", version, "{'id':'" + id + "'}"));
  }
}
