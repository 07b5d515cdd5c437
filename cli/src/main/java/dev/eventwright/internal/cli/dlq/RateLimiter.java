package dev.eventwright.internal.cli.dlq;

import dev.eventwright.Timing;
import java.time.Duration;
import java.time.Instant;

/** Limits how many letters are sent in a second. Idle time is not saved up for a burst. */
final class RateLimiter {
  private final Timing timing;
  private final Duration interval;
  private Instant nextFree = Instant.MIN;

  RateLimiter(int perSecond, Timing timing) {
    this.timing = timing;
    this.interval = Duration.ofSeconds(1).dividedBy(perSecond);
  }

  void awaitTurn(int letters) throws InterruptedException {
    Instant now = timing.now();
    if (now.isBefore(nextFree)) {
      timing.sleep(Duration.between(now, nextFree));
      now = nextFree;
    }
    nextFree = now.plus(interval.multipliedBy(letters));
  }
}
