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

  /** Returns whether this work may yet be rolled back, or already has been. */
  abstract boolean isUncommitted();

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
