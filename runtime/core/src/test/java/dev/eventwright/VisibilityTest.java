package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Visibility;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class VisibilityTest extends ConsumerFixture {
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final Adapter adapter =
      new Adapter() {
        @Override
        public Visibility visibility(String queue) {
          return changes -> calls.add(queue + " " + show(changes));
        }
      };

  @Test
  void backsOffWhatIsHandedBackInOneCallAndAGroupWaitsTogether() {
    failOn("a2");
    consumer.adapter(adapter).environment(Map.of("SQS_QUEUE_URL", "own"));

    run(Received.grouped("a1"), Received.grouped("a2"), Received.grouped("a3"), Received.of("b"));

    assertThat(calls).containsExactly("own [a2 PT10S, a3 PT10S]");
  }

  @Test
  void withNoQueueNamedItUsesEachMessagesOrigin() {
    handlerThrows(new IOException());
    consumer.adapter(adapter);
    Received[] batch = {Received.of("a").from("one"), Received.of("b").from("two")};

    run(batch);
    assertThat(calls).containsExactly("one [a PT10S]", "two [b PT10S]");
    calls.clear();

    consumer.backoff(Duration.ofSeconds(20), Duration.ofMinutes(1));
    run(batch);
    assertThat(calls).containsExactly("one [a PT20S]", "two [b PT20S]");
  }

  @ParameterizedTest
  @CsvSource({"1499, 0", "1500, 1"})
  void doesNotRiskTheDeadlineForABackoff(long millisLeft, int expected) {
    failOn("a");

    consumer
        .visibility(adapter.visibility("own"))
        .build()
        .process(List.of(Received.of("a")), Duration.ofMillis(millisLeft));

    assertThat(calls).hasSize(expected);
  }

  @ParameterizedTest
  @CsvSource({"PT1H, own [a PT8H]", "PT11H, own [a PT50M]", "PT11H50M1S,"})
  void aBackoffStaysWithinTwelveHoursOfTheReceive(Duration handling, String call) {
    handler =
        (order, context) -> {
          timing.pass(handling.toMillis());
          throw new IOException();
        };
    consumer
        .visibility(adapter.visibility("own"))
        .backoff(Duration.ofHours(8), Duration.ofHours(8));

    run(Received.of("a"));

    assertThat(calls).isEqualTo(call == null ? List.of() : List.of(call));
  }

  @Test
  void aHeartbeatStaysWithinTwelveHoursOfTheReceive() {
    handler =
        (order, context) -> {
          timing.pass(Duration.ofHours(11).toMillis());
          int before = calls.size();
          // The beat that is under way may have read the clock already.
          while (calls.size() < before + 2) {
            Thread.sleep(1);
          }
        };
    consumer
        .visibility(adapter.visibility("own"))
        .visibilityHeartbeat(Duration.ofMillis(1), Duration.ofHours(2));

    run(Received.of("a"));

    assertThat(calls).last().isEqualTo("own [a PT50M]");
  }

  @Test
  @Timeout(30)
  void aFinishedMessageDoesNotWaitForAHeartbeat() {
    CountDownLatch beating = new CountDownLatch(1);
    CountDownLatch answer = new CountDownLatch(1);
    consumer
        .visibilityHeartbeat(Duration.ofMillis(1), Duration.ofSeconds(45))
        .visibility(
            changes -> {
              beating.countDown();
              answer.await();
              calls.add("answered");
            });
    handler = (order, context) -> beating.await();

    assertThat(run(Received.of("a"))).containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(calls).isEmpty();
    answer.countDown();
  }

  @Test
  void aFailedChangeIsLoggedAndAltersNoOutcome() {
    failOn("a");
    consumer.visibility(
        changes -> {
          throw new IOException("denied");
        });

    Printed printed =
        Printed.by(
            () ->
                assertThat(run(Received.of("a"), Received.of("b")))
                    .containsExactly(
                        "NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR", "ACKNOWLEDGE HANDLED"));

    assertThat(printed.err()).contains("queue=orders-queue", "java.io.IOException");
  }

  @Test
  void theHeartbeatHidesTheWholeBatchSurvivesAFailureAndEndsBeforeTheBackoff() throws Exception {
    CountDownLatch threeBeats = new CountDownLatch(3);
    consumer
        .visibilityHeartbeat(Duration.ofMillis(1), Duration.ofSeconds(45))
        .visibility(
            changes -> {
              threeBeats.countDown();
              // The handler ends while a beat is under way.
              Thread.sleep(changes.size() > 1 ? 30 : 0);
              calls.add(show(changes));
              if (calls.size() == 1) {
                throw new IOException();
              }
            });
    handler =
        (order, context) -> {
          if (order.id().equals("b")) {
            threeBeats.await();
            throw new IOException();
          }
        };

    run(Received.of("a"), Received.of("b"), Received.of("c"));
    Thread.sleep(100);

    assertThat(calls).last().isEqualTo("[b PT10S]");
    assertThat(calls.subList(0, calls.size() - 1))
        .hasSizeGreaterThanOrEqualTo(3)
        .containsOnly("[a PT45S, b PT45S, c PT45S]");
  }

  @Test
  void aQuickBatchOrOnePastItsDeadlineSendsNoHeartbeat() {
    consumer.visibility(adapter.visibility("own")).visibilityHeartbeat();
    run(Received.of("a"));

    handler = (order, context) -> Thread.sleep(50);
    consumer
        .visibilityHeartbeat(Duration.ofMillis(1), Duration.ofSeconds(1))
        .build()
        .process(List.of(Received.of("b")), Duration.ofMillis(500));

    assertThat(seenIds()).containsExactly("a", "b");
    assertThat(calls).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1, 5", "3, 5", "4, 6", "20, 22", "2147483647, 1000"})
  void recommendsSpareReceives(int attempts, int receives) {
    assertThat(consumer.maxAttempts(attempts).build().recommendedMaxReceiveCount())
        .isEqualTo(receives);
  }

  @Test
  void anInterruptedBatchStillBacksOffAndStaysInterrupted() {
    handlerThrows(new InterruptedException());
    consumer.visibility(changes -> calls.add(show(changes) + Thread.interrupted()));

    run(Received.of("a"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(calls).containsExactly("[a PT0S]false");
  }

  @Test
  void anInterruptDuringAChangeIsKept() {
    failOn("a");
    consumer.visibility(
        changes -> {
          throw new InterruptedException();
        });

    run(Received.of("a"));

    assertThat(Thread.interrupted()).isTrue();
  }

  private void failOn(String id) {
    handler =
        (order, context) -> {
          if (order.id().equals(id)) {
            throw new IOException();
          }
        };
  }

  private List<String> run(Received... batch) {
    return describe(consumer.build().process(List.of(batch)));
  }

  private static String show(List<Visibility.Change> changes) {
    return changes.stream().map(c -> c.receipt() + " " + c.hiddenFor()).toList().toString();
  }
}
