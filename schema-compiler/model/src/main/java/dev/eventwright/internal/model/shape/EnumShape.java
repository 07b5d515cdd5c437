package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.shape.NamedShape.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
  private final Map<JsonValue, String> names;
  private final boolean extensible;
  private final List<Constraint> rules;

  private EnumShape(
      Source source,
      List<? extends JsonValue> values,
      Map<JsonValue, String> names,
      boolean extensible,
      List<Constraint> rules,
      List<Constraint> residual) {
    super(source, residual);
    this.values = List.copyOf(values);
    this.names = Map.copyOf(names);
    this.extensible = extensible;
    this.rules = List.copyOf(rules);
  }

  static EnumShape closed(Source source, List<JsonValue> values, FlatConstraints all) {
    return new EnumShape(source, values, namesIn(all), false, List.of(), List.of());
  }

  static EnumShape extensible(
      Source source, List<String> known, Shape.Text text, FlatConstraints all) {
    List<JsonValue.JsonString> values =
        known.stream()
            .filter(value -> value.length() <= LONGEST_CONSTANT)
            .distinct()
            .limit(MAX_CONSTANTS)
            .map(JsonValue.JsonString::new)
            .toList();
    return new EnumShape(source, values, namesIn(all), true, text.rules(), text.residual());
  }

  /** Returns the values that have constants. Unless extensible, there are no others. */
  public List<JsonValue> values() {
    return values;
  }

  /** Returns the name that the schema gives to a value, if it gives one. */
  public @Nullable String nameOf(JsonValue value) {
    return names.get(value);
  }

  /** Names come from {@code x-enum-varnames}, or from the title of a branch that has one value. */
  private static Map<JsonValue, String> namesIn(FlatConstraints all) {
    Map<JsonValue, String> names = new HashMap<>();
    all.schemas().forEach(schema -> schema.annotations().enumNames().forEach(names::putIfAbsent));
    List<Schema> branches =
        all.all(Constraint.Choice.class).stream()
            .flatMap(choice -> choice.branches().stream())
            .toList();
    for (Schema branch : SchemaGraph.withInPlace(branches)) {
      SchemaAnnotations notes = branch.annotations();
      notes.enumNames().forEach(names::putIfAbsent);
      String name = notes.javaName() != null ? notes.javaName() : notes.title();
      for (Constraint constraint : branch.constraints()) {
        if (name != null
            && constraint instanceof Constraint.Values one
            && one.values().size() == 1) {
          names.putIfAbsent(one.values().iterator().next(), name);
        }
      }
    }
    return names;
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
