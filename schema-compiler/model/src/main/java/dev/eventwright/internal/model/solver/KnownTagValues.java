package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Tracks the values that an object's enum properties can still have, in one branch of the search.
 * Once a union's tag is known, its other variants are ruled out without a search.
 */
final class KnownTagValues {
  private final Set<String> present = new HashSet<>();
  private final Map<String, Set<JsonValue>> allowed = new HashMap<>();

  void addAll(KnownTagValues other) {
    present.addAll(other.present);
    allowed.putAll(other.allowed);
  }

  /** Takes an atom, or its negation, to be true of an object. */
  void note(Term literal) {
    if (literal.leaf() instanceof Constraint.Required required) {
      present.addAll(required.names());
    } else if (literal.op instanceof TermOperator.Member) {
      literal.listedMembers().forEach(this::narrow);
    } else if (literal.is(TermOperator.Logic.NOT)
        && literal.first().op instanceof TermOperator.Member member) {
      present.add(member.name());
      Term failed = literal.first().first();
      if (failed.is(TermOperator.Logic.NOT)
          && failed.first().leaf() instanceof Constraint.Values listed) {
        narrow(member.name(), listed.values());
      }
    }
  }

  /** Returns whether the object is sure to fail the term. */
  boolean ruleOut(Term term) {
    if (allowed.isEmpty()) {
      return false;
    }
    for (Map.Entry<String, Set<JsonValue>> listed : term.listedMembers().entrySet()) {
      Set<JsonValue> settled = allowed.get(listed.getKey());
      if (settled != null
          && present.contains(listed.getKey())
          && Collections.disjoint(listed.getValue(), settled)) {
        return true;
      }
    }
    return false;
  }

  private void narrow(String name, Set<JsonValue> values) {
    allowed.merge(name, values, BranchSelectors::smaller);
  }
}
