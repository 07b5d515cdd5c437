package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.Objects;

/** Reads JSON that anyone may have written: what is missing or of another kind reads as empty. */
final class LenientJson {
  private static final JsonValue NOTHING = new JsonNull();

  private LenientJson() {}

  static JsonValue parse(String text) {
    try {
      return JsonValue.parse(text);
    } catch (IllegalArgumentException notJson) {
      return NOTHING;
    }
  }

  static JsonValue at(JsonValue root, String... path) {
    return Objects.requireNonNullElse(JsonPaths.at(root, path), NOTHING);
  }

  static boolean has(JsonValue root, String... path) {
    return !(at(root, path) instanceof JsonNull);
  }

  static String text(JsonValue root, String... path) {
    return Objects.requireNonNullElse(JsonPaths.text(at(root, path)), "");
  }
}
