package dev.eventwright.internal.model.sensitive;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the schemas that lead to something sensitive, in one pass that runs when first needed. */
final class SensitiveSchemas {
  private final Collection<Schema> roots;
  private @Nullable Set<Schema> found;

  SensitiveSchemas(Collection<Schema> roots) {
    this.roots = roots;
  }

  /** Returns whether the schema, or one that it reaches, is marked or names a secret property. */
  boolean leadsToSensitive(Schema schema) {
    if (found == null) {
      found = search();
    }
    return found.contains(schema);
  }

  private Set<Schema> search() {
    Set<Schema> all = SchemaGraph.reachableFrom(roots);
    return SchemaGraph.leadingTo(
        all.stream().filter(one -> one.annotations().sensitive() || namesASecret(one)).toList(),
        all);
  }

  private static boolean namesASecret(Schema schema) {
    Map<String, List<Schema>> members = new HashMap<>();
    for (Constraint rule : schema.constraints()) {
      if (rule instanceof Constraint.Properties properties) {
        properties.named().forEach((name, member) -> members.put(name, List.of(member)));
      } else if (rule instanceof Constraint.Required required) {
        required.names().forEach(name -> members.putIfAbsent(name, List.of()));
      }
    }
    return members.entrySet().stream()
        .anyMatch(member -> SecretNames.isSecret(member.getKey(), member.getValue()));
  }
}
