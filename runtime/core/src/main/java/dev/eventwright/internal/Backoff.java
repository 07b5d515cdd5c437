package dev.eventwright.internal;

import java.time.Duration;

/**
 * A wait that grows with each failure, up to a limit.
 *
 * @param factor how many times longer each wait is than the one before
 * @param jitterShare the largest part of a wait that jitter takes away
 */
public record Backoff(long firstMillis, long longestMillis, int factor, double jitterShare) {
  /** Creates a wait that doubles, and of which jitter takes up to half. */
  public Backoff(long firstMillis, long longestMillis) {
    this(firstMillis, longestMillis, 2, 0.5);
  }

  /**
   * Returns the wait after the given failure, counted from 1. A {@code jitter} from 0 to 1 shortens
   * it, so that what failed together does not retry together.
   */
  public Duration after(int failure, double jitter) {
    double grown = firstMillis == 0 ? 0 : firstMillis * Math.pow(factor, failure - 1);
    double full = Math.min(grown, (double) longestMillis);
    return Duration.ofMillis(Math.round(full * (1 - jitter * jitterShare)));
  }
}
