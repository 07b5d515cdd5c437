package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds the changes to generated types that code written against a release would notice. */
final class JavaChanges {
  private JavaChanges() {}

  static List<Change> between(GeneratedApi released, Contract contract) {
    GeneratedApi current = GeneratedApi.of(contract);
    Location location = contract.locationOf("payload");
    List<Change> changes = new ArrayList<>();
    released
        .types()
        .forEach(
            (type, before) -> {
              Map<String, String> after = current.types().get(type);
              String outer = type.substring(0, Math.max(0, type.lastIndexOf('.')));
              if (after != null) {
                compare(type, before, after, location, changes);
              } else if (outer.isEmpty() || current.types().containsKey(outer)) {
                String text = "the type " + type + " is renamed or gone";
                changes.add(Change.of(GateRule.JAVA_API_CHANGED, type, text, location));
              }
            });
    return changes;
  }

  private static void compare(
      String type,
      Map<String, String> before,
      Map<String, String> after,
      Location location,
      List<Change> changes) {
    before.forEach(
        (key, member) -> {
          String now = after.get(key);
          if (!member.equals(now)) {
            String fate = now == null ? "is gone" : "becomes " + now;
            String text = "in %s, %s %s".formatted(type, member, fate);
            changes.add(Change.of(GateRule.JAVA_API_CHANGED, type, text, location));
          }
        });
    if (!keptOrder(before, after).equals(keptOrder(after, before))) {
      String text = "the components of " + type + " change their order";
      changes.add(Change.of(GateRule.JAVA_ORDER_CHANGED, type, text, location));
    }
  }

  private static List<String> keptOrder(Map<String, String> members, Map<String, String> others) {
    return members.keySet().stream().filter(others::containsKey).toList();
  }
}
