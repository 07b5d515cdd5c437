package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.List;

/**
 * The shape of a generated enum: a fixed list of strings or integers, or an extensible list of
 * strings.
 */
public final class EnumShape extends NamedShape {
  /** More constants than this would overflow a class's initializer. */
  static final int MAX_CONSTANTS = 1000;

  /** A longer string might not fit a case label. */
  static final int LONGEST_CONSTANT = 1000;

  private final List<JsonValue> values;
  private final boolean extensible;
  private final List<Constraint> rules;

  private EnumShape(
      Source source,
      List<? extends JsonValue> values,
      boolean extensible,
      List<Constraint> rules,
      List<Constraint> residual) {
    super(source, residual);
    this.values = List.copyOf(values);
    this.extensible = extensible;
    this.rules = List.copyOf(rules);
  }

  static EnumShape closed(Source source, List<JsonValue> values) {
    return new EnumShape(source, values, false, List.of(), List.of());
  }

  static EnumShape extensible(Source source, List<String> known, Shape.Text text) {
    List<JsonValue.JsonString> values =
        known.stream()
            .filter(value -> value.length() <= LONGEST_CONSTANT)
            .distinct()
            .limit(MAX_CONSTANTS)
            .map(JsonValue.JsonString::new)
            .toList();
    return new EnumShape(source, values, true, text.rules(), text.residual());
  }

  /** Returns the values that have constants. Unless extensible, there are no others. */
  public List<JsonValue> values() {
    return values;
  }

  /** Returns whether any string that meets the rules is a value. */
  public boolean isExtensible() {
    return extensible;
  }

  /** Returns whether the values are integers, and not strings. */
  public boolean isNumeric() {
    return !extensible && values.get(0) instanceof JsonValue.JsonNumber;
  }

  @Override
  public List<Constraint> rules() {
    return rules;
  }
}
