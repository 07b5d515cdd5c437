package dev.eventwright.internal.observe;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.json.Json;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values under one set of dimensions, and their lines in CloudWatch's embedded format. */
final class MetricSeries {
  /** CloudWatch takes no more values of one metric from one line. */
  private static final int VALUES_PER_LINE = 100;

  private static final int USUAL_BATCH = 10;

  final @Nullable String operation;
  final String eventType;

  /** Negative if the values are of no one major version. */
  final int major;

  final @Nullable String disposition;

  /** By metric: a count, or the number of times. */
  private final int[] counts = new int[Metric.ALL.length];

  /** By metric: its times in microseconds, if it has any. */
  private final long[][] micros = new long[Metric.ALL.length][];

  MetricSeries(
      @Nullable String operation, String eventType, int major, @Nullable String disposition) {
    this.major = major;
    this.operation = operation;
    this.eventType = eventType;
    this.disposition = disposition;
  }

  @SuppressWarnings("EnumOrdinal") // An EnumMap would box each count.
  void count(Metric metric, int more) {
    counts[metric.ordinal()] += more;
  }

  @SuppressWarnings("EnumOrdinal")
  void time(Metric metric, Duration time) {
    int slot = metric.ordinal();
    int taken = counts[slot]++;
    if (taken == 0) {
      micros[slot] = new long[USUAL_BATCH];
    } else if (taken == micros[slot].length) {
      micros[slot] = Arrays.copyOf(micros[slot], 2 * taken);
    }
    micros[slot][taken] = Math.max(0, time.toSeconds() * 1_000_000 + time.toNanosPart() / 1000);
  }

  /** The first line has the counts. Further ones have the times that did not fit. */
  void writeTo(StringBuilder json, MetricsOutput output, long nowMillis) {
    for (int from = 0; hasAny(from, false) || hasAny(from, true); from += VALUES_PER_LINE) {
      json.append("{\"_aws\":{\"Timestamp\":").append(nowMillis).append(",\"CloudWatchMetrics\":[");
      writeDirective(json, output, from, false);
      writeDirective(json, output, from, true);
      json.setLength(json.length() - 1);
      json.append("]}");
      writeDimension(json, "service", output.service());
      writeDimension(json, "operation", operation);
      writeDimension(json, "eventType", eventType);
      if (major >= 0) {
        json.append(",\"majorVersion\":\"").append(major).append('"');
      }
      writeDimension(json, "disposition", disposition);
      for (int slot = 0; slot < counts.length; slot++) {
        if (isOnLine(slot, from)) {
          writeValue(json, slot, from);
        }
      }
      json.append("}\n");
    }
  }

  /** Times go by operation alone, since each combination of dimensions is billed as a metric. */
  private void writeDirective(StringBuilder json, MetricsOutput output, int from, boolean times) {
    if (!hasAny(from, times)) {
      return;
    }
    Json.quote(output.namespace(), json.append("{\"Namespace\":"));
    json.append(",\"Dimensions\":[[\"service\"")
        .append(operation == null ? "" : ",\"operation\"")
        .append(times ? "" : ",\"eventType\"")
        .append(disposition == null ? "" : ",\"disposition\"")
        // A set of its own, since an alarm matches only the exact dimensions that it names.
        .append(
            times || major < 0 ? "" : "],[\"service\",\"operation\",\"eventType\",\"majorVersion\"")
        .append("]],\"Metrics\":[");
    for (int slot = 0; slot < counts.length; slot++) {
      if (Metric.ALL[slot].isTime() == times && isOnLine(slot, from)) {
        json.append("{\"Name\":\"").append(Metric.ALL[slot].shownAs);
        json.append(times ? "\",\"Unit\":\"Milliseconds\"}," : "\",\"Unit\":\"Count\"},");
      }
    }
    json.setLength(json.length() - 1);
    json.append("]},");
  }

  private static void writeDimension(StringBuilder json, String name, @Nullable String value) {
    if (value != null) {
      Json.quote(LogText.id(value), json.append(",\"").append(name).append("\":"));
    }
  }

  private void writeValue(StringBuilder json, int slot, int from) {
    json.append(",\"").append(Metric.ALL[slot].shownAs).append("\":");
    if (!Metric.ALL[slot].isTime()) {
      json.append(counts[slot]);
      return;
    }
    for (int i = from; i < Math.min(counts[slot], from + VALUES_PER_LINE); i++) {
      long millis = micros[slot][i] / 1000;
      int fraction = (int) (micros[slot][i] - 1000 * millis);
      json.append(i == from ? '[' : ',').append(millis);
      if (fraction > 0) {
        json.append(fraction < 10 ? ".00" : fraction < 100 ? ".0" : ".").append(fraction);
      }
    }
    json.append(']');
  }

  private boolean hasAny(int from, boolean times) {
    for (int slot = 0; slot < counts.length; slot++) {
      if (Metric.ALL[slot].isTime() == times && isOnLine(slot, from)) {
        return true;
      }
    }
    return false;
  }

  private boolean isOnLine(int slot, int from) {
    return counts[slot] > from && (from == 0 || Metric.ALL[slot].isTime());
  }
}
