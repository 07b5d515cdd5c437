package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.Delivery.Capabilities;
import java.io.IOException;
import java.time.Duration;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchOrderTest extends ConsumerFixture {
  @Test
  void aFailureHoldsBackTheRestOfItsGroupOnly() {
    handler =
        (order, context) -> {
          if (order.id().equals("a2")) {
            throw new IOException();
          }
        };

    assertThat(process(grouped("a1"), grouped("a2"), grouped("b1"), grouped("a3"), grouped("b2")))
        .containsExactly(
            "ACKNOWLEDGE HANDLED",
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR",
            "ACKNOWLEDGE HANDLED",
            "NEEDS_TRANSPORT_RETRY HELD_BACK",
            "ACKNOWLEDGE HANDLED");
    assertThat(seenIds()).containsExactly("a1", "a2", "b1", "b2");
  }

  @Test
  void aDeadLetterFreesItsGroupOnceItIsStored() {
    List<Message> batch = List.of(Message.of("{").inGroup("a"), grouped("a2"));

    assertThat(describe(consumer.build().process(batch)))
        .containsExactly("DEAD_LETTER UNREADABLE", "ACKNOWLEDGE HANDLED");
    assertThat(describe(withoutDeadLetterQueue().build().process(batch)))
        .containsExactly("NEEDS_TRANSPORT_RETRY UNREADABLE", "NEEDS_TRANSPORT_RETRY HELD_BACK");
  }

  @ParameterizedTest
  @CsvSource({"-5, 0", "0, 0", "1, 1", "2500, 1", "2501, 2", "3501, 3"})
  void startsADeliveryOnlyIfOneAsSlowWouldEndBeforeTheMargin(long millisLeft, int run) {
    handler = (order, context) -> timing.pass(1000);
    List<Message> batch = Collections.nCopies(3, Message.order("a").onAttempt(9));

    List<String> outcomes =
        describe(consumer.build().process(batch, Duration.ofMillis(millisLeft)));

    assertThat(seen).hasSize(run);
    assertThat(outcomes.subList(run, 3)).allMatch("NEEDS_TRANSPORT_RETRY OUT_OF_TIME"::equals);
    assertThat(deadLetters).isEmpty();
  }

  @Test
  void anInterruptHandsBackTheRestAndDeadLettersNothing() {
    handlerThrows(new InterruptedException());

    List<String> outcomes =
        process(Message.order("a").onAttempt(5).inGroup("g"), Message.order("b"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcomes).hasSize(2).containsOnly("NEEDS_TRANSPORT_RETRY INTERRUPTED");
    assertThat(seenIds()).containsExactly("a");
  }

  @Test
  void onAStreamAFailureHoldsBackAllThatFollows() {
    handlerThrows(new IOException());
    List<Received> batch =
        List.of(Received.of("a").on(Capabilities.STREAM), Received.of("b").on(Capabilities.STREAM));

    assertThat(describe(consumer.build().process(batch)))
        .containsExactly(
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR", "NEEDS_TRANSPORT_RETRY HELD_BACK");
  }

  @Test
  void anInterruptWhileWaitingToRetryEndsTheBatch() {
    handlerThrows(new IOException());
    timing.interruptsSleep = true;
    consumer.immediateRetries(1);

    List<String> outcomes = process(Message.order("a"), Message.order("b"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcomes).hasSize(2).containsOnly("NEEDS_TRANSPORT_RETRY INTERRUPTED");
    assertThat(seenIds()).containsExactly("a");
  }

  @Test
  void anInterruptWhileDeadLetteringEndsTheBatch() {
    consumer.deadLetterQueue(
        letter -> {
          throw new InterruptedException();
        });

    List<String> outcomes = process(Message.of("{"), Message.order("b"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcomes)
        .containsExactly("NEEDS_TRANSPORT_RETRY UNREADABLE", "NEEDS_TRANSPORT_RETRY INTERRUPTED");
  }

  @Test
  void aTransportsOwnFaultFailsThatMessageAlone() {
    Map<String, String> broken =
        new AbstractMap<>() {
          @Override
          public Set<Entry<String, String>> entrySet() {
            throw new ArithmeticException();
          }
        };

    assertThat(process(Message.order("a").with(broken), Message.order("b")))
        .containsExactly("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR", "ACKNOWLEDGE HANDLED");
    assertThat(seenIds()).containsExactly("b");
  }

  private static Message grouped(String id) {
    return Message.order(id).inGroup(id.substring(0, 1));
  }
}
