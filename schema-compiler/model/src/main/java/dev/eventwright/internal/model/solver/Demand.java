package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import java.math.BigDecimal;

/** A reader's rule in words. The text follows "they". */
record Demand(Rejection.Kind kind, String text) {
  static final Demand VARIANT =
      new Demand(Rejection.Kind.VARIANT, "accept only the alternatives that they list");
  static final Demand NOT_ALLOWED =
      new Demand(Rejection.Kind.NOT_ALLOWED, "do not allow this property");

  private static final int VALUES_SHOWN = 8;

  /** Describes a term that is not taken apart any further. */
  static Demand of(Term rule) {
    Term atom = rule.is(Op.Logic.NOT) ? rule.first() : rule;
    if (rule.op instanceof Op.Leaf leaf) {
      return leaf.constraint().accept(new Describer());
    } else if (rule.is(Op.Logic.AT_MOST_ONE)) {
      return new Demand(Rejection.Kind.VARIANT, "need just one alternative of a oneOf to match");
    } else if (rule.op instanceof Op.AtLeast || (atom != rule && atom.op instanceof Op.Items)) {
      return new Demand(Rejection.Kind.ITEMS, "need enough items that match \"contains\"");
    } else if (rule.is(Op.Logic.ANY) && rule.parts.isEmpty()) {
      return new Demand(Rejection.Kind.TYPE, "accept no value here");
    }
    return new Demand(Rejection.Kind.CONDITION, "rule out some values here");
  }

  private static Demand need(Rejection.Kind kind, Constraint constraint) {
    return new Demand(kind, "need " + ConstraintText.of(constraint));
  }

  private static String bound(Constraint.Bound bound) {
    BigDecimal limit = bound.limit();
    if (limit.abs().compareTo(Inclusion.DOUBLE_OVERFLOW) == 0) {
      return "a number that fits a double";
    }
    // The schema may spell such a limit out, or the Java type may imply it.
    String rule = bound.keyword() + " " + ConstraintText.number(limit);
    if (isEdge(bound, Long.MIN_VALUE, Long.MAX_VALUE)) {
      return rule + ", the limit of a long";
    }
    return isEdge(bound, Integer.MIN_VALUE, Integer.MAX_VALUE)
        ? rule + ", the limit of an int"
        : rule;
  }

  private static boolean isEdge(Constraint.Bound bound, long min, long max) {
    BigDecimal edge = BigDecimal.valueOf(bound.upper() ? max : min);
    return !bound.exclusive() && bound.limit().compareTo(edge) == 0;
  }

  private static final class Describer implements Constraint.Visitor<Demand> {
    @Override
    public Demand visitTypes(Constraint.Types types) {
      return need(Rejection.Kind.TYPE, types);
    }

    @Override
    public Demand visitValues(Constraint.Values values) {
      return new Demand(
          Rejection.Kind.ENUM, "accept only " + ConstraintText.list(values.values(), VALUES_SHOWN));
    }

    @Override
    public Demand visitBound(Constraint.Bound bound) {
      return new Demand(Rejection.Kind.RANGE, "need " + bound(bound));
    }

    @Override
    public Demand visitMultipleOf(Constraint.MultipleOf multiple) {
      return need(Rejection.Kind.RANGE, multiple);
    }

    @Override
    public Demand visitNumberFormat(Constraint.NumberFormat format) {
      return new Demand(Rejection.Kind.RANGE, "round it to a double before they check it");
    }

    @Override
    public Demand visitSize(Constraint.Size size) {
      return new Demand(Rejection.Kind.SIZE, "need " + size.keyword() + " " + size.limit());
    }

    @Override
    public Demand visitPattern(Constraint.Pattern pattern) {
      return need(Rejection.Kind.PATTERN, pattern);
    }

    @Override
    public Demand visitFormat(Constraint.Format format) {
      return need(Rejection.Kind.FORMAT, format);
    }

    @Override
    public Demand visitKnownValues(Constraint.KnownValues known) {
      return need(Rejection.Kind.ENUM, known);
    }

    @Override
    public Demand visitItems(Constraint.Items items) {
      return need(Rejection.Kind.ITEMS, items);
    }

    @Override
    public Demand visitContains(Constraint.Contains contains) {
      return need(Rejection.Kind.ITEMS, contains);
    }

    @Override
    public Demand visitUniqueItems(Constraint.UniqueItems unique) {
      return need(Rejection.Kind.ITEMS, unique);
    }

    @Override
    public Demand visitProperties(Constraint.Properties properties) {
      return need(Rejection.Kind.CONDITION, properties);
    }

    @Override
    public Demand visitRequired(Constraint.Required required) {
      return new Demand(Rejection.Kind.REQUIRED, "require this property");
    }

    @Override
    public Demand visitPropertyNames(Constraint.PropertyNames names) {
      return need(Rejection.Kind.NOT_ALLOWED, names);
    }

    @Override
    public Demand visitDependent(Constraint.Dependent dependent) {
      return need(Rejection.Kind.CONDITION, dependent);
    }

    @Override
    public Demand visitRef(Constraint.Ref ref) {
      return need(Rejection.Kind.CONDITION, ref);
    }

    @Override
    public Demand visitAllOf(Constraint.AllOf all) {
      return need(Rejection.Kind.CONDITION, all);
    }

    @Override
    public Demand visitChoice(Constraint.Choice choice) {
      return need(Rejection.Kind.VARIANT, choice);
    }

    @Override
    public Demand visitNot(Constraint.Not not) {
      return need(Rejection.Kind.CONDITION, not);
    }

    @Override
    public Demand visitConditional(Constraint.Conditional rule) {
      return need(Rejection.Kind.CONDITION, rule);
    }
  }
}
