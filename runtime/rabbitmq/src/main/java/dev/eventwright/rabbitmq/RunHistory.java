package dev.eventwright.rabbitmq;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what became of messages that are not acknowledged yet, by fingerprint, in case a lost
 * connection brings them again. Thread-safe.
 */
final class RunHistory {
  private static final int MOST_ENTRIES = 10_000;

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  synchronized void put(String fingerprint, Entry entry) {
    entries.remove(fingerprint);
    entries.put(fingerprint, entry);
    if (entries.size() > MOST_ENTRIES) {
      entries.remove(entries.keySet().iterator().next());
    }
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
