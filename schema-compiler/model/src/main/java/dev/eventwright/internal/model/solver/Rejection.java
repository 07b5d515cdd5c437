package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One way in which a reader rejects, or may reject, what a writer emits.
 *
 * @param kind which sort of rule the value fails
 * @param path where in the payload, as member names and indexes, with {@link #ANY} for any
 * @param demand what the reader asks for there, as a phrase that follows "they"
 * @param witness a whole payload that shows it, or null when it is neither shown nor ruled out
 */
public record Rejection(Kind kind, List<String> path, String demand, @Nullable JsonValue witness) {
  /** The step to any item of an array, or any member of a map. */
  public static final String ANY = "*";

  /** Returns whether a number is beyond an {@code int} or a {@code long}. */
  public boolean isOfIntegerWidth() {
    return demand.endsWith(RuleDescription.FITS_A_LONG)
        || demand.endsWith(RuleDescription.LIMIT_OF_AN_INT);
  }

  /** Returns whether the witness has a fraction where the reader needs another type. */
  public boolean isOfFraction() {
    Stream<JsonValue> values = Stream.ofNullable(witness);
    for (String step : path) {
      values = values.flatMap(value -> below(value, step)).toList().stream();
    }
    return kind == Kind.TYPE && values.anyMatch(value -> JsonType.of(value) == JsonType.FRACTION);
  }

  private static Stream<JsonValue> below(JsonValue value, String step) {
    if (!step.equals(ANY)) {
      return Stream.ofNullable(JsonPaths.at(value, step));
    }
    return value instanceof JsonValue.JsonArray array
        ? array.items().stream()
        : JsonPaths.members(value).values().stream();
  }

  /** The sorts of rule. */
  public enum Kind {
    TYPE,
    ENUM,
    RANGE,
    SIZE,
    PATTERN,
    FORMAT,
    REQUIRED,
    NOT_ALLOWED,
    ITEMS,
    VARIANT,
    CONDITION,
    /** The search stopped before it had seen all of the reader. */
    UNEXAMINED
  }
}
