package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.diagnostic.BreakDirection;

/** A contract's {@code compatibility}: the directions that the gate checks. */
public enum Compatibility {
  FULL,
  BACKWARD,
  FORWARD,
  NONE;

  /** Returns whether a break in this direction fails the build. */
  public boolean checks(BreakDirection direction) {
    return this == FULL || this == (direction == BreakDirection.BACKWARD ? BACKWARD : FORWARD);
  }
}
