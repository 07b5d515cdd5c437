package dev.eventwright.internal.compiler.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.compiler.emit.RandomSchemas;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Makes small random edits to schemas. */
final class Mutations {
  private static final Set<String> ONE_SCHEMA =
      Set.of(
          "items",
          "contains",
          "additionalProperties",
          "propertyNames",
          "not",
          "if",
          "then",
          "else");
  private static final Set<String> SCHEMAS_BY_NAME =
      Set.of("properties", "patternProperties", "dependentSchemas", "$defs");
  private static final Set<String> LISTED_SCHEMAS =
      Set.of("allOf", "anyOf", "oneOf", "prefixItems");

  private final Random random;
  private final RandomSchemas donors;

  Mutations(Random random) {
    this.random = random;
    this.donors = new RandomSchemas(random);
  }

  /** Returns another schema that loads as a payload, and the payload. */
  JsonValue mutate(JsonValue root) {
    while (true) {
      JsonObject target = pick(subschemas(root));
      JsonValue mutant = replace(root, target, edit(target));
      if (!mutant.equals(root) && load(mutant) != null) {
        return mutant;
      }
    }
  }

  /** Returns the schema as a payload, or null if it is refused. */
  static Schema load(JsonValue schema) {
    Map<String, byte[]> files =
        Map.of(
            "order.yaml", Events.order("1.0.0", "{$ref: order.json}").getBytes(UTF_8),
            "order.json", schema.toString().getBytes(UTF_8));
    List<Contract> loaded = ContractLoader.load(files, "", new Diagnostics());
    return loaded.isEmpty() ? null : loaded.get(0).payload();
  }

  private JsonValue edit(JsonObject schema) {
    Map<String, JsonValue> keywords = new LinkedHashMap<>(schema.members());
    JsonObject donor = pick(subschemas(donors.payloadSchema()));
    int kind = random.nextInt(10);
    if (kind == 0 || keywords.isEmpty()) {
      return donor;
    }
    String own = pick(List.copyOf(keywords.keySet()));
    if (kind < 3) {
      keywords.remove(own);
    } else if (kind < 5 && !donor.members().isEmpty()) {
      String other = pick(List.copyOf(donor.members().keySet()));
      keywords.put(other, donor.members().get(other));
    } else if (kind == 5 && keywords.containsKey("anyOf")) {
      keywords.put("oneOf", keywords.remove("anyOf"));
    } else {
      String changed = kind == 6 && keywords.containsKey("properties") ? "properties" : own;
      keywords.put(changed, nudge(changed, keywords.get(changed), donor));
    }
    return new JsonObject(keywords);
  }

  private JsonValue nudge(String keyword, JsonValue value, JsonValue donor) {
    if (value instanceof JsonNumber number) {
      return new JsonNumber(number.value().add(new BigDecimal(pick(List.of("1", "-1", "0.5")))));
    } else if (value instanceof JsonArray array) {
      List<JsonValue> items = new ArrayList<>(array.items());
      if (items.size() > 1 && random.nextBoolean()) {
        items.remove(random.nextInt(items.size()));
      } else {
        JsonValue word = new JsonString(pick(List.of("a", "b", "c", "null", "integer")));
        items.add(LISTED_SCHEMAS.contains(keyword) ? donor : word);
      }
      return new JsonArray(items);
    } else if (value instanceof JsonObject object && SCHEMAS_BY_NAME.contains(keyword)) {
      Map<String, JsonValue> members = new LinkedHashMap<>(object.members());
      String name = pick(List.of("a", "b", "c", "ab"));
      if (members.remove(name) == null) {
        members.put(name, donor);
      }
      return new JsonObject(members);
    }
    return switch (keyword) {
      case "pattern" -> new JsonString(pick(List.of("^a", "^ab?$", "^[a-z0-9]*$", "b$", "^(?!b)")));
      case "type" -> new JsonString(pick(List.of("integer", "number", "string", "object")));
      case "format" -> new JsonString(pick(List.of("date", "uuid", "int32", "double")));
      default -> new JsonBoolean(random.nextBoolean());
    };
  }

  private static List<JsonObject> subschemas(JsonValue schema) {
    List<JsonObject> found = new ArrayList<>();
    if (schema instanceof JsonObject object) {
      found.add(object);
      object.members().forEach((k, v) -> parts(k, v).forEach(s -> found.addAll(subschemas(s))));
    }
    return found;
  }

  private static Collection<JsonValue> parts(String keyword, JsonValue value) {
    if (SCHEMAS_BY_NAME.contains(keyword) && value instanceof JsonObject object) {
      return object.members().values();
    } else if (LISTED_SCHEMAS.contains(keyword) && value instanceof JsonArray array) {
      return array.items();
    }
    return ONE_SCHEMA.contains(keyword) ? List.of(value) : List.of();
  }

  private static JsonValue replace(JsonValue value, JsonValue target, JsonValue replacement) {
    if (value == target) {
      return replacement;
    } else if (value instanceof JsonArray array) {
      return new JsonArray(
          array.items().stream().map(v -> replace(v, target, replacement)).toList());
    } else if (value instanceof JsonObject object) {
      Map<String, JsonValue> members = new LinkedHashMap<>(object.members());
      members.replaceAll((name, member) -> replace(member, target, replacement));
      return new JsonObject(members);
    }
    return value;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
