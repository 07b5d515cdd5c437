package dev.eventwright.internal.compiler.emit;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes schemas and payloads from a few names and values, so that the two often meet. */
public final class RandomSchemas {
  private static final List<String> NAMES = List.of("a", "b", "c", "ab");
  private static final List<String> TYPES =
      List.of("string", "integer", "number", "boolean", "array", "object", "null");
  private static final List<String> NUMBERS =
      List.of("0", "1", "1.0", "2", "3", "-1", "1.5", "0.5", "6", "1e1");
  private static final List<String> STRINGS =
      List.of(
          "''",
          "'a'",
          "'b'",
          "'ab'",
          "'a1b'",
          "'\\ud83d\\ude00'",
          "'QUJD'",
          "'2024-02-29'",
          "'2024-02-29T10:00:00.50Z'",
          "'3F2B8C1E-5a47-4d0e-9c3a-7b1d2e4f6a80'");

  private final Random random;

  public RandomSchemas(Random random) {
    this.random = random;
  }

  /** Returns a payload's schema. It may refer to itself, and to its definition {@code d}. */
  public JsonValue payloadSchema() {
    String second = chance(3) ? "," + combinator(3, () -> "{" + object(2) + "}") : "";
    return parse("{'type':'object','$defs':{'d':" + schema(2) + "}," + object(3) + second + "}");
  }

  /** Returns a value that mostly follows the schema's outline, and so is often valid. */
  public JsonValue payload(JsonValue schema) {
    return members((JsonObject) schema, (JsonObject) schema, 4);
  }

  private String schema(int depth) {
    if (chance(25)) {
      return pick(List.of("true", "false", "{}"));
    }
    int kind = random.nextInt(depth == 0 ? 4 : 9);
    String keywords =
        switch (kind) {
          case 0 -> typed("string", string());
          case 1 -> typed(pick(List.of("integer", "number")), number());
          case 2 -> chance(3) ? "'const':" + any(1) : "'enum':" + distinct(3, () -> any(1));
          case 3 -> "'type':" + distinct(3, () -> "'" + pick(TYPES) + "'");
          case 4 -> typed("array", array(depth));
          case 5, 6 -> typed("object", object(depth));
          case 7 -> tagged(depth);
          default -> combinator(depth, () -> schema(depth - 1));
        };
    if (kind < 7 && depth > 0 && chance(5)) {
      keywords += "," + combinator(depth, () -> schema(depth - 1));
    }
    return "{" + keywords + (chance(8) ? ",'default':" + any(1) : "") + "}";
  }

  /** Only a member or an item may refer back, since that takes a step into the value. */
  private String child(int depth) {
    return chance(8) ? pick(List.of("{'$ref':'#/$defs/d'}", "{'$ref':'#'}")) : schema(depth - 1);
  }

  private String typed(String type, String keywords) {
    String types = chance(5) ? "['" + type + "','null']" : "'" + type + "'";
    return join(chance(6) ? "" : "'type':" + types, keywords, "'x-keep-null':" + chance(4));
  }

  private String string() {
    return join(
        maybe(4, "minLength", this::count),
        maybe(4, "maxLength", this::count),
        maybe(4, "pattern", () -> pick(List.of("'^a'", "'[0-9]'", "'^[a-z]+$'", "'(a|b)b'"))),
        maybe(3, "format", () -> pick(List.of("'uuid'", "'date'", "'date-time'", "'byte'"))),
        maybe(8, "x-extensible-enum", () -> "['a','b']"));
  }

  private String number() {
    return join(
        maybe(3, pick(List.of("minimum", "exclusiveMinimum")), () -> pick(NUMBERS)),
        maybe(3, pick(List.of("maximum", "exclusiveMaximum")), () -> pick(NUMBERS)),
        maybe(4, "multipleOf", () -> pick(List.of("2", "3", "0.5", "1.5"))),
        maybe(5, "format", () -> pick(List.of("'int32'", "'double'"))));
  }

  private String array(int depth) {
    return join(
        maybe(5, "prefixItems", () -> distinct(2, () -> child(depth))),
        chance(4) ? "" : "'items':" + child(depth),
        maybe(5, "contains", () -> child(depth)),
        maybe(4, "uniqueItems", () -> "true"),
        maybe(4, pick(List.of("minItems", "maxItems")), this::count));
  }

  private String object(int depth) {
    String properties =
        NAMES.stream()
            .map(name -> maybe(2, name, () -> child(depth)))
            .filter(property -> !property.isEmpty())
            .collect(Collectors.joining(",", "'properties':{", "}"));
    return join(
        properties,
        maybe(3, "required", () -> distinct(2, this::name)),
        maybe(4, "additionalProperties", () -> chance(2) ? "false" : child(depth)),
        maybe(10, "patternProperties", () -> "{'^a':" + child(depth) + "}"),
        maybe(12, "propertyNames", () -> "{'maxLength':1}"),
        maybe(12, "dependentRequired", () -> "{" + name() + ":[" + name() + "]}"),
        maybe(12, "dependentSchemas", () -> "{" + name() + ":" + schema(depth - 1) + "}"),
        maybe(8, pick(List.of("minProperties", "maxProperties")), this::count));
  }

