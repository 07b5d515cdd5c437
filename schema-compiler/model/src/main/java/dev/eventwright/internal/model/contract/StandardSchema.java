package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Copies a schema without the effect of {@code discriminator}, {@code nullable} beside a reference,
 * and {@code format: uint64}. Eventwright 0.1.0 passed over those, so its lock entries lack them.
 */
public final class StandardSchema {
  private final Map<Schema, Schema> copies = new HashMap<>();
  private final Deque<Schema> undefined = new ArrayDeque<>();

  private StandardSchema() {}

  /** Returns the copy, or the schema itself if it uses none of the keywords. */
  public static Schema of(Schema schema) {
    if (SchemaGraph.reachableFrom(List.of(schema)).stream().noneMatch(Schema::isRefined)) {
      return schema;
    }
    StandardSchema standard = new StandardSchema();
    Schema root = standard.copy(schema);
    while (!standard.undefined.isEmpty()) {
      Schema next = standard.undefined.remove();
      standard
          .copy(next)
          .define(next.standardConstraints().stream().map(standard::withCopies).toList());
    }
    return root;
  }

  private Schema copy(Schema schema) {
    return copies.computeIfAbsent(
        schema,
        unused -> {
          undefined.add(schema);
          return new Schema(schema.location(), schema.origin(), schema.annotations());
        });
  }

  private Constraint withCopies(Constraint rule) {
    Location at = rule.location();
    if (rule instanceof Constraint.Items items) {
      return new Constraint.Items(at, each(items.prefix()), optional(items.rest()));
    } else if (rule instanceof Constraint.Contains contains) {
      return new Constraint.Contains(at, copy(contains.schema()), contains.min(), contains.max());
    } else if (rule instanceof Constraint.Properties members) {
      return new Constraint.Properties(
          at, byKey(members.named()), byKey(members.patterns()), optional(members.additional()));
    } else if (rule instanceof Constraint.PropertyNames names) {
      return new Constraint.PropertyNames(at, copy(names.schema()));
    } else if (rule instanceof Constraint.Dependent dependent) {
      return new Constraint.Dependent(at, dependent.name(), copy(dependent.schema()));
    } else if (rule instanceof Constraint.Ref ref) {
      return new Constraint.Ref(at, copy(ref.target()));
    } else if (rule instanceof Constraint.AllOf all) {
      return new Constraint.AllOf(at, each(all.schemas()));
    } else if (rule instanceof Constraint.Choice choice) {
      return new Constraint.Choice(at, each(choice.branches()), choice.exclusive());
    } else if (rule instanceof Constraint.Not not) {
      return new Constraint.Not(at, copy(not.schema()));
    } else if (rule instanceof Constraint.Conditional test) {
      return new Constraint.Conditional(
          at, copy(test.condition()), optional(test.then()), optional(test.otherwise()));
    }
    // A later kind of constraint is in no entry that this copy is compared with.
    return rule;
  }

  private @Nullable Schema optional(@Nullable Schema schema) {
    return schema == null ? null : copy(schema);
  }

  private List<Schema> each(List<Schema> schemas) {
    return schemas.stream().map(this::copy).toList();
  }

  private <K> Map<K, Schema> byKey(Map<K, Schema> schemas) {
    Map<K, Schema> copied = new LinkedHashMap<>();
    schemas.forEach((key, schema) -> copied.put(key, copy(schema)));
    return copied;
  }
}
