package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;

/** What a {@link Term} says, given its parts. An atom lets values of other types pass. */
sealed interface Op {
  /** Joins statements about one value. */
  enum Logic implements Op {
    ALL,
    ANY,
    AT_MOST_ONE,
    IMPLIES,
    NOT
  }

  /** A constraint with no schema inside it, and no location. */
  record Leaf(Constraint constraint) implements Op {}

  /** The member with this name, if there is one, meets the part. */
  record Member(String name) implements Op {}

  /** Each member whose name meets the first part has a value that meets the second. */
  record Members() implements Op {}

  /** Each item from one index, up to but not including another, meets the part. */
  record Items(int from, int to) implements Op {
    boolean covers(int index) {
      return index >= from && index < to;
    }
  }

  /** At least this many items, two or more, meet the part. */
  record AtLeast(int count) implements Op {}
}
