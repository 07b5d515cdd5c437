package dev.eventwright.internal.consume;

import dev.eventwright.internal.RecentMessages;
import dev.eventwright.transport.Delivery;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers why this process handed recent messages back. SQS counts receives and not failures, and
 * a stream counts nothing, so only this tells a message that failed from one that waited. Another
 * instance may get the next delivery, so the policy must be safe without it. It is thread-safe.
 */
final class FailureHistory {

  /**
   * How a message stood when it was last handed back.
   *
   * @param receive the transport's count of its deliveries at that time
   * @param attempts how many attempts it had used
   * @param firstFailure when it first failed in this process, or null if it has not
   */
  record Entry(int receive, int attempts, @Nullable Instant firstFailure) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** Lets a consumer with no failures skip the lock. */
  private volatile boolean empty = true;

  @Nullable Entry of(Delivery delivery) {
    if (empty) {
      return null;
    }
    synchronized (this) {
      return entries.get(delivery.messageId());
    }
  }

  /**
   * Returns whether a message's last delivery may have ended in a crash or a timeout: it has been
   * received several times, and this process did not hand it back.
   */
  boolean mayHaveCrashed(Delivery delivery) {
    if (delivery.attempt() < BatchRunner.FIRST_SUSPECT_RECEIVE
        || delivery.capabilities() != Delivery.Capabilities.QUEUE) {
      return false;
    }
    Entry entry = of(delivery);
    return entry == null || entry.receive() != delivery.attempt() - 1;
  }

  synchronized void put(Delivery delivery, Entry entry) {
    entries.remove(delivery.messageId());
    entries.put(delivery.messageId(), entry);
    RecentMessages.forgetOldest(entries.keySet());
    empty = false;
  }

  void forget(Delivery delivery) {
    if (!empty) {
      synchronized (this) {
        entries.remove(delivery.messageId());
        empty = entries.isEmpty();
      }
    }
  }
}
