package dev.eventwright.internal.model.solver;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Groups recursive terms that have the same structure, by partition refinement. A term is examined
 * again only when one of its parts changes group, and the largest piece of a split group stays, so
 * each term moves at most log n times.
 */
final class EquivalentTerms {
  private final List<Set<Term>> blocks = new ArrayList<>();
  private final Map<Term, Integer> blockOf = new HashMap<>();
  private final Map<Term, List<Term>> users = new HashMap<>();

  private EquivalentTerms(Set<Term> all) {
    blocks.add(new LinkedHashSet<>(all));
    for (Term term : all) {
      blockOf.put(term, 0);
      term.parts.forEach(part -> users.computeIfAbsent(part, k -> new ArrayList<>()).add(term));
    }
  }

  /** Returns, for each term, the first one with the same structure. */
  static Map<Term, Term> leaders(Set<Term> all) {
    EquivalentTerms partition = new EquivalentTerms(all);
    Set<Term> suspects = all;
    while (!suspects.isEmpty()) {
      suspects = partition.refine(suspects);
    }
    Map<Integer, Term> firsts = new HashMap<>();
    Map<Term, Term> leaders = new HashMap<>();
    all.forEach(term -> leaders.put(term, firsts.computeIfAbsent(partition.id(term), k -> term)));
    return leaders;
  }

  /** Splits groups by the signatures of these terms, and returns the terms to examine next. */
  private Set<Term> refine(Set<Term> suspects) {
    Map<Integer, Map<Signature, Set<Term>>> pieces = new LinkedHashMap<>();
    for (Term term : suspects) {
      pieces
          .computeIfAbsent(id(term), k -> new LinkedHashMap<>())
          .computeIfAbsent(signature(term), k -> new LinkedHashSet<>())
          .add(term);
    }
    Set<Term> next = new LinkedHashSet<>();
    pieces.forEach((block, bySignature) -> split(block, bySignature.values(), next));
    return next;
  }

  private void split(int block, Collection<Set<Term>> leaving, Set<Term> suspects) {
    Set<Term> rest = blocks.get(block);
    leaving.forEach(piece -> piece.forEach(rest::remove));
    List<Set<Term>> pieces = new ArrayList<>(leaving);
    pieces.add(rest);
    pieces.sort(Comparator.comparingInt(Set::size));
    blocks.set(block, pieces.remove(pieces.size() - 1));
    for (Set<Term> piece : pieces) {
      for (Term term : piece) {
        blockOf.put(term, blocks.size());
        suspects.addAll(users.getOrDefault(term, List.of()));
      }
      blocks.add(piece);
    }
  }

  private Signature signature(Term term) {
    List<Integer> parts = new ArrayList<>();
    term.parts.forEach(part -> parts.add(id(part)));
    if (TermFactory.isUnordered(term.op)) {
      Collections.sort(parts);
    }
    return new Signature(term.op, parts);
  }

  private int id(Term term) {
    return Objects.requireNonNull(blockOf.get(term));
  }

  private record Signature(TermOperator op, List<Integer> blocksOfParts) {}
}