  private String tagged(int depth) {
    return Stream.of("a", "b")
        .map(
            tag ->
                "{'type':'object','required':['c'],'properties':{'c':{'const':'%s'},%s:%s}}"
                    .formatted(tag, pick(List.of("'a'", "'b'")), child(depth)))
        .collect(Collectors.joining(",", pick(List.of("'oneOf':[", "'anyOf':[")), "]"));
  }

  private String combinator(int depth, Supplier<String> part) {
    return switch (random.nextInt(6)) {
      case 0, 1 -> "'allOf':" + distinct(2, part);
      case 2 -> "'anyOf':" + distinct(3, part);
      case 3 -> "'oneOf':" + distinct(3, part);
      case 4 -> "'not':" + schema(depth - 1);
      default -> join("'if':" + part.get(), "'then':" + part.get(), maybe(2, "else", part));
    };
  }

  private JsonValue value(JsonValue outline, JsonObject root, int depth) {
    if (!(outline instanceof JsonObject schema) || depth == 0 || chance(12)) {
      return parse(any(2));
    }
    Map<String, JsonValue> keywords = schema.members();
    if (keywords.get("$ref") instanceof JsonString ref) {
      return value(ref.value().equals("#") ? root : at(at(root, "$defs"), "d"), root, depth - 1);
    }
    for (String choice : List.of("allOf", "anyOf", "oneOf")) {
      if (keywords.get(choice) instanceof JsonArray branches && !chance(4)) {
        return value(pick(branches.items()), root, depth);
      }
    }
    if (keywords.get("enum") instanceof JsonArray listed) {
      return pick(listed.items());
    }
    if (keywords.containsKey("const")) {
      return keywords.get("const");
    }
    JsonValue type = keywords.get("type");
    return switch (String.valueOf(type instanceof JsonArray many ? pick(many.items()) : type)) {
      case "\"string\"" -> parse(pick(STRINGS));
      case "\"integer\"", "\"number\"" -> parse(pick(NUMBERS));
      case "\"array\"" ->
          new JsonArray(
              Stream.generate(() -> value(keywords.get("items"), root, depth - 1))
                  .limit(random.nextInt(4))
                  .toList());
      case "\"object\"" -> members(schema, root, depth);
      default -> keywords.containsKey("properties") ? members(schema, root, depth) : parse(any(1));
    };
  }

  private JsonValue members(JsonObject schema, JsonObject root, int depth) {
    List<String> names = new ArrayList<>(NAMES);
    Map<String, JsonValue> members = new LinkedHashMap<>();
    while (!names.isEmpty()) {
      String name = names.remove(random.nextInt(names.size()));
      JsonValue declared = at(at(schema, "properties"), name);
      boolean required = String.valueOf(at(schema, "required")).contains('"' + name + '"');
      if (required ? !chance(12) : chance(declared == null ? 5 : 2)) {
        JsonValue outline = declared == null ? at(schema, "additionalProperties") : declared;
        members.put(name, value(outline, root, depth - 1));
      }
    }
    return new JsonObject(members);
  }

  private String any(int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 7)) {
      case 0, 1 -> pick(STRINGS);
      case 2, 3 -> pick(NUMBERS);
      case 4 -> pick(List.of("true", "false", "null", "null"));
      case 5 -> chance(4) ? "[]" : distinct(2, () -> any(depth - 1));
      default -> chance(4) ? "{}" : "{" + name() + ":" + any(depth - 1) + "}";
    };
  }

  private String distinct(int most, Supplier<String> item) {
    return Stream.generate(item)
        .limit(1 + random.nextInt(most))
        .distinct()
        .collect(Collectors.joining(",", "[", "]"));
  }

  private String maybe(int oneIn, String key, Supplier<String> value) {
    return chance(oneIn) ? "'" + key + "':" + value.get() : "";
  }

  private String name() {
    return "'" + pick(NAMES) + "'";
  }

  private String count() {
    return String.valueOf(random.nextInt(4));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String join(String... keywords) {
    return Stream.of(keywords).filter(text -> !text.isEmpty()).collect(Collectors.joining(","));
  }

  private static JsonValue at(JsonValue parent, String name) {
    return parent instanceof JsonObject object ? object.members().get(name) : null;
  }

  private static JsonValue parse(String json) {
    return JsonValue.parse(json.replace('\'', '"'));
  }
}
