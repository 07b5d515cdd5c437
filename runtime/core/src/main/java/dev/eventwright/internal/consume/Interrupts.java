package dev.eventwright.internal.consume;

import org.jspecify.annotations.Nullable;

/** Keeps a thread's interrupt flag out of the way of the calls that tidy up after a handler. */
final class Interrupts {
  private Interrupts() {}

  /** A call to a queue or a store. */
  interface Call {
    void run() throws Exception;
  }

  /**
   * Makes a call with the flag cleared, since clients refuse to work on an interrupted thread, and
   * then restores it. Returns what the call threw, or null.
   */
  static @Nullable Throwable failureOf(Call call) {
    boolean interrupted = Thread.interrupted();
    try {
      call.run();
      return null;
    } catch (Exception | Error e) {
      interrupted |= e instanceof InterruptedException;
      return e;
    } finally {
      restore(interrupted);
    }
  }

  static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
