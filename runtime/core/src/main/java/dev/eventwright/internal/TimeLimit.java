package dev.eventwright.internal;

import dev.eventwright.Timing;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The time by which the calls on this thread must have ended, so that a Lambda function can still
 * answer. The pipeline sets it for a batch, and adapters shorten their timeouts to fit it.
 */
public final class TimeLimit implements AutoCloseable {
  private static final ThreadLocal<TimeLimit> CURRENT = new ThreadLocal<>();

  private final Timing timing;
  private final long endMillis;
  private final long keptBackMillis;
  private final @Nullable TimeLimit outer;

  private TimeLimit(Timing timing, Instant end, long keptBackMillis) {
    this.keptBackMillis = keptBackMillis;
    this.timing = timing;
    this.outer = CURRENT.get();
    this.endMillis = Math.min(end.toEpochMilli(), outer == null ? Long.MAX_VALUE : outer.endMillis);
  }

  /** Sets this thread's limit until the result is closed. It never extends one that is set. */
  public static TimeLimit until(Instant end, Timing timing) {
    return until(end, 0, timing);
  }

  /**
   * Sets a limit under which each call leaves some time for what follows it. Near the end, a call
   * gets half of what is left.
   */
  public static TimeLimit until(Instant end, long keptBackMillis, Timing timing) {
    TimeLimit limit = new TimeLimit(timing, end, keptBackMillis);
    CURRENT.set(limit);
    return limit;
  }

  /**
   * Returns the time for a call: zero once it is over, and {@link Long#MAX_VALUE} with no limit.
   */
  public static long millisLeft() {
    TimeLimit limit = CURRENT.get();
    if (limit == null) {
      return Long.MAX_VALUE;
    }
    long left = Math.max(0, limit.endMillis - limit.timing.now().toEpochMilli());
    return Math.max(left - limit.keptBackMillis, left / 2);
  }

  @Override
  public void close() {
    if (outer == null) {
      CURRENT.remove();
    } else {
      CURRENT.set(outer);
    }
  }
}
