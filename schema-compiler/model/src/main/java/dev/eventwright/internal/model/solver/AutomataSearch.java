package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.text.PatternTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shortest string that some automata accept and others reject, by running them side by
 * side.
 */
final class AutomataSearch {
  /** One search may use only part of a question's budget: the proof may lie elsewhere. */
  private static final int MAX_STEPS = 500_000;

  /** Lengths count only up to the shortest that is allowed. */
  private record Position(List<BitSet> states, long length) {}

  private record Visit(Position position, int length, int letter, @Nullable Visit previous) {}

  private final ProofBudget budget;
  private final RepresentativeCharacters alphabet;
  private final Map<String, Automaton> byPattern = new HashMap<>();

  AutomataSearch(ProofBudget budget) {
    this.budget = budget;
    this.alphabet = new RepresentativeCharacters(budget);
  }

  Automaton of(String pattern) {
    return byPattern.computeIfAbsent(pattern, source -> new Automaton(PatternTree.of(source)));
  }

  /** Returns a word that all of the first automata accept, and none of the second. */
  SearchResult shortestWord(List<Automaton> accepting, List<Automaton> rejecting, SizeRange sizes) {
    if (!rejecting.stream().allMatch(Automaton::isExact)) {
      return SearchResult.UNKNOWN;
    }
    List<Automaton> all = Stream.concat(accepting.stream(), rejecting.stream()).toList();
    Set<String> sets = new LinkedHashSet<>();
    all.forEach(automaton -> sets.addAll(automaton.characterSets()));
    Map<Set<String>, Integer> letters = alphabet.of(sets);
    Position first = new Position(all.stream().map(Automaton::initial).toList(), 0);
    // The start is not marked as seen: ^ matches only there, so no later position equals it.
    Set<Position> seen = new HashSet<>();
    Deque<Visit> waiting = new ArrayDeque<>(List.of(new Visit(first, 0, 0, null)));
    long steps = 0;
    while (!waiting.isEmpty() && steps < MAX_STEPS) {
      Visit visit = waiting.remove();
      List<BitSet> states = visit.position().states();
      if (visit.length() >= sizes.min() && suits(all, accepting.size(), visit)) {
        return SearchResult.ofScalar(new JsonString(wordOf(visit)));
      }
      if (visit.length() >= sizes.max() || isHopeless(all, accepting.size(), states)) {
        continue;
      }
      long work = letters.size() * (1L + states.stream().mapToInt(BitSet::cardinality).sum());
      budget.spend(work);
      steps += work;
      for (Map.Entry<Set<String>, Integer> letter : letters.entrySet()) {
        List<BitSet> next = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
          next.add(all.get(i).next(states.get(i), letter.getKey()));
        }
        Position position = new Position(next, Math.min(visit.length() + 1L, sizes.min()));
        if (seen.add(position)) {
          waiting.add(new Visit(position, visit.length() + 1, letter.getValue(), visit));
        }
      }
    }
    return waiting.isEmpty() ? SearchResult.NONE : SearchResult.UNKNOWN;
  }

  private static boolean suits(List<Automaton> all, int accepting, Visit visit) {
    List<BitSet> states = visit.position().states();
    return IntStream.range(0, all.size())
        .allMatch(i -> all.get(i).accepts(states.get(i), visit.length() == 0) == (i < accepting));
  }

  private static boolean isHopeless(List<Automaton> all, int accepting, List<BitSet> states) {
    return IntStream.range(0, all.size())
        .anyMatch(
            i -> i < accepting ? states.get(i).isEmpty() : all.get(i).hasMatched(states.get(i)));
  }

  private static String wordOf(Visit last) {
    int[] points = new int[last.length()];
    for (Visit visit = last; visit != null && visit.length() > 0; visit = visit.previous()) {
      points[visit.length() - 1] = visit.letter();
    }
    return new String(points, 0, points.length);
  }
}
