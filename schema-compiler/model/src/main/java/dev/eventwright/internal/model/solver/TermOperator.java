package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;

/**
 * The operator of a {@link Term}: a logical one, a single constraint, or a rule on members or
 * items. Those that are not logical let values of other JSON types pass.
 */
sealed interface TermOperator {
  /** Joins statements about one value. */
  enum Logic implements TermOperator {
    ALL,
    ANY,
    AT_MOST_ONE,
    IMPLIES,
    NOT
  }

  /** A constraint with no schema inside it, and no location. */
  record Leaf(Constraint constraint) implements TermOperator {}

  /** The member with this name, if there is one, meets the part. */
  record Member(String name) implements TermOperator {}

  /** Each member whose name meets the first part has a value that meets the second. */
  record Members() implements TermOperator {}

  /** Each item from one index, up to but not including another, meets the part. */
  record Items(int from, int to) implements TermOperator {
    boolean covers(int index) {
      return index >= from && index < to;
    }
  }

  /** At least this many items, two or more, meet the part. */
  record AtLeast(int count) implements TermOperator {}
}
