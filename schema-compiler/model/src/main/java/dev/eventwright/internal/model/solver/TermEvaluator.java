package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Checks whether a JSON value meets a term. */
final class TermEvaluator {
  final ProofBudget budget;
  private final SchemaEvaluator leaves = new SchemaEvaluator();
  private final IdentityHashMap<JsonValue, Map<Term, Boolean>> known = new IdentityHashMap<>();

  TermEvaluator(ProofBudget budget) {
    this.budget = budget;
  }

  void forget() {
    known.clear();
  }

  boolean meets(Term term, JsonValue value) {
    budget.spend(1);
    if (term.is(TermOperator.Logic.NOT)) {
      return !meets(term.first(), value);
    } else if (term.op instanceof TermOperator.Leaf leaf) {
      return meetsLeaf(leaf.constraint(), value);
    }
    Map<Term, Boolean> ofValue = known.computeIfAbsent(value, unused -> new HashMap<>());
    Boolean verdict = ofValue.get(term);
    if (verdict == null) {
      verdict =
          term.op instanceof TermOperator.Logic
              ? meetsLogic(term, value)
              : meetsNested(term, value);
      ofValue.put(term, verdict);
    }
    return verdict;
  }

  boolean meetsAll(Collection<Term> terms, JsonValue value) {
    for (Term term : terms) {
      if (!meets(term, value)) {
        return false;
      }
    }
    return true;
  }

  private boolean meetsLeaf(Constraint constraint, JsonValue value) {
    if (value instanceof JsonNumber number && constraint instanceof Constraint.NumberFormat) {
      double rounded = number.value().doubleValue();
      return Double.isFinite(rounded) && BigDecimal.valueOf(rounded).compareTo(number.value()) == 0;
    } else if (value instanceof JsonString text && constraint instanceof Constraint.OnString) {
      budget.spend(text.value().length());
    }
    return leaves.meets(constraint, value);
  }

  private boolean meetsLogic(Term term, JsonValue value) {
    if (term.is(TermOperator.Logic.ALL)) {
      return meetsAll(term.parts, value);
    } else if (term.is(TermOperator.Logic.IMPLIES)) {
      return !meets(term.first(), value) || meets(term.last(), value);
    }
    boolean any = term.is(TermOperator.Logic.ANY);
    int met = 0;
    for (Term part : term.parts) {
      if (meets(part, value) && ++met == (any ? 1 : 2)) {
        return any;
      }
    }
    return !any;
  }

  private boolean meetsNested(Term term, JsonValue value) {
    if (!term.concerns(JsonType.of(value))) {
      return true;
    } else if (value instanceof JsonArray array) {
      return meetsOnArray(term, array.items());
    }
    Map<String, JsonValue> members = ((JsonObject) value).members();
    if (term.op instanceof TermOperator.Member member) {
      JsonValue found = members.get(member.name());
      return found == null || meets(term.first(), found);
    }
    for (Map.Entry<String, JsonValue> member : members.entrySet()) {
      if (meets(term.first(), new JsonString(member.getKey()))
          && !meets(term.last(), member.getValue())) {
        return false;
      }
    }
    return true;
  }

  private boolean meetsOnArray(Term term, List<JsonValue> items) {
    if (term.op instanceof TermOperator.Items range) {
      for (int i = range.from(); i < Math.min(range.to(), items.size()); i++) {
        if (!meets(term.first(), items.get(i))) {
          return false;
        }
      }
      return true;
    }
    long met = items.stream().filter(item -> meets(term.first(), item)).count();
    return met >= ((TermOperator.AtLeast) term.op).count();
  }
}
