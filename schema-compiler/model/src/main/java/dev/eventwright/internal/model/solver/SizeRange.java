package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;
import java.util.List;

/**
 * The range of lengths, item counts or member counts that a list of {@linkplain Term literals}
 * allows.
 */
record SizeRange(long min, long max) {
  static SizeRange of(List<Term> literals) {
    long min = 0;
    long max = Long.MAX_VALUE;
    for (Term literal : literals) {
      boolean negated = literal.is(TermOperator.Logic.NOT);
      if (literal.atom().leaf() instanceof Constraint.Size size) {
        long beyond = negated ? 1 : 0;
        if (size.upper() == negated) {
          min = Math.max(min, size.limit() + beyond);
        } else {
          max = Math.min(max, size.limit() - beyond);
        }
      }
    }
    return new SizeRange(min, max);
  }
}
