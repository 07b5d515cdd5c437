package dev.eventwright.internal.cli.dlq;

import dev.eventwright.internal.compiler.report.TerminalEscapes;
import java.io.PrintWriter;
import java.util.Locale;

/** Formats counts and lines for the reports of {@code dlq}. */
final class ReportText {
  private ReportText() {}

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String letters(long count) {
    return number(count) + (count == 1 ? " dead letter" : " dead letters");
  }

  /** Prints one line, with any control characters from the queue escaped. */
  static void print(PrintWriter to, String line) {
    to.println(TerminalEscapes.line(line));
  }
}
