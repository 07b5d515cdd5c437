package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import java.util.List;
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
