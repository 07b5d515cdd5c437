package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.sensitive.SecretNames;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Warns of properties with no type, closed objects, and names that look like secrets. Each contract
 * gets a check of its own, so that no other can hide a finding in a schema that they share.
 */
final class PropertyLint {
  /**
   * A value that waits to be checked.
   *
   * @param typed whether something outside its schemas gives its type
   * @param branch whether it is one alternative, so that properties may be declared around it
   */
  private record Value(List<Schema> schemas, boolean typed, boolean branch) {
    Value(List<Schema> schemas, boolean typed) {
      this(schemas, typed, false);
    }
  }

  private final Diagnostics diagnostics;
  private final Set<Constraint> entered = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Value> waiting = new ArrayDeque<>();

  PropertyLint(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void check(Schema payload) {
    waiting.add(new Value(List.of(payload), true));
    while (!waiting.isEmpty()) {
      Value value = waiting.remove();
      MergedSchema parts = new MergedSchema(value.schemas());
      boolean typed = value.typed() || parts.isTyped();
      if (!typed && !parts.has(Constraint.Choice.class)) {
        parts.all(Constraint.Properties.class).forEach(it -> untyped(it, "properties", "object"));
        parts.all(Constraint.Items.class).forEach(it -> untyped(it, "items", "array"));
      }
      if (!value.branch() && !entered.containsAll(parts.all(Constraint.Required.class))) {
        RequiredNameLint.check(parts, diagnostics);
      }
      if (!parts.isSensitive()) {
        enter(parts, typed);
      }
    }
  }

  private void enter(MergedSchema parts, boolean typed) {
    boolean newProperties = false;
    for (Constraint constraint :
        parts.all(Constraint.class).stream().filter(entered::add).toList()) {
      MergedSchema.elements(constraint)
          .forEach(element -> waiting.add(new Value(List.of(element), false)));
      if (constraint instanceof Constraint.Choice choice) {
        choice.branches().forEach(branch -> waiting.add(new Value(List.of(branch), typed, true)));
      } else if (constraint instanceof Constraint.Properties properties) {
        checkOpen(properties);
        newProperties = true;
      }
    }
    if (newProperties) {
      parts
          .properties()
          .forEach(
              (name, schemas) -> {
                checkSecret(name, schemas);
                waiting.add(new Value(schemas, false));
              });
    }
  }

  private void untyped(Constraint constraint, String what, String type) {
    diagnostics.report(
        LintRule.MISSING_TYPE,
        constraint.location(),
        "This schema describes %s but has no type, so a value of any other type passes."
            .formatted(what),
        "Add type: " + type + ".");
  }

  private void checkOpen(Constraint.Properties properties) {
    Schema additional = properties.additional();
    // Beside patterns alone, it limits the keys of a map, which gains no named properties.
    boolean isMap = properties.named().isEmpty() && !properties.patterns().isEmpty();
    if (additional != null
        && !isMap
        && SchemaGraph.withAllOf(List.of(additional)).stream().anyMatch(Schema::isFalse)) {
      diagnostics.report(
          LintRule.CLOSED_OBJECT,
          additional.location(),
          "additionalProperties: false makes every new property a breaking change.",
          "Remove it. Readers skip what they do not know, and writers send only what is declared.");
    }
  }

  private void checkSecret(String name, List<Schema> schemas) {
    if (SecretNames.isSecret(name, schemas) && !new MergedSchema(schemas).isSensitive()) {
      diagnostics.report(
          LintRule.SENSITIVE_NAME,
          schemas.get(0).location(),
          Suggestions.quote(name)
              + " looks like a secret. It is masked, but every consumer receives it.",
          "Keep the value out of the event, or add x-sensitive: true. If it is no secret, add x-sensitive: false.");
    }
  }
}
