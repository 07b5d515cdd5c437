package dev.eventwright.rabbitmq;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Puts the messages that earlier readers left unacknowledged back in their first order.
 *
 * <p>A quorum queue places a message that it gets back behind those that it got back before. So if
 * one reader leaves 1 to 9, and the next takes and leaves 1 to 3, the queue has 4 to 9 first. The
 * earlier messages have always come back at least as often, so sorting by that count mends it.
 */
final class OrderRestorer {
  private static final Duration QUIET = Duration.ofSeconds(1);

  private final Consumer<ReceivedMessage> next;
  private final List<ReceivedMessage> gathered = new ArrayList<>();
  private boolean passesThrough;
  private volatile boolean sawNewMessage;

  OrderRestorer(Consumer<ReceivedMessage> next) {
    this.next = next;
  }

  /** Keeps a message until {@link #release}, or passes it on after that. */
  synchronized void add(ReceivedMessage message) {
    if (passesThrough) {
      next.accept(message);
    } else {
      gathered.add(message);
      sawNewMessage |= message.returns == 0;
    }
  }

  /** Returns whether all the returned messages are here, since a queue delivers those first. */
  boolean hasAllReturned() {
    return sawNewMessage;
  }

  /** Removes and returns, in order, the messages that are nearing a queue's delivery limit. */
  synchronized List<ReceivedMessage> takeOftenReturned() {
    sort();
    List<ReceivedMessage> taken =
        gathered.stream().takeWhile(ReceivedMessage::wasOftenReturned).toList();
    gathered.subList(0, taken.size()).clear();
    return taken;
  }

  /** Passes on all that was kept, in order. */
  synchronized void release() {
    sort();
    gathered.forEach(next);
    gathered.clear();
    passesThrough = true;
  }

  /**
   * Widens a reader's prefetch until it has enough, or all that its queue holds.
   *
   * @param expected how many messages it should then have received in all. The queue's own count
   *     leaves out those that are still on their way
   */
  static void read(
      QueueReader reader,
      int expected,
      BooleanSupplier enough,
      Declarations broker,
      Subscription subscription)
      throws IOException, InterruptedException {
    Stopwatch quiet = new Stopwatch();
    for (int seen = 0; !enough.getAsBoolean(); Thread.sleep(1)) {
      subscription.requireOpen();
      if (reader.received() > seen) {
        seen = reader.received();
        quiet.restart();
        continue;
      }
      // Some may have expired, or gone to a consumer that knows nothing of the lock.
      boolean mayBeAll = seen >= expected || quiet.lap(QUIET);
      if (mayBeAll && broker.isDrained(reader.queue())) {
        return;
      }
      if (reader.isFull()) {
        reader.widen();
      }
    }
  }

  private void sort() {
    gathered.sort(Comparator.comparingInt(message -> -message.returns));
  }
}
