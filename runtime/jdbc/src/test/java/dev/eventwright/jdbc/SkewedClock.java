package dev.eventwright.jdbc;

import dev.eventwright.Timing;
import java.time.Duration;
import java.time.Instant;

/** A clock that stands still, some days off the real time, and never sleeps. */
record SkewedClock(Instant now) implements Timing {
  SkewedClock(int days) {
    this(Instant.now().plus(Duration.ofDays(days)));
  }

  @Override
  public void sleep(Duration duration) {}

  @Override
  public double jitter() {
    return 0;
  }
}
