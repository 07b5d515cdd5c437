package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The terms that one branch of the solver's search assumes to be true of a value of one JSON type.
 */
final class Assumptions {
  final JsonType type;

  /** Atoms, and their negations. */
  final List<Term> literals = new ArrayList<>();

  /** Terms that leave a choice, which is not made yet. */
  final List<Term> choices = new ArrayList<>();

  /** AT_MOST_ONE terms. Spelled out, each would be a choice for every pair of its parts. */
  final List<Term> exclusions = new ArrayList<>();

  private final TermFactory terms;
  private final ProofBudget budget;
  private final KnownTagValues tags = new KnownTagValues();
  private final Set<Term> assumed = new HashSet<>();

  Assumptions(JsonType type, TermFactory terms, ProofBudget budget) {
    this.type = type;
    this.terms = terms;
    this.budget = budget;
  }

  Assumptions copy() {
    budget.spend(assumed.size() / 4);
    Assumptions copy = new Assumptions(type, terms, budget);
    copy.literals.addAll(literals);
    copy.choices.addAll(choices);
    copy.exclusions.addAll(exclusions);
    copy.assumed.addAll(assumed);
    copy.tags.addAll(tags);
    return copy;
  }

  /** Adds a term and what plainly follows. Returns false on a contradiction. */
  boolean assume(Term term) {
    if (!add(term)) {
      return false;
    }
    for (int before = -1; before != assumed.size(); ) {
      before = assumed.size();
      List<Term> pending = List.copyOf(choices);
      choices.clear();
      for (Term choice : pending) {
        List<Term> options = options(choice);
        if (options.stream().anyMatch(this::isTrue)) {
          continue;
        }
        if (options.size() > 1) {
          choices.add(choice);
        } else if (options.isEmpty() || !add(options.get(0))) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the ways in which a choice can still hold. */
  List<Term> options(Term choice) {
    List<Term> options = new ArrayList<>();
    if (choice.is(TermOperator.Logic.ANY)) {
      options.addAll(choice.parts);
    } else if (choice.is(TermOperator.Logic.IMPLIES)) {
      options.addAll(List.of(terms.not(choice.first()), choice.last()));
    } else if (choice.first().is(TermOperator.Logic.ALL)) {
      choice.first().parts.forEach(part -> options.add(terms.not(part)));
    } else {
      // Two parts hold: this one, and one of those after it.
      List<Term> parts = choice.first().parts;
      budget.spend((long) parts.size() * parts.size() / 8);
      for (int i = 0; i + 1 < parts.size(); i++) {
        options.add(terms.all(parts.get(i), terms.any(parts.subList(i + 1, parts.size()))));
      }
    }
    budget.spend(options.size());
    options.removeIf(this::isFalse);
    return options;
  }

  private boolean isTrue(Term term) {
    return !term.canFail().contains(type)
        || assumed.contains(term)
        || (term.is(TermOperator.Logic.NOT) && tags.ruleOut(term.first()));
  }

  private boolean isFalse(Term term) {
    return isTrue(terms.not(term));
  }

  private boolean add(Term term) {
    budget.spend(1);
    if (isTrue(term) || isFalse(term)) {
      return !isFalse(term);
    }
    assumed.add(term);
    if (type == JsonType.OBJECT) {
      tags.note(term);
    }
    List<Term> consequences = term.is(TermOperator.Logic.NOT) ? sortNegated(term) : sort(term);
    for (Term consequence : consequences) {
      if (!add(consequence)) {
        return false;
      }
    }
    return true;
  }

  /** Adds the term to its list, or returns the simpler terms that it is equivalent to. */
  private List<Term> sort(Term term) {
    if (term.is(TermOperator.Logic.ALL)) {
      return term.parts;
    } else if (term.is(TermOperator.Logic.AT_MOST_ONE)) {
      exclusions.add(term);
    } else {
      (term.op instanceof TermOperator.Logic ? choices : literals).add(term);
    }
    return List.of();
  }

  private List<Term> sortNegated(Term term) {
    Term inner = term.first();
    if (inner.is(TermOperator.Logic.NOT)) {
      return inner.parts;
    } else if (inner.is(TermOperator.Logic.ANY)) {
      return inner.parts.stream().map(terms::not).toList();
    } else if (inner.is(TermOperator.Logic.IMPLIES)) {
      return List.of(inner.first(), terms.not(inner.last()));
    } else if (inner.leaf() instanceof Constraint.Values listed
        && (type == JsonType.ARRAY || type == JsonType.OBJECT)) {
      return listed.values().stream()
          .filter(value -> JsonType.of(value) == type)
          .map(value -> terms.not(terms.exactly(value)))
          .toList();
    }
    (inner.op instanceof TermOperator.Logic ? choices : literals).add(term);
    return List.of();
  }
}
