package dev.eventwright.internal.tools.importer;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.PointerSteps;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows JSON Pointers in a document. */
final class Pointers {
  private Pointers() {}

  static @Nullable JsonValue at(JsonValue document, String pointer) {
    JsonValue value = document;
    String[] steps = pointer.split("/", -1);
    for (int i = 1; i < steps.length; i++) {
      String step = PointerSteps.unescape(steps[i]);
      if (value instanceof JsonArray array && step.matches("\\d{1,9}")) {
        int index = Integer.parseInt(step);
        value = index < array.items().size() ? array.items().get(index) : null;
      } else {
        value = value instanceof JsonObject object ? object.members().get(step) : null;
      }
    }
    return value;
  }

  static @Nullable String text(JsonValue document, String pointer) {
    return at(document, pointer) instanceof JsonString text ? text.value() : null;
  }

  /** Returns the members of an object, and none for anything else. */
  static Map<String, JsonValue> members(JsonValue document, String pointer) {
    return at(document, pointer) instanceof JsonObject object ? object.members() : Map.of();
  }

  static String below(String pointer, String name) {
    return pointer + "/" + PointerSteps.escape(name);
  }

  /** Returns a reference to a place. The path is empty within one file. */
  static String reference(String path, String pointer) {
    String address =
        path.replace("%", "%25").replace("#", "%23").replace("?", "%3F").replace(":", "%3A");
    return pointer.isEmpty() && !path.isEmpty()
        ? address
        : address + "#" + pointer.replace("%", "%25");
  }
}
