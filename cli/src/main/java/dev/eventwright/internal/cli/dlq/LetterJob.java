package dev.eventwright.internal.cli.dlq;

import java.io.PrintWriter;
import java.util.List;

/** What a command does with the letters that pass its filter. */
interface LetterJob {
  /** Returns how many letters to read at once; 0 when it wants no more. */
  int nextBatchSize();

  void take(List<CheckedLetter> batch) throws InterruptedException;

  /** Prints the result, and returns the exit code. */
  int report(PrintWriter out);
}
