package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * Parses a schema file for the {@code import} command, by the same rules as the files in a
 * contracts folder.
 */
public final class ExternalSchemaFile {
  private static final Set<String> HOLD_TEXT = Set.of("required", "x-extensible-enum", "pattern");

  private ExternalSchemaFile() {}

  /** Returns the documents of a YAML or JSON file. */
  public static List<JsonValue> parse(String file, byte[] bytes, Diagnostics diagnostics) {
    return ParsedFile.parse(file, bytes, diagnostics).documents().stream()
        .map(root -> toJson("", root.node()))
        .toList();
  }

  /** Returns where the key at a JSON Pointer stands, or the nearest key above it. */
  public static Location locate(String file, byte[] bytes, String pointer) {
    Location found = Location.startOf(file);
    for (ParsedFile.Root root : ParsedFile.parse(file, bytes, new Diagnostics()).documents()) {
      NodeAtPath place = new Document(file, root).root();
      for (String step : JsonPaths.steps(pointer)) {
        place = Objects.requireNonNullElse(place.child(step), place);
        found = place.location();
      }
    }
    return found;
  }

  /** The loader reads {@code required: [007]} as the text that is written, and so must a copy. */
  private static JsonValue toJson(String key, ParsedNode node) {
    if (node instanceof ParsedNode.Mapping mapping) {
      Map<String, JsonValue> members = new LinkedHashMap<>();
      mapping.members().forEach((name, member) -> members.put(name, toJson(name, member.value())));
      return new JsonObject(members);
    } else if (node instanceof ParsedNode.Sequence list) {
      return new JsonArray(list.items().stream().map(item -> toJson(key, item)).toList());
    }
    ParsedNode.Scalar scalar = (ParsedNode.Scalar) node;
    boolean respelt =
        scalar.plain() && !scalar.isAbsent() && !scalar.toJson().toString().equals(scalar.text());
    return respelt && HOLD_TEXT.contains(key) ? new JsonString(scalar.text()) : scalar.toJson();
  }

  /** Returns whether the document is evidently a schema, and no contract or sample. */
  public static boolean isSchema(JsonObject document) {
    Map<String, JsonValue> keys = document.members();
    // A sample's "type" is its event's name. Beside "properties" it is a typo, which the loader
    // reports.
    boolean namesAnother =
        keys.get("type") instanceof JsonString type
            && !type.value().equals("object")
            && !keys.containsKey("properties");
    return !keys.containsKey("payload")
        && !namesAnother
        && keys.keySet().stream().anyMatch(Keywords::marksSchema);
  }

  /** Returns the decoded path of a reference, which is empty for one in its own file or a URL. */
  public static String pathOf(String reference) {
    String address = UriText.beforeFragment(reference).replaceFirst("(?i)^file:(?://)?", "");
    return UriText.hasScheme(address) || address.startsWith("/") ? "" : UriText.decode(address);
  }

  /** Returns the decoded fragment of a reference. */
  public static String fragmentOf(String reference) {
    return UriText.fragment(reference);
  }

  /**
   * Returns a schema with each of its references replaced. Examples and defaults are left alone.
   */
  public static JsonValue withReferences(JsonValue schema, UnaryOperator<String> replace) {
    if (schema instanceof JsonArray list) {
      return new JsonArray(
          list.items().stream().map(item -> withReferences(item, replace)).toList());
    }
    return mapMembers(
        schema,
        (key, value) -> {
          if (key.equals("$ref") && value instanceof JsonString reference) {
            return new JsonString(replace.apply(reference.value()));
          } else if (key.equals("mapping")) {
            // A discriminator's mapping holds references too, or else plain names.
            return mapMembers(
                value,
                (tag, target) ->
                    target instanceof JsonString text && text.value().contains("#/")
                        ? new JsonString(replace.apply(text.value()))
                        : target);
          } else if (Keywords.HOLD_NAMED_SCHEMAS.contains(key) || key.equals("schemas")) {
            return mapMembers(value, (name, named) -> withReferences(named, replace));
          }
          boolean isData = List.of("examples", "example", "default", "const", "enum").contains(key);
          return isData ? value : withReferences(value, replace);
        });
  }

  private static JsonValue mapMembers(
      JsonValue value, BiFunction<String, JsonValue, JsonValue> map) {
    if (!(value instanceof JsonObject object)) {
      return value;
    }
    Map<String, JsonValue> members = new LinkedHashMap<>();
    object.members().forEach((key, member) -> members.put(key, map.apply(key, member)));
    return new JsonObject(members);
  }
}
