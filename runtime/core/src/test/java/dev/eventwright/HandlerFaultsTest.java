package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.TimeLimit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a handler does to itself is its own message's failure, and no other's. */
class HandlerFaultsTest extends ConsumerFixture {
  private static final String HANDLED = "ACKNOWLEDGE HANDLED";
  private static final String FAILED = "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR";

  static List<Error> errors() {
    return List.of(
        new NoClassDefFoundError("s3cret"),
        new AssertionError("s3cret"),
        new OutOfMemoryError("s3cret"),
        new StackOverflowError("s3cret"));
  }

  @ParameterizedTest
  @MethodSource("errors")
  void anErrorIsRetriedAndThenDeadLetteredWithoutItsMessage(Error error) {
    handler =
        (order, context) -> {
          if (order.id().equals("b")) {
            throw error;
          }
        };

    Printed printed =
        Printed.by(
            () -> {
              assertThat(process(Message.order("a"), Message.order("b"), Message.order("c")))
                  .containsExactly(HANDLED, FAILED, HANDLED);
              assertThat(process(Message.order("b").onAttempt(5)))
                  .containsExactly("DEAD_LETTER RETRYABLE_ERROR");
            });

    assertThat(deadLetters.get(0).error()).isEqualTo(error.getClass().getName());
    assertThat(printed.err()).doesNotContain("s3cret");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void soIsAnInterruptFlagWhetherOrNotTheHandlerThrows(boolean thenThrows) {
    handler =
        (order, context) -> {
          if (order.id().equals("a")) {
            Thread.currentThread().interrupt();
            if (thenThrows) {
              throw new IllegalStateException();
            }
          }
        };

    assertThat(process(Message.order("a"), Message.order("b"))).containsExactly(FAILED, HANDLED);
    assertThat(process(Message.order("a").onAttempt(5)))
        .containsExactly("DEAD_LETTER RETRYABLE_ERROR");
    assertThat(Thread.interrupted()).isFalse();
  }

  @Test
  void aCallThatHangsInAHandlerLeavesTimeForItsDeadLetter() {
    List<Long> limits = new ArrayList<>();
    handler =
        (order, context) -> {
          limits.add(TimeLimit.millisLeft());
          timing.pass(TimeLimit.millisLeft());
          throw new IllegalStateException();
        };
    consumer.maxAttempts(1).deadLetterQueue(letter -> limits.add(TimeLimit.millisLeft()));

    consumer.build().process(List.of(Message.order("a")), Duration.ofSeconds(20));

    assertThat(limits).containsExactly(18_000L, 1_500L);
  }

  @Test
  void aVariableShowsMessagesAndTheBuilderCanSwitchItsOwnFlagOff() {
    handlerThrows(new IllegalStateException("no connection"));
    consumer.maxAttempts(1).showExceptionMessages().showExceptionMessages(false);

    process(Message.order("a"));
    consumer.environment(Map.of("EVENTWRIGHT_SHOW_EXCEPTION_MESSAGES", "TRUE"));
    process(Message.order("a"));

    assertThat(deadLetters)
        .extracting(letter -> letter.error())
        .containsExactly(
            "java.lang.IllegalStateException", "java.lang.IllegalStateException: no connection");
  }

  @Test
  void theInMemoryBusLetsAFailedAssertionOutAndLeavesTheBuilderAsItWas() {
    handler =
        (order, context) -> {
          throw new AssertionError("wrong total");
        };
    InMemoryBus bus = new InMemoryBus().subscribe(consumer);
    bus.sendRaw("Order.Created", Message.order("a").body());

    assertThatThrownBy(bus::drain).hasMessage("wrong total");

    process(Message.of("{"));
    assertThat(deadLetters).hasSize(1);
    assertThat(bus.deadLetters()).isEmpty();
  }
}
