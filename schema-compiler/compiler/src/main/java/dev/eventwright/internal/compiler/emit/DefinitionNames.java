package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.shape.NamedShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Derives the Java name for a {@code $ref} target from its file name and JSON Pointer. */
final class DefinitionNames {
  private static final Pattern FILE_ENDING = Pattern.compile("(?i)([._-]schema)?\\.(json|ya?ml)$");
  private static final Pattern VERSION_OR_INDEX = Pattern.compile("v?[\\d._-]*");

  /** Steps of a pointer that say what kind of place follows, and not what is in it. */
  private static final Set<String> STRUCTURE =
      Set.of(
          "$defs", "definitions", "components", "schemas", "properties", "allOf", "anyOf", "oneOf");

  private DefinitionNames() {}

  /** Returns the name that the type has unless another type wants it too. */
  static String plain(NamedShape shape) {
    return qualified(shape, 0);
  }

  /** Returns the name with up to this many of the names above it: file, folders, definitions. */
  static String qualified(NamedShape shape, int qualifiers) {
    return qualified(origin(shape), shape.source().notes().javaName(), qualifiers);
  }

  static String qualified(SchemaOrigin origin, @Nullable String javaName, int qualifiers) {
    List<String> steps = steps(origin);
    if (javaName != null) {
      steps.set(steps.size() - 1, javaName);
    }
    int first = Math.max(0, steps.size() - 1 - qualifiers);
    return Identifiers.type(String.join(" ", steps.subList(first, steps.size())));
  }

  static SchemaOrigin origin(NamedShape shape) {
    return Objects.requireNonNull(shape.source().definition()).origin();
  }

  private static List<String> steps(SchemaOrigin origin) {
    List<String> steps = new ArrayList<>();
    for (String part : FILE_ENDING.matcher(origin.file()).replaceAll("").split("/", -1)) {
      if (!VERSION_OR_INDEX.matcher(part).matches()) {
        steps.add(part);
      }
    }
    boolean isName = false;
    for (String step : JsonPaths.steps(origin.pointer())) {
      boolean structure = !isName && STRUCTURE.contains(step);
      if (!structure && !VERSION_OR_INDEX.matcher(step).matches()) {
        steps.add(step);
      }
      isName = structure && !step.equals("components");
    }
    if (steps.isEmpty()) {
      steps.add("Value");
    }
    return steps;
  }
}
