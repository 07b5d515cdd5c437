package dev.eventwright.internal.cli.dlq;

import java.io.PrintWriter;

/** A bar that is redrawn on a terminal, and elsewhere printed at each tenth of the way. */
final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 20;
  private static final int TOO_FEW_FOR_A_LOG = 100;

  private final PrintWriter err;
  private final long total;
  private final boolean terminal;
  private long done;

  ProgressBar(PrintWriter err, long total, boolean terminal) {
    this.err = err;
    this.total = total;
    this.terminal = terminal;
  }

  void advance(int letters) {
    long before = done;
    done += letters;
    // The total is the broker's estimate.
    long all = Math.max(total, done);
    int filled = (int) (WIDTH * done / all);
    String bar =
        "["
            + "#".repeat(filled)
            + ".".repeat(WIDTH - filled)
            + "] "
            + ReportText.number(done)
            + " of "
            + ReportText.number(all);
    if (terminal) {
      err.print("\r" + bar);
    } else if (total >= TOO_FEW_FOR_A_LOG && 10 * done / total > 10 * before / total) {
      err.println(bar);
    }
    err.flush();
  }

  @Override
  public void close() {
    if (terminal && done > 0) {
      err.println();
    }
  }
}
