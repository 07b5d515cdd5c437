package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.json.YamlText;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The schemas of one AsyncAPI file that are referred to, or that several messages have. They go to
 * a file of their own under the pointers that they had, so the references among them stay valid.
 */
final class SharedSchemas {
  private static final Pattern COMPONENT = Pattern.compile("^(/components/schemas/[^/]*).*");

  private final SchemaFile file;
  private final boolean whole;
  private final NavigableSet<String> pointers = new TreeSet<>();

  /**
   * Starts with no schema.
   *
   * @param whole whether another file refers to this one, which must then stay as it is
   */
  SharedSchemas(SchemaFile file, boolean whole) {
    this.file = file;
    this.whole = whole;
  }

  void add(String pointer) {
    pointers.add(COMPONENT.matcher(pointer).replaceFirst("$1"));
  }

  /** Returns whether the schema here, or a part of it, is shared. */
  boolean covers(String pointer) {
    return pointers.contains(pointer) || !pointers.subSet(pointer + "/", pointer + "0").isEmpty();
  }

  /** Returns the name of the file, which stands in the same folder as the contracts that use it. */
  String fileName() {
    String title = JsonPaths.text(JsonPaths.at(file.document(), "info", "title"));
    return whole
        ? String.valueOf(file.path().getFileName())
        : ContractHeader.slug(title != null ? title : ContractHeader.nameIn(file.path()))
            + "-schemas.yaml";
  }

  byte[] bytes() {
    return whole
        ? file.bytes()
        : YamlText.READABLE.write(pruned(file.document(), "")).getBytes(UTF_8);
  }

  /**
   * Returns a payload's schema for its contract, with its references leading to the shared file.
   */
  JsonObject inline(String pointer) {
    JsonValue schema =
        new JsonObject(JsonPaths.members(JsonPaths.at(file.document(), JsonPaths.steps(pointer))));
    UnaryOperator<String> move =
        reference -> {
          String target = ExternalSchemaFile.fragmentOf(reference);
          return reference.startsWith("#/")
                  && JsonPaths.at(file.document(), JsonPaths.steps(target)) != null
              ? EventSchema.reference(fileName(), target)
              : reference;
        };
    return (JsonObject) ExternalSchemaFile.withReferences(schema, move);
  }

  private JsonObject pruned(@Nullable JsonValue value, String pointer) {
    Map<String, JsonValue> members = new LinkedHashMap<>(JsonPaths.members(value));
    if (value instanceof JsonArray list) {
      list.items().forEach(item -> members.put(Integer.toString(members.size()), item));
    }
    JsonBuilder kept = new JsonBuilder();
    members.forEach(
        (key, member) -> {
          String below = JsonPaths.append(pointer, key);
          if (covers(below)) {
            kept.put(key, pointers.contains(below) ? member : pruned(member, below));
          }
        });
    return kept.build();
  }
}
