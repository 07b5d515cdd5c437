package dev.eventwright.internal.model.solver;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Merges recursive terms that have the same structure. An unchanged part of a schema then becomes
 * the same term in both versions, and needs no proof.
 */
final class TermMerger {
  private TermMerger() {}

  /** Rewires the graph, and returns what stands for each root. */
  static List<Term> minimize(List<Term> roots, TermFactory terms) {
    Set<Term> all = new LinkedHashSet<>(List.of(terms.always, terms.never));
    Deque<Term> waiting = new ArrayDeque<>();
    roots.stream().map(TermMerger::target).filter(all::add).forEach(waiting::add);
    while (!waiting.isEmpty()) {
      Term term = waiting.remove();
      term.parts = term.parts.stream().map(TermMerger::target).toList();
      term.parts.stream().filter(all::add).forEach(waiting::add);
    }
    Map<Term, Term> leaders = EquivalentTerms.leaders(all);
    UnaryOperator<Term> leader = term -> leaders.getOrDefault(target(term), term);
    List<Term> merged = roots.stream().map(leader).toList();
    List<Term> kept = all.stream().filter(term -> leader.apply(term) == term).toList();
    kept.forEach(term -> term.parts = term.parts.stream().map(leader).toList());
    terms.keepOnly(kept);
    return merged;
  }

  /** Looks through placeholders. */
  private static Term target(Term term) {
    Term target = term;
    while (target.is(TermOperator.Logic.ALL) && target.parts.size() == 1) {
      target = target.first();
    }
    return target;
  }
}
