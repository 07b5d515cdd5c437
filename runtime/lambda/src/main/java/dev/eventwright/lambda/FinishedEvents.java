package dev.eventwright.lambda;

import dev.eventwright.internal.RecentMessages;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Remembers what was settled of a batch that ran out of time and will come again whole. A slow
 * handler would otherwise never get past its first events. It is thread-safe.
 */
final class FinishedEvents {

  private final Set<String> ids = new LinkedHashSet<>();

  /** Returns the events that have yet to run. */
  synchronized <T extends LambdaRecord> List<T> unfinished(List<T> batch) {
    if (ids.isEmpty()) {
      return batch;
    }
    List<T> left = new ArrayList<>();
    for (T event : batch) {
      if (!ids.contains(idOf(event))) {
        left.add(event);
      }
    }
    return left;
  }

  /** Notes the outcomes of the events that ran, and forgets a batch that has ended. */
  synchronized void note(
      List<? extends LambdaRecord> batch,
      List<? extends LambdaRecord> ran,
      List<Outcome> outcomes) {
    boolean ended = true;
    boolean outOfTime = false;
    for (Outcome outcome : outcomes) {
      ended &= outcome.settled();
      outOfTime |= outcome.reason() == Reason.OUT_OF_TIME;
    }
    if (ended && !ids.isEmpty()) {
      for (LambdaRecord event : batch) {
        ids.remove(idOf(event));
      }
    }
    for (int i = 0; !ended && outOfTime && i < ran.size(); i++) {
      // With no id, an equal body could be another event.
      if (outcomes.get(i).settled() && !ran.get(i).messageId.startsWith(SubscriberEvent.NO_ID)) {
        ids.add(idOf(ran.get(i)));
      }
    }
    if (!ended) {
      RecentMessages.forgetOldest(ids);
    }
  }

  /** A raw event's id is its producer's, who may have used it for another event too. */
  private static String idOf(LambdaRecord event) {
    return event.messageId + " " + event.body().hashCode();
  }
}
