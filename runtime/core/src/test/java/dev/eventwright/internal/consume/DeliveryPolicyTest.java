package dev.eventwright.internal.consume;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.consume.DeliveryPolicy.Owner;
import dev.eventwright.internal.consume.DeliveryPolicy.Progress;
import dev.eventwright.internal.consume.DeliveryPolicy.Situation;
import dev.eventwright.transport.Delivery.Capabilities;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeliveryPolicyTest {
  private static final Backoff BACKOFF = new Backoff(1000, 60_000);
  private static final LambdaSettings OFF_LAMBDA = new LambdaSettings(false, false, false);
  private static final Map<String, Capabilities> TRANSPORTS =
      Map.of(
          "queue", Capabilities.QUEUE,
          "broker", Capabilities.EXCHANGE,
          "push", Capabilities.PUSH);

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # reason, transport, attempt, maxAttempts, with a dead-letter queue, without
          HANDLED,             queue,  9, 0, ACKNOWLEDGE,           ACKNOWLEDGE
          DUPLICATE,           queue,  1, 0, ACKNOWLEDGE,           ACKNOWLEDGE
          DISCARD_RULE,        queue,  1, 0, DISCARD,               DISCARD
          UNKNOWN_TYPE,        queue,  1, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          UNKNOWN_TYPE,        broker, 1, 0, ACKNOWLEDGE,           ACKNOWLEDGE
          UNKNOWN_VERSION,     broker, 1, 0, DEAD_LETTER,           DEAD_LETTER
          UNREADABLE,          push,   1, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          INVALID,             queue,  1, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          NON_RETRYABLE_ERROR, queue,  1, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          CRASHED,             queue,  1, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     queue,  4, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     queue,  5, 0, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     queue,  4, 5, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     queue,  6, 5, DEAD_LETTER,           NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     broker, 10,0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          RETRYABLE_ERROR,     broker, 11,0, DEAD_LETTER,           DEAD_LETTER
          RETRYABLE_ERROR,     push,   1, 1, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          IN_PROGRESS,         queue,  9, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          STORE_ERROR,         queue,  9, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          HELD_BACK,           queue,  9, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          OUT_OF_TIME,         queue,  9, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          INTERRUPTED,         queue,  9, 0, NEEDS_TRANSPORT_RETRY, NEEDS_TRANSPORT_RETRY
          """)
  void followsTheTable(
      Reason reason,
      String transport,
      int attempt,
      int max,
      Disposition with,
      Disposition without) {
    Capabilities carrier = TRANSPORTS.get(transport);
    Situation now = situation(carrier, attempt, 0, Long.MAX_VALUE, 0);

    assertThat(policy(max, 0, true).decide(reason, now).disposition()).isEqualTo(with);
    assertThat(policy(max, 0, false).decide(reason, now).disposition()).isEqualTo(without);
  }

  @ParameterizedTest
  @CsvSource({"1, 0, 1000", "2, 0, 2000", "3, 0.5, 3000", "7, 0, 60000", "2147483647, 1, 30000"})
  void backsOffExponentiallyWithJitter(int attempt, double jitter, long millis) {
    Outcome outcome =
        policy(0, 0, false)
            .decide(Reason.RETRYABLE_ERROR, situation(Capabilities.QUEUE, attempt, 0, 0, jitter));

    assertThat(outcome.delay()).isEqualTo(Duration.ofMillis(millis));
  }

  @Test
  void aTransportWithQueuesOfItsOwnHasNoJitterAndAlwaysADeadLetterQueue() {
    DeliveryPolicy policy = policy(0, 0, false);
    Situation now = situation(Capabilities.EXCHANGE, 2, 0, 0, 1);

    assertThat(policy.decide(Reason.RETRYABLE_ERROR, now).delay()).hasSeconds(2);
    assertThat(policy.decide(Reason.INVALID, now).disposition()).isEqualTo(Disposition.DEAD_LETTER);
  }

  @ParameterizedTest
  @CsvSource({"1, 2001, RETRY", "1, 2000, NEEDS_TRANSPORT_RETRY", "2, 9999, NEEDS_TRANSPORT_RETRY"})
  void retriesInProcessOnlyIfTimeIsLeftAfterTheWait(int retries, long left, Disposition expected) {
    Situation now = situation(Capabilities.QUEUE, 1, retries, left, 0);
    DeliveryPolicy policy = policy(0, 2, true);

    assertThat(policy.decide(Reason.RETRYABLE_ERROR, now).disposition()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 1", "3, 1 2", "2147483647, 1 2 4 8 16 32 60"})
  void listsEachDifferentWaitBetweenAttempts(int attempts, String seconds) {
    DeliveryPolicy policy = policy(attempts, 0, true);

    assertThat(policy.retryDelays(Capabilities.EXCHANGE))
        .map(delay -> Long.toString(delay.toSeconds()))
        .containsExactly(seconds.split(" "));
  }

  @ParameterizedTest
  @CsvSource({"1, 10000, 7500", "2, 50000, 37500", "3, 250000, 187500", "4, 900000, 675000"})
  void aQueuesDefaultWaitsOutlastTenMinutesWithinFiveReceives(int attempt, long most, long least) {
    DeliveryPolicy policy = new DeliveryPolicy(0, 0, null, false, true, 0, OFF_LAMBDA);

    assertThat(
            policy
                .decide(Reason.RETRYABLE_ERROR, situation(Capabilities.QUEUE, attempt, 0, 0, 0))
                .delay())
        .hasMillis(most);
    assertThat(
            policy
                .decide(Reason.STORE_ERROR, situation(Capabilities.QUEUE, attempt, 0, 0, 1))
                .delay())
        .hasMillis(least);
  }

  @ParameterizedTest
  @CsvSource({
    "UNKNOWN_TYPE,    10, NEEDS_TRANSPORT_RETRY",
    "UNKNOWN_VERSION, 10, NEEDS_TRANSPORT_RETRY",
    "UNKNOWN_TYPE,    11, DEAD_LETTER"
  })
  void anEventThatAnotherInstanceMayHandleGetsAllItsAttempts(
      Reason reason, int attempt, Disposition expected) {
    Progress progress = new Progress(true, attempt, attempt, false, false, Duration.ZERO);
    Situation now = new Situation(Capabilities.EXCHANGE, progress, Owner.OTHER_INSTANCE, 0, 0, 0);

    assertThat(policy(0, 0, false).decide(reason, now).disposition()).isEqualTo(expected);
  }

  private static DeliveryPolicy policy(int maxAttempts, int retries, boolean deadLetterQueue) {
    return new DeliveryPolicy(maxAttempts, retries, BACKOFF, false, deadLetterQueue, 0, OFF_LAMBDA);
  }

  private static Situation situation(
      Capabilities transport, int attempt, int retries, long millisLeft, double jitter) {
    return new Situation(
        transport,
        new Progress(transport.countsAttempts(), attempt, attempt, false, false, Duration.ZERO),
        transport.deliversEveryType() ? Owner.OTHER_CONSUMERS : Owner.THIS_CONSUMER,
        retries,
        millisLeft,
        jitter);
  }
}
