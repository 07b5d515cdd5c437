package dev.eventwright.internal.cli.dlq;

import dev.eventwright.internal.compiler.report.TerminalEscapes;
import java.io.PrintWriter;
import java.util.Locale;

/** Counts as the commands print them. */
final class ReportText {
  private ReportText() {}

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String letters(long count) {
    return number(count) + (count == 1 ? " dead letter" : " dead letters");
  }

  /** Prints text that came from a queue as one harmless line. */
  static void print(PrintWriter to, String line) {
    to.println(TerminalEscapes.line(line));
  }
}
