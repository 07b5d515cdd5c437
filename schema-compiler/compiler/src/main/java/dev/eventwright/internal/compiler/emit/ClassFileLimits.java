package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.shape.ShapeRule;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reports a schema whose generated code would exceed the JVM's limits on class and method size,
 * before javac fails on it.
 */
final class ClassFileLimits {
  private static final int MAX_PARTS_PER_TYPE = 5000;
  private static final int MAX_PARTS_PER_RULE = 1000;
  static final int LONGEST_NAME = 1000;

  private final Diagnostics diagnostics;

  private ClassFileLimits(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  static void check(TopLevelType unit, Diagnostics diagnostics) {
    ClassFileLimits limits = new ClassFileLimits(diagnostics);
    List<List<Constraint>> residuals =
        Stream.concat(
                unit.declarations.stream()
                    .map(
                        type ->
                            type.shape instanceof UnionShape union
                                ? union.objectRules()
                                : type.shape.residual()),
                unit.uses.stream()
                    .filter(FieldUse::checksResidual)
                    .map(use -> use.shape().residual()))
            .toList();
    Set<Schema> rules =
        SchemaGraph.reachableFrom(
            residuals.stream()
                .flatMap(List::stream)
                .flatMap(c -> SchemaGraph.children(c).stream())
                .toList());
    residuals.forEach(limits::checkRule);
    rules.forEach(rule -> limits.checkRule(rule.constraints()));
    for (GeneratedType type : unit.declarations) {
      for (GeneratedType.Component component : type.components) {
        limits.checkNames(
            List.of(component.property().name()), component.property().notes().location());
      }
    }
    if (unit.uses.size() + rules.size() > MAX_PARTS_PER_TYPE) {
      limits.report(
          unit.top().shape.source().notes().location(),
          unit.name.simpleName() + " and the types inside it have more than 5,000 subschemas.",
          "Move some of its objects to shared schemas, which become types of their own.");
    }
  }

  private void checkRule(List<Constraint> constraints) {
    int parts = 0;
    for (Constraint constraint : constraints) {
      parts +=
          constraint instanceof Constraint.Required required
              ? required.names().size()
              : Math.max(1, SchemaGraph.children(constraint).size());
      if (constraint instanceof Constraint.Properties properties) {
        checkNames(properties.named().keySet(), constraint.location());
      }
      if (parts > MAX_PARTS_PER_RULE) {
        report(
            constraint.location(),
            "This schema lists more than 1,000 branches, properties and names.",
            "Group some of them under a definition, and refer to that.");
        return;
      }
    }
  }

  private void checkNames(Collection<String> names, Location location) {
    if (names.stream().anyMatch(name -> name.length() > LONGEST_NAME)) {
      report(location, "A property's name is longer than 1,000 characters.", "Shorten it.");
    }
  }

  private void report(Location location, String message, String fix) {
    diagnostics.report(ShapeRule.TOO_LARGE_FOR_JAVA, location, message, fix);
  }
}
