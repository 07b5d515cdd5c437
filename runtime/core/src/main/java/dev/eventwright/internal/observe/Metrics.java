package dev.eventwright.internal.observe;

import dev.eventwright.DeliveryReport;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gathers the metrics of one batch, or of one call of a publisher. It is safe on many threads. */
public final class Metrics {
  private static final ThreadLocal<@Nullable Metrics> CURRENT = new ThreadLocal<>();
  private static final int USUAL_LINE = 1024;
  private static final int NO_MAJOR = -1;

  private final MetricsOutput output;
  private final @Nullable String operation;
  private final List<MetricSeries> all = new ArrayList<>(2);

  Metrics(MetricsOutput output, @Nullable String operation) {
    this.output = output;
    this.operation = operation;
  }

  /** Lets what this thread publishes join a batch's metrics. Null metrics need no scope. */
  public static @Nullable Scope enter(@Nullable Metrics metrics) {
    if (metrics == null) {
      return null;
    }
    Scope scope = new Scope(CURRENT.get());
    CURRENT.set(metrics);
    return scope;
  }

  /** Returns whether a try counts as failed, rather than as done, dropped or put off. */
  public static boolean isFailure(Outcome outcome) {
    return metricOf(outcome) == Metric.FAILURES;
  }

  static @Nullable Metrics current() {
    return CURRENT.get();
  }

  synchronized void delivered(DeliveryReport report) {
    Outcome outcome = report.outcome();
    MetricSeries series = series(operation, report.eventType(), report.majorVersion(), null);
    Metric counted = metricOf(outcome);
    if (counted != null) {
      series.count(counted, 1);
    }
    if (!outcome.settled()) {
      series.count(Metric.RETRIES, 1);
    } else if (outcome.disposition() != Disposition.ACKNOWLEDGE) {
      String disposition = outcome.disposition() == Disposition.DISCARD ? "discard" : "dead_letter";
      series(operation, report.eventType(), NO_MAJOR, disposition).count(Metric.DISPOSITIONS, 1);
    }
    Duration handlerTime = report.handlerTime();
    if (handlerTime != null) {
      series.time(Metric.HANDLER_TIME, handlerTime);
    }
    Duration lag = report.lag();
    if (lag != null) {
      series.time(Metric.LAG, lag);
    }
  }

  public synchronized void deadLetterFailed(String eventType) {
    series(operation, eventType, NO_MAJOR, null).count(Metric.DEAD_LETTER_FAILURES, 1);
  }

  /** It has no operation, so that it is one metric whether or not a handler published. */
  synchronized void published(String eventType, int succeeded, int failed) {
    MetricSeries series = series(null, eventType, NO_MAJOR, null);
    series.count(Metric.PUBLISHED, succeeded);
    series.count(Metric.NOT_PUBLISHED, failed);
  }

  synchronized void flush() {
    if (all.isEmpty()) {
      return;
    }
    StringBuilder lines = new StringBuilder(USUAL_LINE);
    long now = output.timing().now().toEpochMilli();
    for (int i = 0; i < all.size(); i++) {
      all.get(i).writeTo(lines, output, now);
    }
    all.clear();
    output.write(lines);
  }

  // Not a switch, which would cost the cold start another class.
  private static @Nullable Metric metricOf(Outcome outcome) {
    Reason reason = outcome.reason();
    if (reason == Reason.HANDLED) {
      return Metric.PROCESSED;
    }
    if (reason == Reason.DUPLICATE) {
      return Metric.DUPLICATES;
    }
    if (outcome.disposition() == Disposition.ACKNOWLEDGE) {
      return Metric.UNROUTED;
    }
    boolean waits =
        reason == Reason.IN_PROGRESS
            || reason == Reason.HELD_BACK
            || reason == Reason.OUT_OF_TIME
            || reason == Reason.INTERRUPTED;
    return waits || outcome.disposition() == Disposition.DISCARD ? null : Metric.FAILURES;
  }

  private MetricSeries series(
      @Nullable String operation, String eventType, int major, @Nullable String disposition) {
    for (int i = 0; i < all.size(); i++) {
      MetricSeries series = all.get(i);
      if (series.major == major
          && series.eventType.equals(eventType)
          && Objects.equals(series.operation, operation)
          && Objects.equals(series.disposition, disposition)) {
        return series;
      }
    }
    MetricSeries series = new MetricSeries(operation, eventType, major, disposition);
    all.add(series);
    return series;
  }

  /** The time during which a thread works for a batch. */
  public static final class Scope implements AutoCloseable {
    private final @Nullable Metrics outer;

    private Scope(@Nullable Metrics outer) {
      this.outer = outer;
    }

    @Override
    public void close() {
      CURRENT.set(outer);
    }
  }
}
