package dev.eventwright.internal.cli.dlq;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts dead letters by outcome, such as their target or the reason that they stay. */
final class OutcomeCounts {
  private final Map<String, Long> counts = new TreeMap<>();

  void add(String outcome) {
    counts.merge(outcome, 1L, Long::sum);
  }

  long total() {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  List<Map.Entry<String, Long>> largestFirst() {
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .toList();
  }

  /** Returns each count and its outcome, with some words between them. */
  List<String> lines(String between) {
    return largestFirst().stream()
        .map(each -> ReportText.number(each.getValue()) + between + each.getKey())
        .toList();
  }

  void print(PrintWriter out) {
    largestFirst().forEach(each -> ReportText.print(out, line(each.getValue(), each.getKey())));
  }

  static String line(long count, String text) {
    return "%7s  %s".formatted(ReportText.number(count), text);
  }
}
