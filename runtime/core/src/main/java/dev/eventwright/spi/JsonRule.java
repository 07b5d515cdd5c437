package dev.eventwright.spi;

import dev.eventwright.JsonValue;

/**
 * A generated check of a whole {@code JsonValue} against one subschema. It is always a reference to
 * a static method.
 */
@FunctionalInterface
public interface JsonRule {
  /** Reports the value's violations. */
  void check(JsonValue value, Validation validation);
}
