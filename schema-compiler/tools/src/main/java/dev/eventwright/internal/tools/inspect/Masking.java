package dev.eventwright.internal.tools.inspect;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.Schemas;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hides sensitive values. The payload may be invalid, or newer than the contract, so it also hides
 * what may be a sensitive value in the wrong place. Not safe on many threads.
 */
final class Masking {
  private static final JsonValue MASK = new JsonString("***");

  private final Map<Schema, Boolean> holdsSensitive = new HashMap<>();

  /** Returns a value that all these schemas describe, as it may be shown. */
  JsonValue apply(List<Schema> declared, JsonValue value) {
    Set<Schema> schemas = withThoseInPlace(declared);
    if (hidesWhole(schemas)) {
      return MASK;
    }
    if (value instanceof JsonObject object) {
      Map<String, JsonValue> members = new LinkedHashMap<>();
      object
          .members()
          .forEach((name, member) -> members.put(name, apply(ofMember(schemas, name), member)));
      return new JsonObject(members);
    }
    if (value instanceof JsonArray array) {
      List<JsonValue> items = new ArrayList<>();
      for (JsonValue item : array.items()) {
        items.add(apply(ofItem(schemas, items.size()), item));
      }
      return new JsonArray(items);
    }
    // Such as an address given as one string, where the contract has an object.
    return declared.stream().anyMatch(this::holdsSensitive) ? MASK : value;
  }

  /** Any branch of a choice counts, since an invalid value need not fit one. */
  private static Set<Schema> withThoseInPlace(List<Schema> declared) {
    Set<Schema> reached = new LinkedHashSet<>(declared);
    Deque<Schema> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      for (Constraint constraint : waiting.remove().constraints()) {
        constraint.inPlace().stream().filter(reached::add).forEach(waiting::add);
      }
    }
    return reached;
  }

  /** An undeclared property may be a misspelt sensitive one, so only a described value shows. */
  private static boolean hidesWhole(Set<Schema> schemas) {
    return constraintsOf(schemas).findAny().isEmpty()
        || schemas.stream().anyMatch(schema -> schema.annotations().sensitive())
        || constraintsOf(schemas).anyMatch(Masking::hasSensitiveNames)
        || constraintsOf(schemas)
            .anyMatch(rule -> rule instanceof Constraint.Types types && types.types().isEmpty());
  }

  private static List<Schema> ofMember(Set<Schema> schemas, String name) {
    return constraintsOf(schemas)
        .flatMap(
            rule ->
                rule instanceof Constraint.Properties properties
                    ? properties.schemasFor(name).stream()
                    : Stream.empty())
        .toList();
  }

  private static List<Schema> ofItem(Set<Schema> schemas, int index) {
    return constraintsOf(schemas)
        .filter(Constraint.OnArray.class::isInstance)
        .flatMap(
            rule ->
                rule instanceof Constraint.Items items
                    ? Stream.ofNullable(items.at(index))
                    : rule.nested().stream())
        .toList();
  }

  private static boolean hasSensitiveNames(Constraint rule) {
    return rule instanceof Constraint.PropertyNames names && reachesSensitive(names.schema());
  }

  private boolean holdsSensitive(Schema schema) {
    return holdsSensitive.computeIfAbsent(schema, Masking::reachesSensitive);
  }

  private static boolean reachesSensitive(Schema schema) {
    return Schemas.reachableFrom(List.of(schema)).stream()
        .anyMatch(reached -> reached.annotations().sensitive());
  }

  private static Stream<Constraint> constraintsOf(Set<Schema> schemas) {
    return schemas.stream().flatMap(schema -> schema.constraints().stream());
  }
}
