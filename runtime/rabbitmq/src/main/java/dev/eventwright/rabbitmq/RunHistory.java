package dev.eventwright.rabbitmq;

import dev.eventwright.internal.RecentMessages;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what became of messages that are not acknowledged yet, by fingerprint, in case a lost
 * connection brings them again. Thread-safe.
 */
final class RunHistory {

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  synchronized void put(String fingerprint, Entry entry) {
    entries.remove(fingerprint);
    entries.put(fingerprint, entry);
    RecentMessages.forgetOldest(entries.keySet());
  }

  synchronized @Nullable Entry take(String fingerprint) {
    return entries.remove(fingerprint);
  }

  sealed interface Entry {}

  /** Its handler returned, and the acknowledgement came too late. */
  record Handled() implements Entry {}

  /** Its handler ran for longer than the broker waits for an acknowledgement. */
  record Overran(Duration timeout) implements Entry {}

  /** It is waiting in this process for its next attempt. */
  record Failed(int failures, long retryAtNanos) implements Entry {
    Duration timeLeft() {
      return Duration.ofNanos(Math.max(0, retryAtNanos - System.nanoTime()));
    }
  }
}
