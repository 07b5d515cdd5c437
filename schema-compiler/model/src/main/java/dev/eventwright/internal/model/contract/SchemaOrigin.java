package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.json.JsonPaths;
import java.util.List;

/**
 * The file and JSON Pointer at which a schema is written. The target of a {@code $ref} takes its
 * Java name from here.
 *
 * @param file the path below the contracts folder, with forward slashes
 * @param pointer the JSON Pointer from the root of its YAML or JSON document
 * @param shared whether the document is a shared schema, and not a contract
 */
public record SchemaOrigin(String file, String pointer, boolean shared) {
  /** For a schema that the compiler makes up. */
  public static final SchemaOrigin NONE = new SchemaOrigin("", "", false);

  /** Returns the last step of the pointer, or for a whole file its name without the extension. */
  public String name() {
    if (pointer.isEmpty() || (!shared && pointer.equals("/payload"))) {
      return file.substring(file.lastIndexOf('/') + 1).replaceFirst("\\.[^.]*$", "");
    }
    List<String> steps = JsonPaths.steps(pointer);
    return steps.get(steps.size() - 1);
  }
}
