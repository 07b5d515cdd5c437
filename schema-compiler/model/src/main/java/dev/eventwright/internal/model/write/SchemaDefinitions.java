package dev.eventwright.internal.model.write;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides which subschemas are written under {@code $defs} and not inline, and names them. */
public final class SchemaDefinitions {
  /** A schema nested deeper than this is moved out, so that the document stays within limits. */
  private static final int MAX_INLINE_DEPTH = 24;

  private static final Pattern UNSAFE_IN_URI = Pattern.compile("[^\\p{L}\\p{N}_.-]");

  private SchemaDefinitions() {}

  /** Names each schema below the root that is referred to, used twice, or very deep. */
  static Map<Schema, String> of(Schema root) {
    Set<Schema> reached = SchemaGraph.reachableFrom(List.of(root));
    Set<Schema> used = new HashSet<>();
    Set<Schema> apart = new HashSet<>();
    for (Schema schema : reached) {
      for (Constraint constraint : schema.constraints()) {
        for (Schema child : SchemaGraph.children(constraint)) {
          if (!used.add(child) || constraint instanceof Constraint.Ref) {
            apart.add(child);
          }
        }
      }
    }
    Map<Schema, Integer> depths = new HashMap<>();
    Map<String, Integer> taken = new HashMap<>();
    Map<Schema, String> names = new LinkedHashMap<>();
    for (Schema schema : reached) {
      int depth = depths.getOrDefault(schema, 0);
      if (!schema.equals(root) && (apart.contains(schema) || depth > MAX_INLINE_DEPTH)) {
        names.put(schema, unique(nameOf(schema.origin()), taken));
        depth = 0;
      }
      for (Constraint constraint : schema.constraints()) {
        for (Schema child : SchemaGraph.children(constraint)) {
          depths.put(child, depth + 1);
        }
      }
    }
    return names;
  }

  /** The last step of the pointer, or else the file's name. Moving a file renames nothing. */
  public static String nameOf(SchemaOrigin origin) {
    String name = origin.name();
    return name.isEmpty() ? "schema" : UNSAFE_IN_URI.matcher(name).replaceAll("_");
  }

  private static String unique(String wanted, Map<String, Integer> taken) {
    String name = wanted;
    while (taken.putIfAbsent(name, 1) != null) {
      name = wanted + "_" + taken.merge(wanted, 1, Integer::sum);
    }
    return name;
  }
}
