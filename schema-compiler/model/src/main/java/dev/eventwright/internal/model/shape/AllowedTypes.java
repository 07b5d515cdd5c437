package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Works out which JSON types a schema allows and, where it lists them, which values. */
final class AllowedTypes {
  static final Set<JsonType> NOT_NULL =
      Collections.unmodifiableSet(EnumSet.complementOf(EnumSet.of(JsonType.NULL)));

  private final SchemaEvaluator evaluator = new SchemaEvaluator();
  private final Map<Schema, Set<JsonType>> typesOfSchemas = new HashMap<>();
  private final Map<Schema, Optional<Set<JsonValue>>> candidatesOfSchemas = new HashMap<>();

  boolean accepts(FlatConstraints all, JsonValue value) {
    return evaluator.meetsAll(all.constraints(), value);
  }

  boolean acceptsNull(FlatConstraints all) {
    return accepts(all, new JsonValue.JsonNull());
  }

  /** Returns whether the schema plainly accepts nothing, as {@code false} does. */
  boolean isImpossible(Schema schema) {
    return types(schema).isEmpty();
  }

  /** Returns those of the given types that the constraints do not rule out. */
  Set<JsonType> types(FlatConstraints all, Set<JsonType> among) {
    Set<JsonType> types = types(all.constraints());
    types.retainAll(among);
    return types;
  }

  /** Returns the branches that a value of one of these types could match. */
  List<Schema> liveBranches(Constraint.Choice choice, Set<JsonType> among) {
    return choice.branches().stream()
        .filter(branch -> !Collections.disjoint(types(branch), among))
        .toList();
  }

  /** Replaces each choice that leaves values of these types only one branch by that branch. */
  FlatConstraints narrow(FlatConstraints all, Set<JsonType> among) {
    FlatConstraints narrowed = all;
    while (!narrowed.all(Constraint.Choice.class).isEmpty()) {
      Set<JsonType> types = types(narrowed, among);
      Optional<Constraint.Choice> decided =
          narrowed.all(Constraint.Choice.class).stream()
              .filter(choice -> liveBranches(choice, types).size() == 1)
              .findFirst();
      if (decided.isEmpty()) {
        break;
      }
      narrowed = narrowed.choose(decided.get(), liveBranches(decided.get(), types).get(0));
    }
    return narrowed;
  }

  /** Returns exactly the accepted values of these types, when the schema lists its values. */
  Optional<List<JsonValue>> values(FlatConstraints all, Set<JsonType> among) {
    return candidates(all.constraints())
        .map(
            candidates ->
                candidates.stream()
                    .filter(value -> among.contains(JsonType.of(value)) && accepts(all, value))
                    .toList());
  }

  /** Returns whether the schema plainly accepts every value of the type. */
  boolean acceptsEvery(Schema schema, JsonType type) {
    return SchemaGraph.constraintsOf(SchemaGraph.withAllOf(List.of(schema))).stream()
        .allMatch(
            rule ->
                rule instanceof Constraint.Types allowed
                    ? allowed.types().contains(type)
                    : !rule.concerns(type) || isIntersection(rule));
  }

  private Set<JsonType> types(Schema schema) {
    Set<JsonType> types = typesOfSchemas.get(schema);
    if (types == null) {
      types = types(schema.constraints());
      typesOfSchemas.put(schema, types);
    }
    return types;
  }

  private Set<JsonType> types(List<Constraint> constraints) {
    Set<JsonType> types = EnumSet.allOf(JsonType.class);
    for (Constraint constraint : constraints) {
      if (constraint instanceof Constraint.Types allowed) {
        types.retainAll(allowed.types());
      } else if (constraint instanceof Constraint.Values listed) {
        types.retainAll(listed.values().stream().map(JsonType::of).distinct().toList());
      } else if (constraint instanceof Constraint.Choice choice) {
        Set<JsonType> ofAnyBranch = EnumSet.noneOf(JsonType.class);
        choice.branches().forEach(branch -> ofAnyBranch.addAll(types(branch)));
        types.retainAll(ofAnyBranch);
        if (choice.exclusive()) {
          // Branches that say nothing of strings all match a string, and so oneOf rejects it.
          types.removeIf(
              type ->
                  type != JsonType.INTEGER
                      && type != JsonType.FRACTION
                      && isAmbiguous(choice, type));
          if (isAmbiguous(choice, JsonType.FRACTION)) {
            types.remove(JsonType.FRACTION);
            types.removeIf(type -> type == JsonType.INTEGER && isAmbiguous(choice, type));
          }
        }
      } else if (constraint instanceof Constraint.Not not && not.schema().constraints().isEmpty()) {
        // Draft-04 has no other way to write false.
        types.clear();
      } else if (isIntersection(constraint)) {
        constraint.inPlace().forEach(part -> types.retainAll(types(part)));
      }
    }
    return types;
  }

  /** Returns a set that holds every accepted value but null, when there is a finite one. */
  Optional<Set<JsonValue>> candidates(Schema schema) {
    if (!candidatesOfSchemas.containsKey(schema)) {
      boolean onlyNull = Collections.disjoint(types(schema), NOT_NULL);
      candidatesOfSchemas.put(
          schema, onlyNull ? Optional.of(Set.of()) : candidates(schema.constraints()));
    }
    return candidatesOfSchemas.getOrDefault(schema, Optional.empty());
  }

  private Optional<Set<JsonValue>> candidates(List<Constraint> constraints) {
    for (Constraint constraint : constraints) {
      Optional<Set<JsonValue>> found = Optional.empty();
      if (constraint instanceof Constraint.Values listed) {
        found = Optional.of(listed.values());
      } else if (constraint instanceof Constraint.Choice choice) {
        found = candidatesOfAny(choice.branches());
      } else if (isIntersection(constraint)) {
        found = constraint.inPlace().stream().flatMap(p -> candidates(p).stream()).findFirst();
      }
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  private Optional<Set<JsonValue>> candidatesOfAny(List<Schema> branches) {
    Set<JsonValue> union = new LinkedHashSet<>();
    for (Schema branch : branches) {
      Optional<Set<JsonValue>> ofBranch = candidates(branch);
      if (ofBranch.isEmpty()) {
        return ofBranch;
      }
      union.addAll(ofBranch.get());
    }
    return Optional.of(union);
  }

  private boolean isAmbiguous(Constraint.Choice choice, JsonType type) {
    return choice.branches().stream().filter(one -> acceptsEvery(one, type)).limit(2).count() == 2;
  }

  private static boolean isIntersection(Constraint constraint) {
    return constraint instanceof Constraint.Ref || constraint instanceof Constraint.AllOf;
  }
}
