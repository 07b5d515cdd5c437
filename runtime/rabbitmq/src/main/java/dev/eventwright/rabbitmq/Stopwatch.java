package dev.eventwright.rabbitmq;

import java.time.Duration;

/** Measures the time since it was made or restarted. Thread-safe. */
final class Stopwatch {
  private volatile long start = System.nanoTime();

  void restart() {
    start = System.nanoTime();
  }

  boolean hasPassed(Duration duration) {
    return System.nanoTime() - start >= duration.toNanos();
  }

  /** Returns true, and restarts, if the duration has passed. */
  boolean lap(Duration duration) {
    boolean passed = hasPassed(duration);
    if (passed) {
      restart();
    }
    return passed;
  }
}
