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
  private final @Nullable TimeLimit outer;

  private TimeLimit(Timing timing, Instant end) {
    this.timing = timing;
    this.endMillis = end.toEpochMilli();
    this.outer = CURRENT.get();
  }

  /** Sets this thread's limit until the result is closed. */
  public static TimeLimit until(Instant end, Timing timing) {
    TimeLimit limit = new TimeLimit(timing, end);
    CURRENT.set(limit);
    return limit;
  }

  /** Returns the time left: zero once it is over, and {@link Long#MAX_VALUE} with no limit. */
  public static long millisLeft() {
    TimeLimit limit = CURRENT.get();
    return limit == null
        ? Long.MAX_VALUE
        : Math.max(0, limit.endMillis - limit.timing.now().toEpochMilli());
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
