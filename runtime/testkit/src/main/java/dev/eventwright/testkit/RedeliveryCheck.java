package dev.eventwright.testkit;

import dev.eventwright.transport.OutgoingEvent;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes some deliveries, makes each again, and fails if a second one has an effect. */
record RedeliveryCheck(
    FaultInjectingDestination destination, DeliveryRecorder recorder, Supplier<?> state) {
  /** Each delivery fails by itself if its event is not handled. */
  void run(List<Runnable> deliveries) {
    int start = recorder.count();
    int earlier = destination.published().size();
    Snapshot before = Snapshot.of(state.get());
    deliveries.forEach(Runnable::run);
    Snapshot once = Snapshot.of(state.get());
    List<OutgoingEvent> published = destination.published();
    if (once.isLike(before) && published.size() == earlier) {
      throw recorder.failure(
          "The first delivery changed no state and published nothing, so a second would prove"
              + " nothing. Pass a state that shows the handler's work.",
          start);
    }
    Set<String> known = new HashSet<>();
    published.forEach(event -> known.add(Envelopes.identity(event)));
    int checked = published.size();
    for (Runnable delivery : deliveries) {
      delivery.run();
      Snapshot twice = Snapshot.of(state.get());
      if (!twice.isLike(once)) {
        throw recorder.failure(
            "A redelivery changed the state from %s to %s.".formatted(once.text(), twice.text()),
            start);
      }
      for (published = destination.published(); checked < published.size(); checked++) {
        OutgoingEvent again = published.get(checked);
        if (!known.contains(Envelopes.identity(again))) {
          throw recorder.failure(
              ("A redelivery published %s under a new idempotency key, so its consumers would"
                      + " take it for a new event. Give its contract an idempotencyKey whose value"
                      + " comes from the incoming event.")
                  .formatted(again.eventType()),
              start);
        }
      }
    }
  }

  /** The text shows a change in a live object, which always equals itself. */
  private record Snapshot(@Nullable Object value, String text) {
    static Snapshot of(@Nullable Object value) {
      String inBrackets = Arrays.deepToString(new Object[] {value});
      return new Snapshot(value, inBrackets.substring(1, inBrackets.length() - 1));
    }

    boolean isLike(Snapshot other) {
      return text.equals(other.text) && Objects.deepEquals(value, other.value);
    }
  }
}
