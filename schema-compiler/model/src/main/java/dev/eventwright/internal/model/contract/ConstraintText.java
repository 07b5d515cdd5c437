package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * Describes a constraint in English, as a phrase that can follow "needs": "at least 5", "a string
 * or null", "at most 3 items".
 */
public final class ConstraintText implements Constraint.Visitor<String> {
  private static final ConstraintText VISITOR = new ConstraintText();
  private static final int LONGEST_VALUE = 80;
  private static final int LONGEST_LIST = 200;

  private ConstraintText() {}

  /** Describes the constraint itself, and not the schemas inside it. */
  public static String of(Constraint constraint) {
    return constraint.accept(VISITOR);
  }

  /** Returns words such as "an integer or null". */
  public static String types(Set<JsonType> types) {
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
    return names.isEmpty() ? "no value" : String.join(" or ", names);
  }

  /** Returns the only value as JSON, or "one of" and a list. */
  public static String oneOf(Collection<? extends JsonValue> values) {
    return (values.size() == 1 ? "" : "one of ") + list(values);
  }

  private static String list(Collection<? extends JsonValue> values) {
    return list(values, values.size());
  }

  /** Lists at most this many values, as JSON. A list that is cut ends in "and 3 more". */
  public static String list(Collection<? extends JsonValue> values, int most) {
    List<String> shown = new ArrayList<>();
    int length = 0;
    for (JsonValue value : values) {
      String text = shorten(value.toString());
      length += text.length() + 2;
      if (shown.size() == most || length > LONGEST_LIST) {
        return String.join(", ", shown) + " and " + (values.size() - shown.size()) + " more";
      }
      shown.add(text);
    }
    return String.join(", ", shown);
  }

  /** Returns a size with its unit, such as "1 character", "2 items" or "3 properties". */
  public static String count(int size, JsonType of) {
    if (of == JsonType.OBJECT) {
      return size + (size == 1 ? " property" : " properties");
    }
    return size + (of == JsonType.STRING ? " character" : " item") + (size == 1 ? "" : "s");
  }

  /** Returns a number in plain digits, unless that would take very many. */
  public static String number(BigDecimal number) {
    return Math.abs(number.scale()) < 20 ? number.toPlainString() : number.toString();
  }

  @Override
  public String visitTypes(Constraint.Types types) {
    return types(types.types());
  }

  @Override
  public String visitValues(Constraint.Values values) {
    return oneOf(values.values());
  }

  @Override
  public String visitBound(Constraint.Bound bound) {
    String inclusive = bound.upper() ? "at most " : "at least ";
    String exclusive = bound.upper() ? "less than " : "greater than ";
    return (bound.exclusive() ? exclusive : inclusive) + number(bound.limit());
  }

  @Override
  public String visitMultipleOf(Constraint.MultipleOf multiple) {
    return "a multiple of " + number(multiple.divisor());
  }

  @Override
  public String visitNumberFormat(Constraint.NumberFormat format) {
    return "the format " + format.width().keyword();
  }

  @Override
  public String visitSize(Constraint.Size size) {
    return (size.upper() ? "at most " : "at least ") + count(size.limit(), size.of());
  }

  @Override
  public String visitPattern(Constraint.Pattern pattern) {
    return "a match of " + shorten(new JsonString(pattern.regex().source()).toString());
  }

  @Override
  public String visitFormat(Constraint.Format format) {
    return "the format " + format.format().keyword();
  }

  @Override
  public String visitKnownValues(Constraint.KnownValues known) {
    return "any string, such as " + list(known.values().stream().map(JsonString::new).toList());
  }

  @Override
  public String visitItems(Constraint.Items items) {
    return "items that match their schemas";
  }

  @Override
  public String visitContains(Constraint.Contains contains) {
    String start = contains.max() == Integer.MAX_VALUE ? "at least " : contains.min() + " to ";
    int last = contains.max() == Integer.MAX_VALUE ? contains.min() : contains.max();
    return start + count(last, JsonType.ARRAY);
  }

  @Override
  public String visitUniqueItems(Constraint.UniqueItems unique) {
    return "unique items";
  }

  @Override
  public String visitProperties(Constraint.Properties properties) {
    return "properties that match their schemas";
  }

  @Override
  public String visitRequired(Constraint.Required required) {
    return (required.names().size() == 1 ? "the property " : "the properties ")
        + list(required.names().stream().map(JsonString::new).toList());
  }

  @Override
  public String visitPropertyNames(Constraint.PropertyNames names) {
    return "names that match the schema under propertyNames";
  }

  @Override
  public String visitDependent(Constraint.Dependent dependent) {
    return "a match of the schema that depends on " + new JsonString(dependent.name());
  }

  @Override
  public String visitRef(Constraint.Ref ref) {
    return "a match of the schema under $ref";
  }

  @Override
  public String visitAllOf(Constraint.AllOf all) {
    return "all of the schemas under allOf";
  }

  @Override
  public String visitChoice(Constraint.Choice choice) {
    return (choice.exclusive() ? "exactly one" : "at least one")
        + " of the schemas under "
        + choice.keyword();
  }

  @Override
  public String visitNot(Constraint.Not not) {
    return "no match of the schema under not";
  }

  @Override
  public String visitConditional(Constraint.Conditional rule) {
    return "a match of the schema under then or else";
  }

  private static String shorten(String text) {
    return Suggestions.shorten(text, LONGEST_VALUE);
  }
}
