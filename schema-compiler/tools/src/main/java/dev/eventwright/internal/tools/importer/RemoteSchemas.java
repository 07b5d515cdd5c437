package dev.eventwright.internal.tools.importer;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a file for each URL that a message refers to, since nothing is downloaded. The file has the
 * URL as its {@code $id}, and allows any value until the user puts the real schema there.
 */
final class RemoteSchemas {
  private RemoteSchemas() {}

  /** Returns each file by its path. A URL that is the id of a local schema gets none. */
  static Map<String, JsonObject> standInsFor(
      Collection<SchemaFile> referring, Collection<SchemaFile> all) {
    Set<String> local = new HashSet<>();
    all.forEach(file -> addIds(file.document(), local));
    Map<String, JsonObject> files = new TreeMap<>();
    for (SchemaFile file : referring) {
      for (String reference : SchemaFiles.referencesIn(Objects.requireNonNull(file.document()))) {
        String url = reference.replaceFirst("#.*", "");
        if (SchemaFiles.isUrl(url) && !local.contains(url)) {
          String name = url.replaceFirst("(?i)\\.(json|ya?ml)$", "").replaceFirst(".*/", "");
          String path = "remote/%08x/%s.yaml".formatted(url.hashCode(), ContractHeader.slug(name));
          JsonObject start =
              JsonBuilder.object(
                  "$id", url, "$comment", "Replace this file with the schema at its $id.");
          files.put(
              path,
              withPath(
                  files.getOrDefault(path, start),
                  JsonPaths.steps(ExternalSchemaFile.fragmentOf(reference))));
        }
      }
    }
    return files;
  }

  private static void addIds(@Nullable JsonValue value, Set<String> ids) {
    JsonPaths.members(value)
        .forEach(
            (key, member) -> {
              if ((key.equals("$id") || key.equals("id")) && member instanceof JsonString id) {
                ids.add(id.value().replaceFirst("#.*", ""));
              }
              addIds(member, ids);
            });
  }

  private static JsonObject withPath(@Nullable JsonValue schema, List<String> steps) {
    JsonBuilder copy = new JsonBuilder().putAll(JsonPaths.members(schema));
    if (!steps.isEmpty()) {
      copy.put(
          steps.get(0),
          withPath(JsonPaths.at(schema, steps.get(0)), steps.subList(1, steps.size())));
    }
    return copy.build();
  }
}
