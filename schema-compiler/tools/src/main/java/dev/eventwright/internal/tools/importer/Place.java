package dev.eventwright.internal.tools.importer;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value in one of the files that are imported. It need not exist.
 *
 * @param pointer its JSON Pointer in the file
 */
record Place(SchemaFiles files, SchemaFile file, String pointer) {
  @Nullable JsonValue value() {
    return JsonPaths.at(file.document(), JsonPaths.steps(pointer));
  }

  boolean exists() {
    return value() != null;
  }

  Map<String, JsonValue> members() {
    return JsonPaths.members(value());
  }

  /** Returns a string that is not blank, and otherwise null. */
  @Nullable String text() {
    String text = JsonPaths.text(value());
    return text == null || text.isBlank() ? null : text.strip();
  }

  /** Returns the key or index under which it stands, which is empty for a whole file. */
  String key() {
    List<String> steps = JsonPaths.steps(pointer);
    return steps.isEmpty() ? "" : steps.get(steps.size() - 1);
  }

  /** Returns a member, of what this place refers to if it is a reference. */
  Place get(String key) {
    return followed().child(key);
  }

  /** Returns a member as it is written here. */
  Place child(String key) {
    return new Place(files, file, JsonPaths.append(pointer, key));
  }

  /** Returns the members or the items, of what this place refers to if it is a reference. */
  List<Place> children() {
    Place container = followed();
    Stream<String> keys =
        container.value() instanceof JsonArray list
            ? IntStream.range(0, list.items().size()).mapToObj(Integer::toString)
            : container.members().keySet().stream();
    return keys.map(container::child).toList();
  }

  /** Returns the end of a chain of references, or the last that leads somewhere. */
  Place followed() {
    Set<Place> seen = new HashSet<>();
    Place place = this;
    for (Place next = target(); next != null && seen.add(next); next = next.target()) {
      place = next;
    }
    return place;
  }

  /** Returns what the {@code $ref} here leads to, if there is one and that is in a local file. */
  @Nullable Place target() {
    String reference = child("$ref").text();
    SchemaFile other = reference == null ? null : files.targetOf(file, reference);
    if (reference == null || other == null) {
      return null;
    }
    String fragment = ExternalSchemaFile.fragmentOf(reference);
    Place target = new Place(files, other, fragment);
    return (fragment.isEmpty() || fragment.startsWith("/")) && target.exists() ? target : null;
  }

  /** A file's content is large, and its path says enough. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Place place
        && file.path().equals(place.file.path())
        && pointer.equals(place.pointer);
  }

  @Override
  public int hashCode() {
    return Objects.hash(file.path(), pointer);
  }
}
