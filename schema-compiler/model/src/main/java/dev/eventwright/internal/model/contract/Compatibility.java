package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.diagnostic.Direction;

/** A contract's {@code compatibility}: the directions that the gate checks. */
public enum Compatibility {
  FULL,
  BACKWARD,
  FORWARD,
  NONE;

  /** Returns whether a break in this direction fails the build. */
  public boolean checks(Direction direction) {
    return this == FULL || this == (direction == Direction.BACKWARD ? BACKWARD : FORWARD);
  }
}
