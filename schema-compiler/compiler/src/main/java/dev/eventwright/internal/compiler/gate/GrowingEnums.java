package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Warns of a plain {@code enum} of states, which tend to grow. It is for a major's first version,
 * because once that is released, opening the enum is itself a break.
 */
final class GrowingEnums {
  private static final Set<String> STATES = NameWords.setOf("state status stage phase");

  private GrowingEnums() {}

  static void check(Contract draft, Diagnostics diagnostics) {
    if (draft.external() || !draft.compatibility().checks(BreakDirection.FORWARD)) {
      return;
    }
    Set<Schema> inTests = NewProperties.inTests(draft.payload());
    Map<String, Location> found = new LinkedHashMap<>();
    for (Schema object : SchemaGraph.reachableFrom(List.of(draft.payload()))) {
      // Beside a choice, the enum is likely its tag.
      if (!inTests.contains(object)
          && object.constraints().stream().noneMatch(Constraint.Choice.class::isInstance)) {
        object.constraints().forEach(rule -> find(rule, found));
      }
    }
    if (!found.isEmpty()) {
      diagnostics.report(
          GateRule.ENUM_MAY_GROW,
          found.values().iterator().next(),
          "Once %s is released, a new value of %s will break its consumers."
              .formatted(
                  draft,
                  found.keySet().stream()
                      .map(Suggestions::quote)
                      .collect(Collectors.joining(" or "))),
          "If the list may grow, write type: string and x-extensible-enum in place of enum."
              + " Locking the version ends this warning.");
    }
  }

  private static void find(Constraint rule, Map<String, Location> found) {
    if (rule instanceof Constraint.Properties properties) {
      for (Map.Entry<String, Schema> property : properties.named().entrySet()) {
        if (NameWords.endsIn(property.getKey(), STATES) && listsStrings(property.getValue())) {
          found.putIfAbsent(property.getKey(), property.getValue().location());
        }
      }
    }
  }

  private static boolean listsStrings(Schema property) {
    return SchemaGraph.constraintsOf(
            SchemaGraph.withInPlace(List.of(property)), Constraint.Values.class)
        .stream()
        .anyMatch(
            listed -> listed.values().stream().filter(JsonString.class::isInstance).count() > 1);
  }
}
