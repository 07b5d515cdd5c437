package dev.eventwright.internal.consume;

import dev.eventwright.Timing;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.observe.Metrics;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the deliveries of one batch share: the clock, the deadline, the metrics and the stop. */
final class BatchContext {
  private static final long MILLIS_TO_SETTLE = 1_500;

  final Timing timing;
  final Instant start;
  final @Nullable Deadline deadline;
  final @Nullable Metrics metrics;

  /** Null if the caller has no other way to stop than to interrupt its thread. */
  private final @Nullable StopSignal stop;

  /** Set once the batch is to end early. What has not run is then handed back. */
  volatile boolean interrupted;

  BatchContext(
      Timing timing,
      Instant start,
      @Nullable Deadline deadline,
      @Nullable Metrics metrics,
      @Nullable StopSignal stop) {
    this.timing = timing;
    this.start = start;
    this.deadline = deadline;
    this.metrics = metrics;
    this.stop = stop;
  }

  /** Returns the time, or 0 where there is no deadline to compare it with. */
  long millisIfTimed() {
    return deadline == null ? 0 : timing.now().toEpochMilli();
  }

  /** Returns the time left for work, which is negative inside the deadline's margin. */
  long workMillisLeft() {
    return deadline == null ? Long.MAX_VALUE : deadline.workMillisLeft(millisIfTimed());
  }

  /**
   * Has this thread's calls end early enough for their message to be settled if they hang. With no
   * deadline there is no limit to close.
   */
  @Nullable TimeLimit limitCalls() {
    return limitKeepingBack(MILLIS_TO_SETTLE);
  }

  /** Makes a call that settles a message, in the time kept for that. Returns what it threw. */
  @Nullable Throwable failureOf(Interrupts.Call call) {
    TimeLimit limit = limitKeepingBack(0);
    try (limit) {
      return Interrupts.failureOf(call);
    }
  }

  private @Nullable TimeLimit limitKeepingBack(long millis) {
    if (deadline == null) {
      return null;
    }
    // A call that starts late may use half of the margin, since it would otherwise always fail.
    long halfMargin = deadline.marginMillis() / 2;
    return TimeLimit.until(deadline.at().minusMillis(halfMargin), halfMargin + millis, timing);
  }

  /** Returns whether an interrupt during a handler came from a stop, and not from the handler. */
  boolean isStop(@Nullable Throwable thrown) {
    return interrupted
        || (stop != null ? stop.isStopping() : thrown instanceof InterruptedException);
  }
}
