package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search for a value: the value, a proof that there is none, or unknown.
 *
 * @param weight roughly how long the value is when printed, which can be huge if it shares parts
 */
record SearchResult(@Nullable JsonValue value, boolean isNone, long weight) {
  /** No heavier value is built. */
  static final int MAX_WEIGHT = 300_000;

  static final SearchResult NONE = new SearchResult(null, true, 0);
  static final SearchResult UNKNOWN = new SearchResult(null, false, 0);

  static SearchResult ofScalar(JsonValue value) {
    return of(value, value instanceof JsonString text ? text.value().length() + 1 : 1);
  }

  static SearchResult of(JsonValue value, long weight) {
    return weight > MAX_WEIGHT ? UNKNOWN : new SearchResult(value, false, weight);
  }

  boolean isFound() {
    return value != null;
  }

  JsonValue found() {
    return Objects.requireNonNull(value);
  }

  /** Returns the answer for a choice between this search and another. */
  SearchResult or(Supplier<SearchResult> other) {
    if (isFound()) {
      return this;
    }
    SearchResult next = other.get();
    return next.isNone ? this : next;
  }

  /** Returns the answer for a search that did not try everything, and so proves nothing. */
  SearchResult asGuess() {
    return isNone ? UNKNOWN : this;
  }
}
