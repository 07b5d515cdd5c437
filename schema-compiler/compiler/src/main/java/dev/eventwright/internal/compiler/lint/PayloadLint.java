package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Warns of a payload that has no id property, or that nests objects too deeply. */
final class PayloadLint {
  /** Levels of objects with named properties. The payload is the first. */
  private static final int MAX_LEVELS = 4;

  private static final Set<String> IDENTIFIERS =
      NameWords.setOf("id ids uuid guid arn urn sku key pk");

  private PayloadLint() {}

  static void check(Contract contract, Diagnostics diagnostics) {
    Set<Schema> seen = new HashSet<>();
    List<Constraint.Properties> level = objectsIn(List.of(contract.payload()), seen);
    boolean identified =
        contract.orderingKey() != null
            || !contract.idempotencyKey().isEmpty()
            || level.stream()
                .flatMap(object -> object.named().keySet().stream())
                .anyMatch(name -> NameWords.endsIn(name, IDENTIFIERS));
    if (!identified) {
      diagnostics.report(
          LintRule.NO_ID_PROPERTY,
          contract.locationOf("payload"),
          "No property of " + contract.eventType() + " says what the event is about.",
          "Add an id such as orderId, or name the property that serves as one in idempotencyKey.");
    }
    for (int depth = 0; depth < MAX_LEVELS; depth++) {
      level = objectsIn(level.stream().flatMap(it -> it.named().values().stream()).toList(), seen);
    }
    if (!level.isEmpty()) {
      diagnostics.report(
          LintRule.DEEP_NESTING,
          contract.locationOf("payload"),
          "Objects nest more than %s levels deep in %s, as at %s."
              .formatted(MAX_LEVELS, contract.eventType(), level.get(0).location()),
          "Send the ids of related entities, not the entities.");
    }
  }

  /**
   * Returns the objects that these schemas describe, through references, unions, lists and maps.
   * Each schema counts where it is first met, so recursion is not depth.
   */
  private static List<Constraint.Properties> objectsIn(List<Schema> start, Set<Schema> seen) {
    List<Constraint.Properties> objects = new ArrayList<>();
    Deque<Schema> waiting = new ArrayDeque<>(start);
    while (!waiting.isEmpty()) {
      Schema schema = waiting.remove();
      for (Constraint constraint :
          seen.add(schema) ? schema.constraints() : List.<Constraint>of()) {
        if (constraint instanceof Constraint.Properties object && !object.named().isEmpty()) {
          objects.add(object);
        } else if (!(constraint instanceof Constraint.Not)) {
          waiting.addAll(constraint.inPlace());
          waiting.addAll(MergedSchema.elements(constraint));
        }
      }
    }
    return objects;
  }
}
