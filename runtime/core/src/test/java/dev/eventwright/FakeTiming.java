package dev.eventwright;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

final class FakeTiming implements Timing {
  final List<Long> sleptMillis = new ArrayList<>();
  boolean interruptsSleep;
  double jitter;

  /** If set, it takes the place of the fixed jitter. */
  Random randomJitter;

  volatile Instant now = Instant.parse("2026-01-02T03:04:00Z");

  synchronized void pass(long millis) {
    now = now.plusMillis(millis);
  }

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public synchronized void sleep(Duration duration) throws InterruptedException {
    if (interruptsSleep) {
      throw new InterruptedException();
    }
    sleptMillis.add(duration.toMillis());
    pass(duration.toMillis());
  }

  @Override
  public double jitter() {
    return randomJitter != null ? randomJitter.nextDouble() : jitter;
  }
}
