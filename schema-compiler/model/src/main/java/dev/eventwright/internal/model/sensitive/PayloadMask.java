package dev.eventwright.internal.model.sensitive;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.json.JsonBuilder;
import java.util.ArrayList;
import java.util.List;

/**
 * Replaces the sensitive values of a payload with {@code ***}. The payload may be invalid, or newer
 * than the contract, so this also hides what could be a sensitive value in the wrong place.
 */
public final class PayloadMask {
  private static final JsonValue MASK = new JsonString("***");

  private PayloadMask() {}

  /** Returns the value at this position as it may be shown. */
  public static JsonValue apply(PayloadPosition position, JsonValue value) {
    // An undeclared property may be a misspelt sensitive one.
    if (!position.isDescribed() || position.isSensitive() || position.hasSensitiveNames()) {
      return MASK;
    }
    if (value instanceof JsonObject object) {
      JsonBuilder masked = new JsonBuilder();
      object
          .members()
          .forEach((name, member) -> masked.put(name, apply(position.member(name), member)));
      return masked.build();
    }
    if (value instanceof JsonArray array) {
      List<JsonValue> items = new ArrayList<>();
      for (JsonValue item : array.items()) {
        items.add(apply(position.item(items.size()), item));
      }
      return new JsonArray(items);
    }
    // Such as an address given as one string, where the contract has an object.
    return position.holdsSensitive() ? MASK : value;
  }
}
