package dev.eventwright.testkit;

import dev.eventwright.EventContract;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.function.Predicate;

/**
 * What goes wrong on a {@link TestBus} from now on. A failure that is asked for and never happens
 * fails the test.
 *
 * <pre>{@code
 * bus.inject().duplicates().reordering().failureAfterHandler(OrderCreated.CONTRACT, 2);
 * }</pre>
 */
public final class Faults {
  enum Stage {
    PUBLISHING,
    BEFORE_HANDLER,
    AFTER_HANDLER
  }

  private final Random random;
  private final List<Failure> failures = new ArrayList<>();
  private boolean duplicates;
  private boolean reorders;
  private boolean keepsGroups = true;

  Faults(Random random) {
    this.random = random;
  }

  /** Delivers every event twice. */
  public synchronized Faults duplicates() {
    return duplicates(true);
  }

  /** Turns {@link #duplicates()} on or off. */
  public synchronized Faults duplicates(boolean on) {
    duplicates = on;
    return this;
  }

  /**
   * Shuffles the waiting events, but keeps those of one ordering key in order, as FIFO does. What
   * handlers publish waits to be shuffled until all else that the drain delivers has ended.
   */
  public synchronized Faults reordering() {
    return reordering(true);
  }

  /** Turns {@link #reordering()} on or off. Off also ends {@link #reorderingWithinKeys()}. */
  public synchronized Faults reordering(boolean on) {
    reorders = on;
    keepsGroups |= !on;
    return this;
  }

  /** Shuffles the waiting events whatever their ordering keys, as a standard queue may. */
  public synchronized Faults reorderingWithinKeys() {
    keepsGroups = false;
    return reordering();
  }

  /** Throws a retryable exception in place of the next {@code times} calls of a handler. */
  public Faults failureBeforeHandler(EventContract<?> contract, int times) {
    return add(Stage.BEFORE_HANDLER, contract, times);
  }

  /**
   * Throws a retryable exception after the next {@code times} calls of a handler that return. The
   * work is done and the event comes again, as after a crash.
   */
  public Faults failureAfterHandler(EventContract<?> contract, int times) {
    return add(Stage.AFTER_HANDLER, contract, times);
  }

  /** Refuses the next {@code times} events that the code under test publishes, for good. */
  public Faults failureToPublish(EventContract<?> contract, int times) {
    return add(Stage.PUBLISHING, contract, times);
  }

  private synchronized Faults add(Stage stage, EventContract<?> contract, int times) {
    if (times < 1) {
      throw new IllegalArgumentException("times must be at least 1.");
    }
    failures.add(new Failure(stage, contract, times));
    return this;
  }

  /** Uses up one failure at this stage, if there is one for such a contract. */
  synchronized boolean takeFailure(Stage stage, Predicate<EventContract<?>> concerns) {
    for (int i = 0; i < failures.size(); i++) {
      Failure failure = failures.get(i);
      if (failure.stage() == stage && failure.left() > 0 && concerns.test(failure.contract())) {
        failures.set(i, new Failure(stage, failure.contract(), failure.left() - 1));
        return true;
      }
    }
    return false;
  }

  synchronized List<String> unused() {
    return failures.stream()
        .filter(failure -> failure.left() > 0)
        .map(failure -> failure.left() + " of " + failure.contract() + " at " + failure.stage())
        .toList();
  }

  synchronized boolean reorders() {
    return reorders;
  }

  synchronized boolean keepsGroups() {
    return keepsGroups;
  }

  /** Returns the deliveries that these events become. */
  synchronized List<OutgoingEvent> duplicateAndShuffle(List<OutgoingEvent> events) {
    List<OutgoingEvent> inOrder =
        events.stream()
            .flatMap(event -> Collections.nCopies(duplicates ? 2 : 1, event).stream())
            .toList();
    if (!reorders) {
      return inOrder;
    }
    List<OutgoingEvent> shuffled = new ArrayList<>(inOrder);
    Collections.shuffle(shuffled, random);
    if (keepsGroups) {
      // Each key keeps the places that it drew, and fills them in its own order.
      Map<String, Queue<OutgoingEvent>> groups = new HashMap<>();
      for (OutgoingEvent event : inOrder) {
        groups.computeIfAbsent(event.orderingKey(), key -> new ArrayDeque<>()).add(event);
      }
      shuffled.replaceAll(
          event ->
              event.orderingKey() == null
                  ? event
                  : Objects.requireNonNull(groups.get(event.orderingKey())).remove());
    }
    return shuffled;
  }

  private record Failure(Stage stage, EventContract<?> contract, int left) {}
}
