package dev.eventwright.internal.model.json;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object in the making. A null, or an empty list, is left out. */
public final class Fields {
  private final Map<String, JsonValue> members = new LinkedHashMap<>();

  public Fields put(String key, @Nullable JsonValue value) {
    if (value != null) {
      members.put(key, value);
    }
    return this;
  }

  public Fields put(String key, @Nullable String text) {
    return text == null ? this : put(key, new JsonString(text));
  }

  public Fields put(String key, Fields nested) {
    return put(key, nested.toJson());
  }

  public Fields put(String key, List<? extends JsonValue> items) {
    return items.isEmpty() ? this : put(key, new JsonArray(List.copyOf(items)));
  }

  public JsonObject toJson() {
    return new JsonObject(members);
  }
}
