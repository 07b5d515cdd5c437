package dev.eventwright;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** What some work wrote: metrics to standard output, and logs to standard error. */
public record Printed(String out, String err) {
  private static volatile ByteArrayOutputStream currentErr;

  /** Returns what the work that is running has logged so far. */
  public static String errSoFar() {
    return currentErr.toString(UTF_8);
  }

  public static Printed by(Runnable work) {
    PrintStream originalOut = System.out;
    PrintStream originalErr = System.err;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    currentErr = err;
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      work.run();
    } finally {
      System.setOut(originalOut);
      System.setErr(originalErr);
    }
    return new Printed(out.toString(UTF_8), err.toString(UTF_8));
  }
}
