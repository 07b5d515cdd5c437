package dev.eventwright.internal.publish;

import dev.eventwright.PublishResult;
import dev.eventwright.Timing;
import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.Destination.Rejection;
import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.UnsendableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends events within a destination's limits, and retries the entries that can be retried.
 *
 * <p>Where order counts, an event waits until the one before it in its group is accepted. Were they
 * in one call, the first could fail alone and arrive second.
 */
public final class BatchSender {
  private static final int MAX_TRIES = 3;
  private static final Backoff BACKOFF = new Backoff(100, 1000);

  private final Destination destination;
  private final Timing timing;
  private final List<Entry> entries = new ArrayList<>();
  private final Deque<Entry> ready = new ArrayDeque<>();
  private @Nullable RuntimeException storeFailure;

  private BatchSender(Destination destination, Timing timing) {
    this.destination = destination;
    this.timing = timing;
  }

  /** Returns one result for each event, in order. */
  public static List<PublishResult> send(
      Destination destination, List<OutgoingEvent> events, Timing timing) {
    BatchSender sender = new BatchSender(destination, timing);
    sender.enqueue(events);
    RuntimeException stop = sender.sendAll();
    List<PublishResult> results = new ArrayList<>(events.size());
    for (Entry entry : sender.entries) {
      RuntimeException failure = entry.accepted || entry.failure != null ? entry.failure : stop;
      results.add(new PublishResult(entry.event.eventId(), failure));
    }
    return results;
  }

  private void enqueue(List<OutgoingEvent> events) {
    Map<String, Entry> lastOfGroup = new HashMap<>();
    for (OutgoingEvent event : events) {
      Entry entry = new Entry(event, destination.sizeOf(event));
      entry.refusal = Limits.refusal(destination, event, entry.size);
      entries.add(entry);
      Entry before =
          destination.ordered() ? lastOfGroup.put(destination.groupOf(event), entry) : null;
      if (before == null) {
        ready.add(entry);
      } else {
        before.nextInGroup = entry;
      }
    }
  }

  /** Returns the failure that ended it early, if any. After one call fails, no more are tried. */
  private @Nullable RuntimeException sendAll() {
    try {
      for (List<Entry> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
        call(batch);
      }
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new IllegalStateException("The thread was interrupted before a retry.", e);
    } catch (RuntimeException e) {
      return e;
    }
  }

  private List<Entry> nextBatch() {
    List<Entry> batch = new ArrayList<>();
    long limit = destination.maxBatchBytes();
    long bytes = 0;
    while (!ready.isEmpty() && batch.size() < destination.maxBatchSize()) {
      Entry entry = ready.getFirst();
      if (destination instanceof LargeEventDestination large && entry.refusal == null) {
        fit(entry, large);
      }
      if (entry.refusal != null) {
        fail(ready.removeFirst(), entry.refusal);
      } else if (bytes + entry.size > limit) {
        break;
      } else {
        bytes += entry.size;
        batch.add(ready.removeFirst());
      }
    }
    return batch;
  }

  /** Uploads an event when its turn comes, once. If that fails, the small events still go. */
  private void fit(Entry entry, LargeEventDestination large) {
    if (entry.fitted || !large.needsStore(entry.event, entry.size)) {
      return;
    }
    entry.fitted = true;
    try {
      if (storeFailure == null) {
        entry.event = large.fit(entry.event);
        entry.size = large.sizeOf(entry.event);
      }
    } catch (StoreFailedException e) {
      // The next uploads would fail as slowly.
      storeFailure = e;
    } catch (UnsendableException e) {
      entry.refusal = e;
    }
    entry.refusal = storeFailure != null ? storeFailure : entry.refusal;
  }

  private void call(List<Entry> batch) throws InterruptedException {
    List<OutgoingEvent> events = new ArrayList<>(batch.size());
    for (Entry entry : batch) {
      events.add(entry.event);
    }
    Map<Integer, Rejection> rejections = new HashMap<>();
    for (Rejection rejection : destination.send(events)) {
      rejections.put(rejection.index(), rejection);
    }
    int mostTries = 0;
    for (int i = 0; i < batch.size(); i++) {
      Entry entry = batch.get(i);
      Rejection rejection = rejections.get(i);
      entry.tries++;
      if (rejection == null) {
        entry.accepted = true;
        if (entry.nextInGroup != null) {
          ready.add(entry.nextInGroup);
        }
      } else if (rejection.retryable() && entry.tries < MAX_TRIES) {
        ready.add(entry);
        mostTries = Math.max(mostTries, entry.tries);
      } else {
        fail(entry, new RejectedException(rejection));
      }
    }
    if (mostTries > 0) {
      waitToRetry(BACKOFF.after(mostTries, timing.jitter()));
    }
  }

  private void waitToRetry(Duration wait) throws InterruptedException {
    if (wait.toMillis() >= TimeLimit.millisLeft()) {
      throw new IllegalStateException("The invocation has no time left for a retry.");
    }
    timing.sleep(wait);
  }

  private static void fail(Entry entry, RuntimeException failure) {
    entry.failure = failure;
    if (entry.nextInGroup != null) {
      RuntimeException heldBack =
          new IllegalStateException("An earlier event of its ordering group failed.", failure);
      for (Entry next = entry.nextInGroup; next != null; next = next.nextInGroup) {
        next.failure = heldBack;
      }
    }
  }

  private static final class Entry {
    OutgoingEvent event;
    long size;
    boolean fitted;
    @Nullable Entry nextInGroup;
    @Nullable RuntimeException refusal;
    @Nullable RuntimeException failure;
    boolean accepted;
    int tries;

    Entry(OutgoingEvent event, long size) {
      this.event = event;
      this.size = size;
    }
  }
}
