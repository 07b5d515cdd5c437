package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.Delivery.Capabilities;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreStrategyTest extends ConsumerFixture {
  private static final String HANDLED = "ACKNOWLEDGE HANDLED";
  private static final String DUPLICATE = "ACKNOWLEDGE DUPLICATE";
  private static final String IN_PROGRESS = "NEEDS_TRANSPORT_RETRY IN_PROGRESS";
  private static final Message ORDER = Message.order("a");

  private final FaultyStore store = new FaultyStore();

  @BeforeEach
  void useTheStore() {
    consumer.idempotencyStore(store);
  }

  @Test
  void runsAnEventOnceWithinTheRetention() {
    consumer.idempotencyLease(Duration.ofSeconds(1)).idempotencyRetention(Duration.ofSeconds(9));

    assertThat(process(ORDER, ORDER)).containsExactly(HANDLED, DUPLICATE);
    timing.pass(10_000);
    assertThat(process(ORDER)).containsExactly(DUPLICATE);
    timing.pass(1);
    assertThat(process(ORDER)).containsExactly(HANDLED);
    assertThat(store.leases).extracting(IdempotencyStore.Lease::owner).doesNotHaveDuplicates();
  }

  @Test
  void aRetryARedriveAndAnInterruptedRunAllRunAgain() {
    consumer.discardOn(ArithmeticException.class);
    for (Exception failure :
        List.of(
            new IOException(),
            new NonRetryableException("no"),
            new ArithmeticException(),
            new InterruptedException())) {
      handlerThrows(failure);
      process(ORDER);
    }
    assertThat(Thread.interrupted()).isTrue();
    handler = (order, context) -> {};

    assertThat(process(ORDER)).containsExactly(HANDLED);
    assertThat(seen).hasSize(5);
  }

  @Test
  void aLiveClaimMeansRetryLaterEvenPastTheLastAttempt() {
    consumer.maxAttempts(3).backoff(Duration.ofSeconds(1), Duration.ofSeconds(1));
    List<Outcome> meanwhile = new ArrayList<>();
    handler =
        (order, context) -> {
          timing.pass(60_000);
          meanwhile.addAll(consumer.build().process(List.of(ORDER.onAttempt(4))));
        };

    assertThat(process(ORDER)).containsExactly(HANDLED);
    assertThat(describe(meanwhile)).containsExactly(IN_PROGRESS);
    assertThat(meanwhile.get(0).delay()).isEqualTo(Duration.ofMinutes(4));
    assertThat(deadLetters).isEmpty();
  }

  @Test
  void anAbandonedClaimIsTakenOverWhenItsInvocationHasEnded() {
    abandonAClaimWith(5000);

    timing.pass(4000);
    assertThat(process(ORDER)).containsExactly(IN_PROGRESS);
    timing.pass(2000);
    assertThat(process(ORDER)).containsExactly(HANDLED);
  }

  @ParameterizedTest
  @CsvSource({"0", "1"})
  void noTimeLeftIsNotNoDeadline(long millisLeft) {
    abandonAClaimWith(millisLeft);
    timing.pass(1);

    assertThat(process(ORDER)).containsExactly(HANDLED);
  }

  @Test
  void aStoreThatFailsNeitherRunsNorDeadLettersTheEvent() {
    store.failing.add("claim");

    assertThat(process(ORDER.onAttempt(9))).containsExactly("NEEDS_TRANSPORT_RETRY STORE_ERROR");
    assertThat(seen).isEmpty();
  }

  @Test
  void workThatIsDoneIsAcknowledgedThoughItsRecordFails() {
    store.failing.add("complete");

    Printed printed = Printed.by(() -> assertThat(process(ORDER)).containsExactly(HANDLED));

    assertThat(printed.err()).contains("did not record a handled event");
  }

  @Test
  void immediateRetriesShareOneClaimAndEndWithItsLease() {
    handlerThrows(new IOException());
    consumer.immediateRetries(9).idempotencyLease(Duration.ofSeconds(5));

    process(ORDER);

    assertThat(timing.sleptMillis).containsExactly(1000L, 2000L);
    assertThat(store.leases).hasSize(1);
  }

  @Test
  void theStoreCountsAttemptsWhereTheTransportDoesNot() {
    handlerThrows(new IOException());
    Received pushed = Received.of("a").on(Capabilities.PUSH);

    assertThat(describe(consumer.build().process(List.of(pushed, pushed, pushed))))
        .containsExactly(
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR",
            "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR",
            "DEAD_LETTER RETRYABLE_ERROR");
    assertThat(contexts).extracting(EventContext::attempt).containsExactly(1, 2, 3);
    assertThat(deadLetters.get(0).attributes()).containsEntry("eventwright.attempt", "3");
  }

  @Test
  void twoConsumersOrTwoTypesNeverSkipEachOthersWork() {
    consumer.on(Order.SHIPPED, (order, context) -> {});
    Message shipped = Message.of(Message.envelope("Order.Shipped", "1.0.0", "{'id':'a'}"));
    ConsumerPipeline other =
        ConsumerPipeline.builder("shipping")
            .on(Order.CONTRACT, (order, context) -> {})
            .timing(timing)
            .idempotencyStore(store)
            .build();

    assertThat(process(ORDER, shipped)).containsExactly(HANDLED, HANDLED);
    assertThat(describe(other.process(List.of(ORDER)))).containsExactly(HANDLED);
  }

  @Test
  void theKeyIsTheEnvelopesThenTheContractsThenTheEventIdAndNeverTheBody() {
    consumer.on(
        new Order.Codec("Order.Paid", "1.0.0") {
          @Override
          public String idempotencyKey(Order order) {
            return order.id();
          }
        },
        (order, context) -> {});
    String paid = Message.envelope("Order.Paid", "1.0.0", "{'id':'p'}");
    Message keyless = Message.of("{'type':'Order.Created','version':'1.0','payload':{'id':'a'}}");

    assertThat(
            process(
                Message.of("{'idempotencyKey':'sent'," + paid.substring(1)),
                Message.of(paid),
                ORDER,
                keyless,
                keyless))
        .containsOnly(HANDLED);
    assertThat(store.keys)
        .extracting(IdempotencyStore.Key::value)
        .containsExactly("sent", "p", "e-1");
  }

  @ParameterizedTest
  @CsvSource({"claim, NEEDS_TRANSPORT_RETRY STORE_ERROR", "complete, ACKNOWLEDGE HANDLED"})
  void anInterruptInsideTheStoreEndsTheBatch(String call, String first) {
    store.failing.add(call);
    store.interrupts = true;

    List<String> outcomes = process(ORDER, ORDER);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(outcomes).containsExactly(first, "NEEDS_TRANSPORT_RETRY INTERRUPTED");
  }

  @Test
  void aKeyIsPrintedWithoutItsValue() {
    process(ORDER);

    assertThat(store.keys.get(0)).hasToString("billing Order.Created");
  }

  private void abandonAClaimWith(long millisLeft) {
    handlerThrows(new IOException());
    store.failing.add("release");
    consumer.build().process(List.of(ORDER), Duration.ofMillis(millisLeft));
    handler = (order, context) -> {};
  }
}
