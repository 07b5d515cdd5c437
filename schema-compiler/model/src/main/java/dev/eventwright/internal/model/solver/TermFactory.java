package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Creates terms, and returns the same object for the same statement. */
final class TermFactory {
  /** Leaves share one location, so that equal constraints are equal. */
  static final Location NOWHERE = Location.startOf("");

  static final int ENDLESS = Integer.MAX_VALUE;

  private record Key(TermOperator op, List<Term> parts) {}

  private final Map<Key, Term> made = new HashMap<>();
  private int count;

  final Term always = make(TermOperator.Logic.ALL, List.of());
  final Term never = make(TermOperator.Logic.ANY, List.of());

  Term all(Term... parts) {
    return all(List.of(parts));
  }

  Term all(Collection<Term> parts) {
    return join(TermOperator.Logic.ALL, parts, always, never);
  }

  Term any(Collection<Term> parts) {
    return join(TermOperator.Logic.ANY, parts, never, always);
  }

  Term atMostOne(List<Term> parts) {
    return parts.size() < 2 ? always : make(TermOperator.Logic.AT_MOST_ONE, parts);
  }

  Term implies(Term premise, Term conclusion) {
    return conclusion == always
        ? always
        : make(TermOperator.Logic.IMPLIES, List.of(premise, conclusion));
  }

  Term not(Term term) {
    if (term == always || term == never) {
      return term == always ? never : always;
    }
    if (term.negation == null) {
      term.negation =
          term.is(TermOperator.Logic.NOT)
              ? term.first()
              : make(TermOperator.Logic.NOT, List.of(term));
    }
    return term.negation;
  }

  Term leaf(Constraint constraint) {
    return make(new TermOperator.Leaf(constraint), List.of());
  }

  Term type(JsonType type) {
    return types(Set.of(type));
  }

  Term types(Set<JsonType> types) {
    return types.isEmpty() ? never : leaf(new Constraint.Types(NOWHERE, types));
  }

  Term values(Collection<? extends JsonValue> values) {
    return values.isEmpty()
        ? never
        : leaf(new Constraint.Values(NOWHERE, new LinkedHashSet<>(values)));
  }

  /** Returns the term that every value meets, except these strings. */
  Term noneOf(Collection<String> names) {
    return not(values(names.stream().map(JsonString::new).toList()));
  }

  Term size(JsonType of, boolean upper, int limit) {
    return leaf(new Constraint.Size(NOWHERE, of, upper, limit));
  }

  Term has(String name) {
    return leaf(new Constraint.Required(NOWHERE, List.of(name)));
  }

  Term member(String name, Term value) {
    return value == always ? always : make(new TermOperator.Member(name), List.of(value));
  }

  Term members(Term names, Term value) {
    return value == always || names == never
        ? always
        : make(new TermOperator.Members(), List.of(names, value));
  }

  Term items(int from, int to, Term item) {
    return item == always ? always : make(new TermOperator.Items(from, to), List.of(item));
  }

  /** Returns the term for an object that has this member, with a value that meets the term. */
  Term withMember(String name, Term value) {
    return not(member(name, not(value)));
  }

  /** Returns the term for an array with this many items, or more, that meet the term. */
  Term withItems(int count, Term item) {
    if (count <= 1) {
      return count == 1 ? not(items(0, ENDLESS, not(item))) : type(JsonType.ARRAY);
    }
    return all(type(JsonType.ARRAY), make(new TermOperator.AtLeast(count), List.of(item)));
  }

  /** Spells out an array or an object part by part, so that it can be negated. */
  Term exactly(JsonValue container) {
    List<Term> parts = new ArrayList<>();
    if (container instanceof JsonObject object) {
      object.members().forEach((name, v) -> parts.add(withMember(name, values(List.of(v)))));
    } else {
      for (JsonValue item : ((JsonArray) container).items()) {
        parts.add(not(items(parts.size(), parts.size() + 1, not(values(List.of(item))))));
      }
    }
    JsonType type = JsonType.of(container);
    return all(all(parts), type(type), size(type, true, parts.size()));
  }

  /** Returns a stand-in for a term that is not built yet. Its one part is set later. */
  Term placeholder() {
    return new Term(count++, TermOperator.Logic.ALL, List.of());
  }

  /** Forgets all terms but these, which {@link TermMerger} has rewired. */
  void keepOnly(Collection<Term> kept) {
    made.clear();
    for (Term term : kept) {
      term.negation = null;
      made.put(new Key(term.op, ordered(term.op, term.parts)), term);
    }
  }

  static boolean isUnordered(TermOperator op) {
    return op == TermOperator.Logic.ALL
        || op == TermOperator.Logic.ANY
        || op == TermOperator.Logic.AT_MOST_ONE;
  }

  private Term join(TermOperator.Logic logic, Collection<Term> parts, Term neutral, Term decisive) {
    Set<Term> distinct = new LinkedHashSet<>(parts);
    distinct.remove(neutral);
    if (distinct.contains(decisive)) {
      return decisive;
    }
    return distinct.size() == 1 ? distinct.iterator().next() : make(logic, List.copyOf(distinct));
  }

  private Term make(TermOperator op, List<Term> parts) {
    return made.computeIfAbsent(
        new Key(op, ordered(op, parts)), unused -> new Term(count++, op, parts));
  }

  private static List<Term> ordered(TermOperator op, List<Term> parts) {
    if (!isUnordered(op)) {
      return parts;
    }
    List<Term> sorted = new ArrayList<>(parts);
    sorted.sort(Comparator.comparingInt(part -> part.id));
    return sorted;
  }
}
