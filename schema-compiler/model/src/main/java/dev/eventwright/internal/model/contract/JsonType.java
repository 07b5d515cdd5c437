package dev.eventwright.internal.model.contract;

import dev.eventwright.JsonValue;

/** The kinds of JSON value. They do not overlap: {@code number} is INTEGER and FRACTION. */
public enum JsonType {
  NULL,
  BOOLEAN,
  INTEGER,
  FRACTION,
  STRING,
  ARRAY,
  OBJECT;

  /** Returns the kind of a value. {@code 1.0} is an integer. */
  public static JsonType of(JsonValue value) {
    if (value instanceof JsonValue.JsonNumber number) {
      return number.isInteger() ? INTEGER : FRACTION;
    }
    if (value instanceof JsonValue.JsonString) {
      return STRING;
    }
    if (value instanceof JsonValue.JsonObject) {
      return OBJECT;
    }
    if (value instanceof JsonValue.JsonArray) {
      return ARRAY;
    }
    return value instanceof JsonValue.JsonBoolean ? BOOLEAN : NULL;
  }
}
