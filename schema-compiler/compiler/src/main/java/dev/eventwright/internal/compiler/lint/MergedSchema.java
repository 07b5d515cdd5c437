package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Views several schemas of one value as a single schema, following {@code $ref} and {@code allOf}.
 */
final class MergedSchema {
  private final Set<Schema> schemas;

  MergedSchema(Collection<Schema> given) {
    schemas = SchemaGraph.withAllOf(given);
  }

  <C extends Constraint> List<C> all(Class<C> kind) {
    return SchemaGraph.constraintsOf(schemas, kind);
  }

  boolean has(Class<? extends Constraint> kind) {
    return !all(kind).isEmpty();
  }

  boolean isSensitive() {
    return schemas.stream().anyMatch(schema -> schema.annotations().sensitive());
  }

  boolean isTyped() {
    return has(Constraint.Types.class) || has(Constraint.Values.class);
  }

  /** Returns each named property, with every schema that declares it. */
  Map<String, List<Schema>> properties() {
    Map<String, List<Schema>> properties = new LinkedHashMap<>();
    all(Constraint.Properties.class).stream()
        .flatMap(declared -> declared.named().entrySet().stream())
        .forEach(
            named ->
                properties
                    .computeIfAbsent(named.getKey(), unused -> new ArrayList<>())
                    .add(named.getValue()));
    return properties;
  }

  /** Returns the schemas of a list's items and of a map's values. */
  static List<Schema> elements(Constraint constraint) {
    if (constraint instanceof Constraint.Properties map) {
      return Stream.concat(map.patterns().values().stream(), Stream.ofNullable(map.additional()))
          .toList();
    }
    return constraint instanceof Constraint.Items ? constraint.nested() : List.of();
  }
}
