package dev.eventwright.internal.tools.export;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Payloads for a contract: a valid one, and that with each small change. */
final class SamplePayloads {
  private static final List<JsonValue> VALUES =
      ((JsonArray)
              JsonValue.parse(
                  """
                  ["EUR", "INV-1", "a@example.com", "3F2B8C1E-5a47-0d0e-0c3a-7b1d2e4f6a80",
                   "2024-02-29", "2024-02-29T10:00:00+01:00", "https://example.com/", 1, true, [],
                   {}, "", "eur", "EUR\\n", "2023-02-29", "2024-02-29T10:00Z", 0, -1, 1.0, 1.5,
                   101, null]
                  """))
          .items();

  private SamplePayloads() {}

  /** Returns a valid value that has every property. */
  static JsonValue valid(Schema schema) {
    for (Constraint constraint : schema.constraints()) {
      if (constraint instanceof Constraint.Ref ref) {
        return valid(ref.target());
      } else if (constraint instanceof Constraint.Values listed) {
        return listed.values().iterator().next();
      } else if (constraint instanceof Constraint.Items items) {
        return new JsonArray(List.of(valid(items.rest())));
      } else if (constraint instanceof Constraint.Properties properties) {
        Map<String, JsonValue> members = new LinkedHashMap<>();
        properties.named().forEach((name, member) -> members.put(name, valid(member)));
        return new JsonObject(members);
      }
    }
    return VALUES.stream()
        .filter(value -> new SchemaEvaluator().accepts(schema, value))
        .findFirst()
        .orElseThrow();
  }

  /** Replaces each part with each of a list of values, removes each member, and adds one. */
  static List<JsonValue> changed(JsonValue value) {
    List<JsonValue> changed = new ArrayList<>(VALUES);
    if (value instanceof JsonArray array) {
      changed(array.items().get(0)).forEach(item -> changed.add(new JsonArray(List.of(item))));
    } else if (value instanceof JsonObject object) {
      changed.add(with(object, "unknown", VALUES.get(0)));
      object
          .members()
          .forEach(
              (name, member) -> {
                changed.add(with(object, name, null));
                changed(member).forEach(other -> changed.add(with(object, name, other)));
              });
    }
    return changed;
  }

  private static JsonValue with(JsonObject object, String name, JsonValue value) {
    Map<String, JsonValue> members = new LinkedHashMap<>(object.members());
    members.compute(name, (key, old) -> value);
    return new JsonObject(members);
  }
}
