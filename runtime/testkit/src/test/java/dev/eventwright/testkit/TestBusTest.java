package dev.eventwright.testkit;

import static dev.eventwright.testkit.ParcelEvent.MOVED;
import static dev.eventwright.testkit.ParcelEvent.NOTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.EventHandler;
import dev.eventwright.Idempotency;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishException;
import dev.eventwright.PublishOptions;
import dev.eventwright.Transport;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TestBusTest {
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("flow-1");
  private static final ParcelEvent FIRST = new ParcelEvent("a", 1);
  private static final ParcelEvent SECOND = new ParcelEvent("a", 2);

  @RegisterExtension final TestBus bus = new TestBus(0);
  private final List<ParcelEvent> seen = new ArrayList<>();

  @Test
  void publishedHoldsWhatTheCodeSentOfOneMajor() {
    onMoved((parcel, context) -> note(parcel));
    bus.send(MOVED, FIRST, FLOW);
    bus.send(MOVED, SECOND, FLOW);
    bus.drain();
    bus.publisher()
        .publish(new ParcelEvent.Codec("Parcel.Noted", "10.0.0", Transport.SQS), FIRST, FLOW);

    bus.published(MOVED).assertNone();
    Published<ParcelEvent> notes = bus.published(NOTED);
    notes.assertCount(2).assertExactly(FIRST, SECOND).assertCorrelatedWith("flow-1");
    assertThat(notes.where(parcel -> parcel.step() == 2).assertOne()).isEqualTo(SECOND);
  }

  @Test
  void eachAssertionOnPublishedEventsCanFail() {
    bus.assertNothingPublished();
    assertThatThrownBy(() -> bus.published(NOTED).assertCorrelatedWith("flow-1"))
        .isInstanceOf(AssertionError.class);
    bus.publisher().publishAll(NOTED, List.of(FIRST, SECOND), FLOW);
    Published<ParcelEvent> notes = bus.published(NOTED);

    assertThatThrownBy(notes::assertOne)
        .hasMessage(
            "The number of Parcel.Noted 1.0.0 in [{\"id\":\"a\",\"step\":1},"
                + " {\"id\":\"a\",\"step\":2}] ==> expected: <1> but was: <2>");
    assertThatThrownBy(notes::assertNone).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> notes.assertExactly(SECOND, FIRST)).isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> notes.assertCorrelatedWith("x")).hasMessageContaining("[flow-1]");
    assertThatThrownBy(bus::assertNothingPublished).hasMessageContaining("Parcel.Noted");
  }

  @Test
  void duplicatesReachEveryConsumerAndAStoreStopsThem() {
    AtomicInteger guarded = new AtomicInteger();
    onMoved((parcel, context) -> seen.add(parcel));
    bus.subscribe(
        ConsumerPipeline.builder("guarded")
            .idempotency(Idempotency.STORE)
            .on(MOVED, (parcel, context) -> guarded.incrementAndGet()));
    bus.send(MOVED, FIRST);
    bus.inject().duplicates();

    bus.drain();

    assertThat(seen).containsExactly(FIRST, FIRST);
    assertThat(guarded).hasValue(1);
  }

  @Test
  void reorderingKeepsEachKeyInOrderUnlessToldNotTo() {
    onMoved((parcel, context) -> seen.add(parcel));
    List<ParcelEvent> sent = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      sent.add(new ParcelEvent(i < 10 ? "a" : "b", i));
    }

    bus.inject().reordering();
    sent.forEach(parcel -> bus.send(MOVED, parcel));
    bus.drain();
    assertThat(seen).containsExactlyInAnyOrderElementsOf(sent).isNotEqualTo(sent);
    assertThat(stepsOf("a")).isSorted();
    assertThat(stepsOf("b")).isSorted();

    seen.clear();
    bus.inject().reorderingWithinKeys();
    sent.forEach(parcel -> bus.send(MOVED, parcel));
    bus.drain();
    assertThat(stepsOf("a")).hasSize(10).isNotEqualTo(stepsOf("a").stream().sorted().toList());
  }

  @Test
  void anAssertionThatFailsInAHandlerEndsTheDrain() {
    AssertionError failed = new AssertionError("wrong step");
    onMoved(
        (parcel, context) -> {
          throw failed;
        });
    bus.send(MOVED, FIRST);

    assertThatThrownBy(bus::drain).isSameAs(failed);
  }

  @Test
  void aFaultCanBeSwitchedOff() {
    onMoved((parcel, context) -> seen.add(parcel));
    bus.inject().duplicates().reorderingWithinKeys().duplicates(false).reordering(false);
    List<ParcelEvent> sent = bus.samples(MOVED, 10);
    sent.forEach(parcel -> bus.send(MOVED, parcel));

    bus.drain();

    assertThat(seen).isEqualTo(sent);
  }

  @Test
  void aBuilderThatIsPassedInIsNotChanged() {
    PipelineBuilder consumer =
        ConsumerPipeline.builder("tracker").on(MOVED, (parcel, context) -> seen.add(parcel));
    TestBus other = new TestBus(0).subscribe(consumer);
    other.pipeline(consumer);
    other.inject().failureBeforeHandler(MOVED, 1);

    bus.subscribe(consumer).send(MOVED, FIRST);

    assertThat(bus.drain()).singleElement().returns(Reason.HANDLED, a -> a.outcome().reason());
  }

  @Test
  void aFailureIsRetriedWhenItsBackoffIsOverOnTheBusesClock() {
    onMoved((parcel, context) -> seen.add(parcel));
    bus.inject().failureBeforeHandler(MOVED, 1).failureAfterHandler(MOVED, 1);
    bus.send(MOVED, FIRST);

    assertThat(bus.drainFor(Duration.ofMillis(9_999))).hasSize(1);
    assertThat(seen).isEmpty();
    assertThat(bus.drainFor(Duration.ofMillis(1))).hasSize(1);
    assertThat(seen).hasSize(1);
    assertThat(bus.drain()).singleElement().returns(Reason.HANDLED, a -> a.outcome().reason());
    assertThat(seen).hasSize(2);
    assertThat(bus.clock().instant()).hasToString("2026-01-01T00:01:00Z");
  }

  @Test
  void aRefusedEventFailsItsPublisherAndHoldsBackItsKey() {
    bus.inject().failureToPublish(NOTED, 1);
    ParcelEvent other = new ParcelEvent("b", 1);

    assertThatThrownBy(() -> bus.publisher().publishAll(NOTED, List.of(FIRST, SECOND, other), FLOW))
        .isInstanceOf(PublishException.class);
    bus.published(NOTED).assertExactly(other);
  }

  @Test
  void assertHandledFailsWithTheHandlersException() {
    assertThatThrownBy(() -> bus.assertHandled(MOVED, FIRST))
        .hasMessageStartingWith("No consumer takes Parcel.Moved.");
    IOException failure = new IOException("no database");
    onMoved(
        (parcel, context) -> {
          throw failure;
        });

    assertThatThrownBy(() -> bus.assertHandled(MOVED, FIRST))
        .hasMessageContaining("tracker: Parcel.Moved, attempt 5: dead_letter, retryable_error")
        .hasCauseReference(failure);
  }

  @Test
  void aRawBodyGoesThroughThePipeline() {
    onMoved((parcel, context) -> seen.add(parcel));
    bus.sendRaw("Parcel.Moved", "not JSON");
    bus.drain();

    assertThat(bus.deadLetters()).singleElement().returns(Reason.UNREADABLE, one -> one.reason());
  }

  @Test
  void handlersThatPublishInACircleFailTheTest() {
    onMoved((parcel, context) -> bus.publisher().publish(MOVED, parcel, FLOW));
    bus.send(MOVED, FIRST);

    assertThatThrownBy(bus::drain).hasMessageStartingWith("The deliveries do not end.");
  }

  @Test
  void anIdempotentHandlerIsSafe() {
    Set<ParcelEvent> stored = new HashSet<>();
    onMoved((parcel, context) -> stored.add(parcel));

    bus.assertSafeUnderRedelivery(MOVED, () -> stored);

    assertThat(stored).hasSize(3);
  }

  @Test
  void aHandlerThatRepeatsItsWorkIsCaughtThoughTheStateIsALiveObject() {
    AtomicInteger count = new AtomicInteger();
    onMoved((parcel, context) -> count.incrementAndGet());

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(MOVED, () -> count))
        .hasMessageStartingWith("A redelivery changed the state from 3 to 4.");
  }

  @Test
  void aLateDuplicateThatOverwritesNewerDataIsCaught() {
    Map<String, Long> steps = new HashMap<>();
    onMoved((parcel, context) -> steps.put(parcel.id(), parcel.step()));

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(MOVED, () -> steps, FIRST, SECOND))
        .hasMessageStartingWith("A redelivery changed the state from {a=2} to {a=1}.");
  }

  @Test
  void anEventThatIsPublishedAgainMustKeepItsKey() {
    onMoved((parcel, context) -> note(parcel));
    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(MOVED, () -> null))
        .hasMessageStartingWith("A redelivery published Parcel.Noted under a new idempotency key");

    EventContract<ParcelEvent> other = new ParcelEvent.Codec("Parcel.Lost", "1.0.0", Transport.SQS);
    bus.subscribe(
        ConsumerPipeline.builder("keyed")
            .on(
                other,
                (parcel, context) ->
                    bus.publisher().publish(NOTED, parcel, FLOW.withIdempotencyKey(parcel.id()))));
    bus.assertSafeUnderRedelivery(other, () -> null);
  }

  @Test
  void aStateThatShowsNothingProvesNothing() {
    onMoved((parcel, context) -> seen.add(parcel));

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(MOVED, () -> "constant"))
        .hasMessageStartingWith("The first delivery changed no state and published nothing");
  }

  @Test
  void aHandlerThatThrowsOnADuplicateIsNotSafe() {
    onMoved(
        (parcel, context) -> {
          if (seen.contains(parcel)) {
            throw new IllegalStateException("duplicate key");
          }
          seen.add(parcel);
        });

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(MOVED, () -> seen))
        .hasMessageStartingWith("An event was given up.")
        .hasRootCauseMessage("duplicate key");
  }

  private void onMoved(EventHandler<ParcelEvent> handler) {
    bus.subscribe(ConsumerPipeline.builder("tracker").on(MOVED, handler));
  }

  private void note(ParcelEvent parcel) {
    bus.publisher().publish(NOTED, parcel, PublishOptions.defaults());
  }

  private List<Long> stepsOf(String id) {
    return seen.stream().filter(parcel -> parcel.id().equals(id)).map(ParcelEvent::step).toList();
  }
}
