package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import java.math.BigDecimal;

/**
 * Describes a rule of the reading schema in English, to follow "they", as in "they need a string".
 */
record RuleDescription(Rejection.Kind kind, String text) {
  static final RuleDescription VARIANT =
      new RuleDescription(Rejection.Kind.VARIANT, "accept only the alternatives that they list");
  static final RuleDescription NOT_ALLOWED =
      new RuleDescription(Rejection.Kind.NOT_ALLOWED, "do not allow this property");

  static final String FITS_A_LONG = "a number that fits a long";
  static final String LIMIT_OF_AN_INT = ", the limit of an int";

  private static final int VALUES_SHOWN = 8;

  /** Describes a term that is not taken apart any further. */
  static RuleDescription of(Term rule) {
    Term atom = rule.atom();
    if (rule.op instanceof TermOperator.Leaf leaf) {
      return leaf.constraint().accept(new Describer());
    } else if (rule.is(TermOperator.Logic.AT_MOST_ONE)) {
      return new RuleDescription(
          Rejection.Kind.VARIANT, "need just one alternative of a oneOf to match");
    } else if (rule.op instanceof TermOperator.AtLeast
        || (atom != rule && atom.op instanceof TermOperator.Items)) {
      return new RuleDescription(Rejection.Kind.ITEMS, "need enough items that match \"contains\"");
    } else if (rule.is(TermOperator.Logic.ANY) && rule.parts.isEmpty()) {
      return new RuleDescription(Rejection.Kind.TYPE, "accept no value here");
    }
    return new RuleDescription(Rejection.Kind.CONDITION, "rule out some values here");
  }

  private static RuleDescription need(Rejection.Kind kind, Constraint constraint) {
    return new RuleDescription(kind, "need " + ConstraintText.of(constraint));
  }

  private static String bound(Constraint.Bound bound) {
    BigDecimal limit = bound.limit();
    if (limit.abs().compareTo(InclusionProver.DOUBLE_OVERFLOW) == 0) {
      return "a number that fits a double";
    }
    // The schema may spell such a limit out, or the Java type may imply it.
    String rule = bound.keyword() + " " + ConstraintText.number(limit);
    if (isEdge(bound, Long.MIN_VALUE, Long.MAX_VALUE)) {
      return FITS_A_LONG;
    }
    return isEdge(bound, Integer.MIN_VALUE, Integer.MAX_VALUE) ? rule + LIMIT_OF_AN_INT : rule;
  }

  private static boolean isEdge(Constraint.Bound bound, long min, long max) {
    BigDecimal edge = BigDecimal.valueOf(bound.upper() ? max : min);
    return !bound.exclusive() && bound.limit().compareTo(edge) == 0;
  }

  private static final class Describer implements Constraint.Visitor<RuleDescription> {
    @Override
    public RuleDescription visitTypes(Constraint.Types types) {
      return need(Rejection.Kind.TYPE, types);
    }

    @Override
    public RuleDescription visitValues(Constraint.Values values) {
      return new RuleDescription(
          Rejection.Kind.ENUM, "accept only " + ConstraintText.list(values.values(), VALUES_SHOWN));
    }

    @Override
    public RuleDescription visitBound(Constraint.Bound bound) {
      return new RuleDescription(Rejection.Kind.RANGE, "need " + bound(bound));
    }

    @Override
    public RuleDescription visitMultipleOf(Constraint.MultipleOf multiple) {
      return need(Rejection.Kind.RANGE, multiple);
    }

    @Override
    public RuleDescription visitNumberFormat(Constraint.NumberFormat format) {
      return new RuleDescription(Rejection.Kind.RANGE, "round it to a double before they check it");
    }

    @Override
    public RuleDescription visitSize(Constraint.Size size) {
      return new RuleDescription(
          Rejection.Kind.SIZE, "need " + size.keyword() + " " + size.limit());
    }

    @Override
    public RuleDescription visitPattern(Constraint.Pattern pattern) {
      return need(Rejection.Kind.PATTERN, pattern);
    }

    @Override
    public RuleDescription visitFormat(Constraint.Format format) {
      return need(Rejection.Kind.FORMAT, format);
    }

    @Override
    public RuleDescription visitKnownValues(Constraint.KnownValues known) {
      return need(Rejection.Kind.ENUM, known);
    }

    @Override
    public RuleDescription visitItems(Constraint.Items items) {
      return need(Rejection.Kind.ITEMS, items);
    }

    @Override
    public RuleDescription visitContains(Constraint.Contains contains) {
      return need(Rejection.Kind.ITEMS, contains);
    }

    @Override
    public RuleDescription visitUniqueItems(Constraint.UniqueItems unique) {
      return need(Rejection.Kind.ITEMS, unique);
    }

    @Override
    public RuleDescription visitProperties(Constraint.Properties properties) {
      return need(Rejection.Kind.CONDITION, properties);
    }

    @Override
    public RuleDescription visitRequired(Constraint.Required required) {
      return new RuleDescription(Rejection.Kind.REQUIRED, "require this property");
    }

    @Override
    public RuleDescription visitPropertyNames(Constraint.PropertyNames names) {
      return need(Rejection.Kind.NOT_ALLOWED, names);
    }

    @Override
    public RuleDescription visitDependent(Constraint.Dependent dependent) {
      return need(Rejection.Kind.CONDITION, dependent);
    }

    @Override
    public RuleDescription visitRef(Constraint.Ref ref) {
      return need(Rejection.Kind.CONDITION, ref);
    }

    @Override
    public RuleDescription visitAllOf(Constraint.AllOf all) {
      return need(Rejection.Kind.CONDITION, all);
    }

    @Override
    public RuleDescription visitChoice(Constraint.Choice choice) {
      return need(Rejection.Kind.VARIANT, choice);
    }

    @Override
    public RuleDescription visitNot(Constraint.Not not) {
      return need(Rejection.Kind.CONDITION, not);
    }

    @Override
    public RuleDescription visitConditional(Constraint.Conditional rule) {
      return need(Rejection.Kind.CONDITION, rule);
    }
  }
}
