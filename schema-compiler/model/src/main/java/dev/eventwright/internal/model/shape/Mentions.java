package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Evaluator;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What an object's second-look rules say about its members. A record must hold those members as
 * they were read, or a valid payload would turn invalid when it is written back.
 */
final class Mentions {
  private record Visit(Schema schema, boolean negated) {}

  private final Set<Visit> visited = new HashSet<>();
  private final Map<String, List<Schema>> schemasByName = new LinkedHashMap<>();
  private final Set<String> testedForPresence = new HashSet<>();
  private final List<Schema> nameRules = new ArrayList<>();
  private boolean counted;
  private boolean needsEveryMember;

  Mentions(List<Constraint> residual) {
    residual.forEach(constraint -> visit(constraint, false));
  }

  /** Returns the names that the rules speak of, outside {@code not}. */
  Set<String> names() {
    return schemasByName.keySet();
  }

  /** Returns the schemas that the rules may apply to a member. */
  List<Schema> schemasFor(String name) {
    return schemasByName.getOrDefault(name, List.of());
  }

  /** Returns whether adding or dropping this member could change the verdict. */
  boolean presenceMatters(String name) {
    Evaluator evaluator = new Evaluator();
    return counted
        || testedForPresence.contains(name)
        || nameRules.stream()
            .anyMatch(rule -> !evaluator.accepts(rule, new JsonValue.JsonString(name)));
  }

  /** Returns whether dropping a member that nobody names could change the verdict. */
  boolean needsEveryMember() {
    return needsEveryMember;
  }

  private void visit(Constraint constraint, boolean negated) {
    if (!constraint.concerns(JsonType.OBJECT)) {
      return;
    }
    if (constraint instanceof Constraint.Required required) {
      required.names().forEach(name -> testPresence(name, negated));
    } else if (constraint instanceof Constraint.Dependent dependent) {
      testPresence(dependent.name(), negated);
    } else if (constraint instanceof Constraint.Properties properties) {
      properties.named().forEach((name, schema) -> mention(name).add(schema));
      needsEveryMember |= negated && properties.nested().size() > properties.named().size();
    } else if (constraint instanceof Constraint.PropertyNames names) {
      nameRules.add(names.schema());
      needsEveryMember |= negated;
    } else if (constraint instanceof Constraint.Size size) {
      counted = true;
      needsEveryMember |= size.upper() == negated;
    } else if (constraint instanceof Constraint.Values) {
      counted = true;
      needsEveryMember = true;
    }
    boolean inside = negated != constraint instanceof Constraint.Not;
    for (Schema schema : constraint.inPlace()) {
      if (visited.add(new Visit(schema, inside))) {
        schema.constraints().forEach(part -> visit(part, inside));
      }
    }
  }

  private void testPresence(String name, boolean negated) {
    testedForPresence.add(name);
    if (!negated) {
      mention(name);
    }
  }

  private List<Schema> mention(String name) {
    return schemasByName.computeIfAbsent(name, unused -> new ArrayList<>());
  }
}
