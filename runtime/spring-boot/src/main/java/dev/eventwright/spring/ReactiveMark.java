package dev.eventwright.spring;

import org.jspecify.annotations.Nullable;

/**
 * The reactive transaction that a thread is working for. It names no class of Reactor, so an
 * application without that library can ask too.
 */
abstract class ReactiveMark {
  private static final ThreadLocal<@Nullable ReactiveMark> CURRENT = new ThreadLocal<>();

  static @Nullable ReactiveMark current() {
    return CURRENT.get();
  }

  /** Returns whether the transaction may yet roll back. */
  abstract boolean isUndecided();

  /** Runs {@code work} with this thread marked. */
  final void during(Runnable work) {
    ReactiveMark before = CURRENT.get();
    CURRENT.set(this);
    try {
      work.run();
    } finally {
      CURRENT.set(before);
    }
  }
}
