package dev.eventwright.internal.consume;

import dev.eventwright.Timing;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.observe.Metrics;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the deliveries of one batch share: the clock, the deadline, the metrics and the stop. */
final class BatchContext {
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

  /** Has this thread's calls end before the deadline. With no deadline there is none to close. */
  @Nullable TimeLimit limitCalls() {
    if (deadline == null) {
      return null;
    }
    // A function with a very short timeout must still be able to make a call.
    long quarter = (deadline.at().toEpochMilli() - start.toEpochMilli()) / 4;
    return TimeLimit.until(
        deadline.at().minusMillis(Math.min(deadline.marginMillis(), quarter)), timing);
  }

  /** Returns whether an interrupt during a handler came from a stop, and not from the handler. */
  boolean isStop(@Nullable Throwable thrown) {
    return interrupted
        || (stop != null ? stop.isStopping() : thrown instanceof InterruptedException);
  }
}
