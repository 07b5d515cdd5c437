package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.json.JsonBuilder;

/**
 * Rewrites an object or array constant as an equivalent schema, because everit misreads it inside
 * {@code const} or {@code enum}. It takes any {@code $id} for a schema's URI, and a null member for
 * an absent one.
 */
final class ConstantAsSchema {
  private ConstantAsSchema() {}

  static boolean isMisread(JsonValue value) {
    if (value instanceof JsonObject object) {
      return !object.members().isEmpty();
    }
    return value instanceof JsonArray array
        && array.items().stream().anyMatch(ConstantAsSchema::isMisread);
  }

  /** Returns a draft-07 schema that accepts this value and no other. */
  static JsonValue schemaOf(JsonValue value) {
    if (value instanceof JsonObject object) {
      JsonBuilder properties = new JsonBuilder();
      object.members().forEach((name, member) -> properties.put(name, schemaOf(member)));
      return new JsonBuilder()
          .put("type", "object")
          .put("properties", properties)
          .put("additionalProperties", false)
          .put("minProperties", object.members().size())
          .build();
    } else if (value instanceof JsonArray array && !array.items().isEmpty()) {
      return new JsonBuilder()
          .put("type", "array")
          .put("items", array.items().stream().map(ConstantAsSchema::schemaOf).toList())
          .put("additionalItems", false)
          .put("minItems", array.items().size())
          .build();
    }
    return JsonBuilder.object("const", value);
  }
}
