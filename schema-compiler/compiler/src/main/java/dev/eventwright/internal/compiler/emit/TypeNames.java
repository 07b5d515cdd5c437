package dev.eventwright.internal.compiler.emit;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.ShapeRule;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives exports the names of the generated Java types, so that a type has the same name in every
 * language.
 *
 * @param events the newest version of each major, with its payload's type
 * @param types the name of each type. A nested one starts with the names around it.
 * @param unusedDefaults the properties whose default the generated code ignores
 */
public record TypeNames(
    Map<Contract, NamedShape> events, Map<NamedShape, String> types, Set<Location> unusedDefaults) {
  /** Names the types, and reports what {@link JavaGenerator#check} does. */
  public static TypeNames of(
      List<Contract> contracts, ReleasedApis released, Diagnostics diagnostics) {
    List<TopLevelType> units = TypeLayout.of(contracts, released, "events", diagnostics);
    Map<Contract, NamedShape> events = new LinkedHashMap<>();
    Map<NamedShape, String> types = new LinkedHashMap<>();
    NameScope scope = NameScope.ofMembers();
    for (TopLevelType unit : units) {
      types.put(unit.top().shape, scope.claim(unit.name.simpleName()));
      if (unit.contract != null) {
        events.put(unit.contract, unit.top().shape);
      }
    }
    for (TopLevelType unit : units) {
      for (GeneratedType type : unit.declarations) {
        types.computeIfAbsent(
            type.shape, unused -> scope.claim(String.join("", type.name.simpleNames())));
      }
    }
    Set<Location> unusedDefaults =
        diagnostics.sorted().stream()
            .filter(found -> found.rule() == ShapeRule.DEFAULT_UNUSED)
            .map(Diagnostic::location)
            .collect(Collectors.toSet());
    return new TypeNames(events, types, unusedDefaults);
  }

  /**
   * Returns a schema's annotations with these examples, and without a default that Java ignores.
   */
  public SchemaAnnotations notesOf(Schema schema, List<JsonValue> examples) {
    JsonValue value = schema.annotations().defaultValue();
    boolean used =
        value != null
            && !unusedDefaults.contains(schema.location())
            && new SchemaEvaluator().accepts(schema, value);
    return schema.annotations().with(used ? value : null, examples);
  }

  /** Returns a type's name. */
  public String of(NamedShape shape) {
    return Objects.requireNonNull(types.get(shape));
  }

  /** Returns the name of an event's payload. */
  public String of(Contract event) {
    return of(Objects.requireNonNull(events.get(event)));
  }

  /** Names each event's payload, and each schema that a reference below one leads to. */
  public Map<Schema, String> schemas() {
    Map<Schema, String> names = new LinkedHashMap<>();
    NameScope scope = NameScope.ofMembers();
    events.keySet().forEach(event -> names.put(event.payload(), scope.claim(of(event))));
    Set<Schema> targets = new LinkedHashSet<>();
    for (Schema schema : SchemaGraph.reachableFrom(List.copyOf(names.keySet()))) {
      for (Constraint constraint : schema.constraints()) {
        if (constraint instanceof Constraint.Ref ref && !names.containsKey(ref.target())) {
          targets.add(ref.target());
        }
      }
    }
    Map<String, Long> wanted =
        targets.stream()
            .collect(Collectors.groupingBy(target -> nameOf(target, 0), Collectors.counting()));
    for (Schema target : targets) {
      String plain = nameOf(target, 0);
      boolean alone = wanted.getOrDefault(plain, 0L) == 1 && scope.isFree(plain);
      names.put(target, scope.claim(alone ? plain : nameOf(target, 1)));
    }
    return names;
  }

  /** A contract's own definition is named after the contract's file too. */
  private static String nameOf(Schema target, int qualifiers) {
    SchemaOrigin origin = target.origin();
    String pointer =
        origin.shared() ? origin.pointer() : origin.pointer().replaceFirst("^/payload", "");
    return DefinitionNames.qualified(
        new SchemaOrigin(origin.file(), pointer, origin.shared()),
        target.annotations().javaName(),
        origin.shared() ? qualifiers : qualifiers + 1);
  }
}
