package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Adds {@code DependsOn} to resources that must be updated after a function. It leaves out a wait
 * that would form a cycle, as when the user's settings make the function refer to its own rule.
 *
 * @see <a
 *     href="https://docs.aws.amazon.com/AWSCloudFormation/latest/TemplateReference/aws-attribute-dependson.html">DependsOn</a>
 */
final class UpdateOrder {
  private static final Pattern LOGICAL_ID = Pattern.compile("[A-Za-z0-9]+");

  private record Wait(String id, String awaited) {}

  private final List<Wait> waits = new ArrayList<>();
  private final Map<String, JsonValue> definitions = new HashMap<>();

  /** Records what a resource refers to, for one that is not in the template's own list. */
  void define(String id, JsonValue definition) {
    definitions.put(id, definition);
  }

  /** Asks that a resource wait for {@code awaited}, which is the function or its alias. */
  void request(String id, String awaited, String function) {
    if (!awaited.equals(function)) {
      define(awaited, CloudFormation.ref(function));
    }
    waits.add(new Wait(id, awaited));
  }

  void applyTo(Map<String, JsonValue> resources) {
    definitions.putAll(resources);
    for (Wait wait : waits) {
      if (!dependenciesOf(wait.awaited()).contains(wait.id())) {
        JsonValue resource = dependingOn(wait.awaited(), resources.get(wait.id()));
        resources.put(wait.id(), resource);
        definitions.put(wait.id(), resource);
      }
    }
  }

  private static JsonValue dependingOn(String awaited, @Nullable JsonValue resource) {
    JsonValue earlier = JsonPaths.at(resource, "DependsOn");
    Object all = earlier == null ? awaited : List.of(earlier, awaited);
    // The first put only fixes the key's place, ahead of the properties.
    return new JsonBuilder()
        .put("Type", JsonPaths.at(resource, "Type"))
        .put("DependsOn", all)
        .putAll(JsonPaths.members(resource))
        .put("DependsOn", all)
        .build();
  }

  /** Any mention of a logical id counts, which covers Ref, GetAtt, Sub and DependsOn alike. */
  private Set<String> dependenciesOf(String id) {
    Set<String> reached = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(id));
    while (!waiting.isEmpty()) {
      LOGICAL_ID
          .matcher(String.valueOf(definitions.get(waiting.remove())))
          .results()
          .map(MatchResult::group)
          .filter(definitions::containsKey)
          .filter(reached::add)
          .forEach(waiting::add);
    }
    return reached;
  }
}
