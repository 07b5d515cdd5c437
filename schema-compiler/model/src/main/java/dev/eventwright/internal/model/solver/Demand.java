package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A reader's rule in words. The text follows "they". */
record Demand(Rejection.Kind kind, String text) {
  static final Demand VARIANT =
      new Demand(Rejection.Kind.VARIANT, "accept only the alternatives that they list");
  static final Demand NOT_ALLOWED =
      new Demand(Rejection.Kind.NOT_ALLOWED, "do not allow this property");

  private static final int VALUES_SHOWN = 8;
  private static final int LONGEST_VALUE = 80;

  /** Describes a term that is not taken apart any further. */
  static Demand of(Term rule) {
    Term atom = rule.is(Op.Logic.NOT) ? rule.first() : rule;
    if (rule.op instanceof Op.Leaf leaf) {
      return of(leaf.constraint());
    } else if (rule.is(Op.Logic.AT_MOST_ONE)) {
      return new Demand(Rejection.Kind.VARIANT, "need just one alternative of a oneOf to match");
    } else if (rule.op instanceof Op.AtLeast || (atom != rule && atom.op instanceof Op.Items)) {
      return new Demand(Rejection.Kind.ITEMS, "need enough items that match \"contains\"");
    } else if (rule.is(Op.Logic.ANY) && rule.parts.isEmpty()) {
      return new Demand(Rejection.Kind.TYPE, "accept no value here");
    }
    return new Demand(Rejection.Kind.CONDITION, "rule out some values here");
  }

  private static Demand of(Constraint rule) {
    if (rule instanceof Constraint.Types allowed) {
      return new Demand(Rejection.Kind.TYPE, "need " + types(allowed.types()));
    } else if (rule instanceof Constraint.Values listed) {
      return new Demand(Rejection.Kind.ENUM, "accept only " + values(listed.values()));
    } else if (rule instanceof Constraint.Bound bound) {
      return new Demand(Rejection.Kind.RANGE, "need " + bound(bound));
    } else if (rule instanceof Constraint.MultipleOf multiple) {
      return new Demand(Rejection.Kind.RANGE, "need a multiple of " + number(multiple.divisor()));
    } else if (rule instanceof Constraint.NumberFormat) {
      return new Demand(Rejection.Kind.RANGE, "round it to a double before they check it");
    } else if (rule instanceof Constraint.Size size) {
      return new Demand(Rejection.Kind.SIZE, "need " + size.keyword() + " " + size.limit());
    } else if (rule instanceof Constraint.Pattern pattern) {
      String source = shorten(new JsonString(pattern.regex().source()).toString());
      return new Demand(Rejection.Kind.PATTERN, "need a match of " + source);
    } else if (rule instanceof Constraint.Format format) {
      return new Demand(Rejection.Kind.FORMAT, "need the format " + format.format().keyword());
    }
    return rule instanceof Constraint.Required
        ? new Demand(Rejection.Kind.REQUIRED, "require this property")
        : new Demand(Rejection.Kind.ITEMS, "need unique items");
  }

  private static String types(Set<JsonType> types) {
    List<String> names = new ArrayList<>();
    for (JsonType type : types) {
      switch (type) {
        case NULL -> {}
        case BOOLEAN -> names.add("a boolean");
        case INTEGER -> names.add(types.contains(JsonType.FRACTION) ? "a number" : "an integer");
        case FRACTION ->
            names.addAll(types.contains(JsonType.INTEGER) ? List.of() : List.of("a fraction"));
        case STRING -> names.add("a string");
        case ARRAY -> names.add("an array");
        case OBJECT -> names.add("an object");
      }
    }
    names.addAll(types.contains(JsonType.NULL) ? List.of("null") : List.of());
    return String.join(" or ", names);
  }

  private static String values(Set<JsonValue> values) {
    String shown =
        values.stream()
            .limit(VALUES_SHOWN)
            .map(value -> shorten(value.toString()))
            .collect(Collectors.joining(", "));
    int hidden = values.size() - VALUES_SHOWN;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }

  private static String bound(Constraint.Bound bound) {
    BigDecimal limit = bound.limit();
    if (limit.abs().compareTo(Inclusion.DOUBLE_OVERFLOW) == 0) {
      return "a number that fits a double";
    }
    // The schema may spell such a limit out, or the Java type may imply it.
    String rule = bound.keyword() + " " + number(limit);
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

  private static String number(BigDecimal number) {
    return Math.abs(number.scale()) < 20 ? number.toPlainString() : number.toString();
  }

  private static String shorten(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_VALUE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "...";
  }
}
