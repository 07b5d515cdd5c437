package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Works out which branch of a {@code oneOf} or {@code anyOf} a value was meant for, by its JSON
 * type or by a tag.
 */
final class BranchSelectors {
  private BranchSelectors() {}

  /** Returns, for each alternative, a term that picks out values which can match no other. */
  static Map<Term, Term> of(List<Term> alternatives, TermFactory terms) {
    Map<JsonType, Integer> takers = new EnumMap<>(JsonType.class);
    alternatives.forEach(one -> one.canHold().forEach(t -> takers.merge(t, 1, Integer::sum)));
    List<Term> objects =
        alternatives.stream().filter(one -> one.canHold().contains(JsonType.OBJECT)).toList();
    Map<Term, Term> byTag = objects.size() > 1 ? byTag(objects, terms) : Map.of();
    Map<Term, Term> guards = new LinkedHashMap<>();
    for (Term one : alternatives) {
      Set<JsonType> own = new HashSet<>(one.canHold());
      own.removeIf(type -> takers.getOrDefault(type, 0) > 1);
      guards.put(one, terms.any(List.of(terms.types(own), byTag.getOrDefault(one, terms.never))));
    }
    return guards;
  }

  /** Returns the terms that must all hold for this one to. */
  static Set<Term> conjuncts(Term term) {
    Set<Term> found = new LinkedHashSet<>();
    collect(term, found);
    found.removeIf(part -> part.is(TermOperator.Logic.ALL));
    return found;
  }

  private static void collect(Term term, Set<Term> found) {
    if (found.add(term) && term.is(TermOperator.Logic.ALL)) {
      term.parts.forEach(part -> collect(part, found));
    }
  }

  /** Returns whether no object can meet two alternatives, since each requires a tag of its own. */
  static boolean areToldApart(List<Term> alternatives, TermFactory terms) {
    return tagOf(alternatives, (one, name) -> conjuncts(one).contains(terms.has(name))).isPresent();
  }

  static Set<JsonValue> smaller(Set<JsonValue> one, Set<JsonValue> other) {
    return one.size() <= other.size() ? one : other;
  }

  private static Map<Term, Term> byTag(List<Term> objects, TermFactory terms) {
    Map<Term, Term> guards = new HashMap<>();
    Optional<String> tag = tagOf(objects, (one, name) -> true);
    for (Term object : tag.isPresent() ? objects : List.<Term>of()) {
      Set<JsonValue> values = object.listedMembers().getOrDefault(tag.get(), Set.of());
      guards.put(object, terms.withMember(tag.get(), terms.values(values)));
    }
    return guards;
  }

  /** Returns a member for which every alternative lists values of its own. */
  private static Optional<String> tagOf(List<Term> alternatives, BiPredicate<Term, String> fits) {
    List<Map<String, Set<JsonValue>>> listed =
        alternatives.stream().map(BranchSelectors::listed).toList();
    for (String name : listed.get(0).keySet()) {
      Set<JsonValue> taken = new HashSet<>();
      if (listed.stream()
              .map(one -> one.get(name))
              .allMatch(tags -> tags != null && tags.stream().allMatch(taken::add))
          && alternatives.stream().allMatch(one -> fits.test(one, name))) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /** Returns the values of each member that has a list of them. */
  static Map<String, Set<JsonValue>> listed(Term object) {
    Map<String, Set<JsonValue>> listed = new LinkedHashMap<>();
    for (Term rule : conjuncts(object)) {
      if (rule.op instanceof TermOperator.Member member) {
        for (Term part : conjuncts(rule.first())) {
          if (part.leaf() instanceof Constraint.Values tags) {
            listed.merge(member.name(), tags.values(), BranchSelectors::smaller);
          }
        }
      }
    }
    return listed;
  }
}
