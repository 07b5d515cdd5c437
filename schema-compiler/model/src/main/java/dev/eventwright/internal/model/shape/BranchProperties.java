package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the properties that only a branch of an object's rules declares: {@code then}, {@code
 * else}, {@code dependentSchemas}, or a choice that is no union.
 *
 * <p>Where its branch does not apply, such a property may hold anything. A reader then skips a
 * value that does not fit, which is safe only if no other rule looks at it.
 */
final class BranchProperties {
  private final Map<String, Set<Schema>> declarations = new LinkedHashMap<>();
  private final Set<String> examined = new HashSet<>();
  private final Set<Schema> visited = new HashSet<>();

  BranchProperties(List<Constraint> residual) {
    residual.forEach(this::visit);
  }

  boolean isEmpty() {
    return declarations.isEmpty();
  }

  /** Returns the schemas that branches give for the property. */
  Set<Schema> of(String name) {
    return declarations.getOrDefault(name, Set.of());
  }

  /** Returns whether a payload stays valid without a value that fits none of those schemas. */
  boolean canSkipOtherValues(String name) {
    return !examined.contains(name);
  }

  private void visit(Constraint rule) {
    if (rule instanceof Constraint.Conditional conditional) {
      examine(conditional.condition());
      Stream.of(conditional.then(), conditional.otherwise())
          .filter(Objects::nonNull)
          .forEach(this::visitBranch);
    } else if (rule instanceof Constraint.Choice || rule instanceof Constraint.Dependent) {
      rule.inPlace().forEach(this::visitBranch);
    } else if (rule instanceof Constraint.Not not) {
      examine(not.schema());
    }
  }

  private void visitBranch(Schema branch) {
    if (!visited.add(branch)) {
      return;
    }
    FlatConstraints all = FlatConstraints.of(List.of(branch), branch.location());
    Set<String> declared = new HashSet<>();
    for (Constraint.Properties members : all.all(Constraint.Properties.class)) {
      members
          .named()
          .forEach(
              (name, schema) -> {
                if (!schema.isFalse() && !schema.constraints().isEmpty()) {
                  declared.add(name);
                  declarations.computeIfAbsent(name, unused -> new LinkedHashSet<>()).add(schema);
                }
              });
    }
    all.all(Constraint.Required.class).stream()
        .flatMap(required -> required.names().stream())
        .filter(name -> !declared.contains(name))
        .forEach(examined::add);
    all.constraints().forEach(this::visit);
  }

  private void examine(Schema test) {
    for (Schema schema : SchemaGraph.withInPlace(List.of(test))) {
      for (Constraint rule : schema.constraints()) {
        if (rule instanceof Constraint.Properties members) {
          examined.addAll(members.named().keySet());
        } else if (rule instanceof Constraint.Required required) {
          examined.addAll(required.names());
        } else if (rule instanceof Constraint.Dependent dependent) {
          examined.add(dependent.name());
        }
      }
    }
  }
}
