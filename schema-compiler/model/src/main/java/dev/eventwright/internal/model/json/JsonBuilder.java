package dev.eventwright.internal.model.json;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds a JSON object from plain Java values, and leaves out the members that are null.
 *
 * <pre>{@code
 * new JsonBuilder().put("name", "a").put("sizes", List.of(1, 2)).build();
 * JsonBuilder.object("Ref", id);
 * }</pre>
 */
public final class JsonBuilder {
  private final Map<String, JsonValue> members = new LinkedHashMap<>();

  /** Returns an object of these keys and values, which alternate. */
  public static JsonObject object(@Nullable Object... keysAndValues) {
    JsonBuilder object = new JsonBuilder();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object.build();
  }

  /**
   * Converts a builder, a map, a collection, a number or a boolean to its JSON counterpart. Any
   * other object becomes the string that {@code toString()} gives.
   */
  public static JsonValue toJson(Object value) {
    if (value instanceof JsonValue json) {
      return json;
    } else if (value instanceof JsonBuilder builder) {
      return builder.build();
    } else if (value instanceof Map<?, ?> map) {
      return new JsonBuilder().putAll(map).build();
    } else if (value instanceof Collection<?> items) {
      return new JsonArray(items.stream().map(JsonBuilder::toJson).toList());
    } else if (value instanceof Number number) {
      return new JsonNumber(new BigDecimal(number.toString()));
    }
    return value instanceof Boolean flag ? new JsonBoolean(flag) : new JsonString(value.toString());
  }

  /** Sets a member to a value that {@link #toJson} converts. Does nothing if the value is null. */
  public JsonBuilder put(String key, @Nullable Object value) {
    if (value != null) {
      members.put(key, toJson(value));
    }
    return this;
  }

  /** Sets a member to an array, unless the array would be empty. */
  public JsonBuilder putUnlessEmpty(String key, Collection<?> items) {
    return items.isEmpty() ? this : put(key, items);
  }

  /** Sets a member to {@code true}, or leaves it out. */
  public JsonBuilder putIfTrue(String key, boolean flag) {
    return flag ? put(key, true) : this;
  }

  /** Sets a member for each entry, in the map's order. */
  public JsonBuilder putAll(Map<?, ?> entries) {
    entries.forEach((key, value) -> put(String.valueOf(key), value));
    return this;
  }

  /** Returns the object, with its members in the order in which they were first set. */
  public JsonObject build() {
    return new JsonObject(members);
  }
}
