package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.SimulatedQueue.Kind;
import dev.eventwright.SimulatedQueue.Stored;
import dev.eventwright.transport.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ten events on a model of a queue that Lambda reads, with default settings and a fake clock. */
class AttemptCountingTest extends ConsumerFixture {
  private static final Duration TIMEOUT = Duration.ofSeconds(20);

  private final Instant start = timing.now;
  private final List<String> handled = new ArrayList<>();
  private SimulatedQueue queue;
  private IntFunction<String> groupOf = id -> "g";
  private boolean died;
  private int invocations;

  @ParameterizedTest
  @EnumSource(Kind.class)
  void aTenMinuteOutageDeadLettersNothingAndKeepsTheOrder(Kind kind) {
    timing.jitter = 0.999;
    handleUnless(id -> timing.now.isBefore(start.plusSeconds(600)));

    drain(kind, kind == Kind.STREAM ? Integer.MAX_VALUE : 5, consumer::build);

    assertThat(deadLetters).isEmpty();
    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10);
    if (kind != Kind.STANDARD) {
      assertThat(handled).isSorted();
    }
  }

  @Test
  void anOutageInWhichHandlersHangUntilTheTimeoutDeadLettersNothing() {
    handler =
        (order, context) -> {
          if (timing.now.isBefore(start.plusSeconds(600))) {
            timing.pass(TIMEOUT.toMillis());
            died = true;
          } else {
            handled.add(order.id());
          }
        };

    drain(Kind.STANDARD, 5, consumer::build);

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10);
  }

  @Test
  void anOutageWithSlowFailuresDoesNotUseUpTheReceivesOfOtherGroups() {
    groupOf = id -> "g" + id;
    handler =
        (order, context) -> {
          if (timing.now.isBefore(start.plusSeconds(600))) {
            timing.pass(10_000);
            throw new IOException();
          }
          handled.add(order.id());
        };

    drain(Kind.FIFO, 5, consumer::build);

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void aStoreThatIsDownForHoursUsesNoAttempt(int maxReceiveCount) {
    if (maxReceiveCount < 5) {
      consumer.environment(Map.of("SQS_MAX_RECEIVE_COUNT", "" + maxReceiveCount));
    }
    InMemoryIdempotencyStore healthy = new InMemoryIdempotencyStore();
    FaultyStore down = new FaultyStore();
    down.failing.add("claim");
    handleUnless(id -> false);

    drain(
        Kind.STANDARD,
        maxReceiveCount,
        () ->
            consumer
                .idempotencyStore(timing.now.isBefore(start.plusSeconds(7200)) ? down : healthy)
                .build());

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10);
  }

  @Test
  void aSlowHandlerFinishesItsBatchWithinFiveReceives() {
    handler =
        (order, context) -> {
          timing.pass(10_000);
          handled.add(order.id());
        };

    drain(Kind.STANDARD, 5, consumer::build);

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eventsThatWereHeldBackGetAllTheirAttempts(boolean oneInstance) {
    consumer.maxAttempts(3).backoff(Duration.ofSeconds(1), Duration.ofSeconds(8));
    handleUnless(id -> id.equals("0") || id.equals("4") || (id.equals("7") && runsOf(id) <= 2));

    drain(Kind.FIFO, 10, oneInstance ? always(consumer) : consumer::build);

    assertThat(List.of(runsOf("0"), runsOf("4"), runsOf("7"))).containsExactly(3, 3, 3);
    assertThat(handled).containsExactly("1", "2", "3", "5", "6", "7", "8", "9");
    assertThat(deadLetters).hasSize(2);
  }

  /** Event 1 first runs in its fifth receive. Had it lasted to the tenth, 2 to 9 would be moved. */
  @ParameterizedTest
  @ValueSource(ints = {0, 8, 9})
  void attemptsThatOneInstanceMadeUpCountOnTheNext(int receiveWithNoStore) {
    FaultyStore store = new FaultyStore();
    consumer.idempotencyStore(store);
    handleUnless(id -> id.equals("1") || (id.equals("0") && runsOf(id) <= 4));

    drain(
        Kind.FIFO,
        10,
        () -> {
          store.failing.clear();
          if (receiveWithNoStore > 0 && invocations >= receiveWithNoStore) {
            store.failing.add("claim");
          }
          return consumer.build();
        });

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).containsExactly("0", "2", "3", "4", "5", "6", "7", "8", "9");
    assertThat(runsOf("1")).isEqualTo(5);
    assertThat(deadLetters).hasSize(1);
  }

  @Test
  void anInstanceOnWhichAMessageOnlyWaitedDoesNotStartItsAttemptsAfresh() {
    FaultyStore store = new FaultyStore();
    Supplier<ConsumerPipeline> last = always(consumer.idempotencyStore(store));
    handleUnless("0"::equals);

    drain(
        Kind.FIFO,
        10,
        () -> {
          store.failing.clear();
          if (invocations == 8 || invocations == 10) {
            store.failing.add("claim");
          }
          return invocations < 8 ? consumer.build() : last.get();
        });

    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(9);
    assertThat(runsOf("0")).isEqualTo(8);
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDARD", "FIFO"})
  void receivesThatAnotherInstanceLostToTheStoreAreNotFailures(Kind kind) {
    FaultyStore down = new FaultyStore();
    down.failing.add("claim");
    Supplier<ConsumerPipeline> first = always(consumer);
    InMemoryIdempotencyStore store = new InMemoryIdempotencyStore();
    handleUnless(id -> id.equals("0") && runsOf(id) <= 2);

    // It fails in its first and its fifth receive, both on the first instance.
    drain(
        kind,
        10,
        () -> {
          boolean elsewhere = invocations >= 2 && invocations <= 4;
          consumer.idempotencyStore(elsewhere ? down : store);
          // The other instance cannot send a copy, as if it lacked the permission.
          consumer.visibility(elsewhere ? queue::change : queue);
          return elsewhere ? consumer.build() : first.get();
        });

    assertThat(deadLetters).isEmpty();
    assertThat(queue.redriven).isEmpty();
    assertThat(handled).hasSize(10);
  }

  @ParameterizedTest
  @CsvSource({"FIFO, , 8", "FIFO, 7, 5", "STANDARD, , 5", "STANDARD, 16, 8"})
  void anInstanceThatSawNoEarlierFailureUsesOnlyTheReceivesThatTheQueueCanSpare(
      Kind kind, String maxReceiveCount, int runs) {
    consumer.environment(
        maxReceiveCount == null ? Map.of() : Map.of("SQS_MAX_RECEIVE_COUNT", maxReceiveCount));
    handleUnless("0"::equals);

    drain(kind, 16, consumer::build);

    assertThat(runsOf("0")).isEqualTo(runs);
    assertThat(deadLetters).hasSize(1);
  }

  @Test
  void aStreamGivesUpOnARecordAfterFifteenMinutes() {
    handleUnless("3"::equals);

    drain(Kind.STREAM, Integer.MAX_VALUE, always(consumer));

    assertThat(deadLetters).hasSize(1);
    assertThat(Duration.between(start, timing.now))
        .isBetween(Duration.ofMinutes(15), Duration.ofMinutes(16));
    assertThat(handled).hasSize(9).isSorted();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "4", "9"})
  void aMessageThatKillsTheProcessIsMovedAlone(String killer) {
    handler =
        (order, context) -> {
          died |= order.id().equals(killer);
          if (!died) {
            handled.add(order.id());
          }
        };

    drain(Kind.STANDARD, 5, consumer::build);

    assertThat(queue.redriven).singleElement().asString().contains("\"id\":\"" + killer + "\"");
    assertThat(handled.stream().distinct()).hasSize(9);
  }

  @Test
  void withNoRedrivePolicyAPollerDeadLettersWhatKeepsKillingIt() {
    assertThat(process(Message.order("a").onAttempt(25))).containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(process(Message.order("b").onAttempt(26))).containsExactly("DEAD_LETTER CRASHED");
    assertThat(seenIds()).containsExactly("a");
  }

  private void handleUnless(Predicate<String> fails) {
    handler =
        (order, context) -> {
          if (fails.test(order.id())) {
            throw new IOException();
          }
          handled.add(order.id());
        };
  }

  private int runsOf(String id) {
    return Collections.frequency(seenIds(), id);
  }

  /** One instance for all invocations, built once it knows its queue. */
  private static Supplier<ConsumerPipeline> always(PipelineBuilder builder) {
    List<ConsumerPipeline> built = new ArrayList<>();
    return () -> {
      if (built.isEmpty()) {
        built.add(builder.build());
      }
      return built.get(0);
    };
  }

  private void drain(Kind kind, int maxReceiveCount, Supplier<ConsumerPipeline> instances) {
    queue = new SimulatedQueue(kind, maxReceiveCount, timing);
    queue.beforeCall =
        () -> {
          if (died) {
            throw new IllegalStateException();
          }
        };
    consumer.visibility(queue);
    for (int id = 0; id < 10; id++) {
      queue.send(groupOf.apply(id), Message.order("" + id).body().replace("e-1", "e-" + id));
    }
    Printed.by(
        () -> {
          for (List<Stored> batch = queue.receive(10);
              !batch.isEmpty();
              batch = queue.receive(10)) {
            died = false;
            invocations++;
            List<Outcome> outcomes = instances.get().process(batch, TIMEOUT);
            queue.settle(died ? List.of() : outcomes);
          }
        });
  }
}
