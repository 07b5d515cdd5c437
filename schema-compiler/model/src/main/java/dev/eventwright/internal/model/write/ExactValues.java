package dev.eventwright.internal.model.write;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Spells a constant out as a schema, where everit would misread it inside {@code const} or {@code
 * enum}. It takes any {@code $id} for a schema's URI, and a null member for an absent one.
 */
final class ExactValues {
  private ExactValues() {}

  static boolean isMisread(JsonValue value) {
    if (value instanceof JsonObject object) {
      return !object.members().isEmpty();
    }
    return value instanceof JsonArray array
        && array.items().stream().anyMatch(ExactValues::isMisread);
  }

  /** Returns a draft-07 schema that accepts this value and no other. */
  static JsonValue schemaOf(JsonValue value) {
    Map<String, JsonValue> schema = new LinkedHashMap<>();
    if (value instanceof JsonObject object) {
      Map<String, JsonValue> properties = new LinkedHashMap<>();
      object.members().forEach((name, member) -> properties.put(name, schemaOf(member)));
      schema.put("type", new JsonString("object"));
      schema.put("properties", new JsonObject(properties));
      schema.put("additionalProperties", new JsonBoolean(false));
      schema.put("minProperties", new JsonNumber(BigDecimal.valueOf(properties.size())));
    } else if (value instanceof JsonArray array && !array.items().isEmpty()) {
      schema.put("type", new JsonString("array"));
      schema.put(
          "items", new JsonArray(array.items().stream().map(ExactValues::schemaOf).toList()));
      schema.put("additionalItems", new JsonBoolean(false));
      schema.put("minItems", new JsonNumber(BigDecimal.valueOf(array.items().size())));
    } else {
      schema.put("const", value);
    }
    return new JsonObject(schema);
  }
}
