package dev.eventwright.internal.model.solver;

import dev.eventwright.internal.text.PatternTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A nondeterministic automaton for the strings in which a pattern is found. Where it is not exact,
 * it accepts more than the pattern does, never less.
 */
final class Automaton {
  private static final int MAX_STATES = 10_000;
  private static final String ANY_CHARACTER = "[\\x00-\\x{10FFFF}]";
  private static final int ACCEPT = 0;

  /**
   * A transition. Only CHARACTER takes input. START and END can be taken only at the text's start
   * and end.
   */
  private record Edge(PatternTree.Kind kind, String characters, int target) {}

  private final List<List<Edge>> edges = new ArrayList<>();
  private final Set<String> characterSets = new LinkedHashSet<>();
  private final int start;
  private boolean exact = true;

  Automaton(PatternTree pattern) {
    anyText(newState());
    int first = before(pattern, ACCEPT);
    start = newState();
    link(start, first);
    if (!isAnchored(pattern)) {
      anyText(start);
    }
  }

  static Automaton ofWord(String word) {
    List<PatternTree> parts = new ArrayList<>(List.of(piece(PatternTree.Kind.START, "")));
    word.codePoints()
        .mapToObj(point -> "\\x{" + Integer.toHexString(point) + "}")
        .forEach(character -> parts.add(piece(PatternTree.Kind.CHARACTER, character)));
    parts.add(piece(PatternTree.Kind.END, ""));
    return new Automaton(new PatternTree(PatternTree.Kind.SEQUENCE, "", 0, 0, parts));
  }

  private static PatternTree piece(PatternTree.Kind kind, String text) {
    return new PatternTree(kind, text, 0, 0, List.of());
  }

  /** Such a pattern can run out of states, which ends a search early. */
  private static boolean isAnchored(PatternTree piece) {
    return switch (piece.kind()) {
      case START -> true;
      case CHOICE -> piece.children().stream().allMatch(Automaton::isAnchored);
      case SEQUENCE -> !piece.children().isEmpty() && isAnchored(piece.children().get(0));
      default -> false;
    };
  }

  boolean isExact() {
    return exact;
  }

  /** Returns the {@code java.util.regex} text of each set of characters that it tells apart. */
  Set<String> characterSets() {
    return characterSets;
  }

  /** Returns the states before any input. */
  BitSet initial() {
    BitSet states = new BitSet();
    states.set(start);
    return close(states, true, false);
  }

  /** Returns the states after a character that is in just these sets. */
  BitSet next(BitSet states, Set<String> setsOfCharacter) {
    BitSet next = new BitSet();
    for (int state = states.nextSetBit(0); state >= 0; state = states.nextSetBit(state + 1)) {
      for (Edge edge : edges.get(state)) {
        if (setsOfCharacter.contains(edge.characters())) {
          next.set(edge.target());
        }
      }
    }
    return close(next, false, false);
  }

  boolean accepts(BitSet states, boolean atStart) {
    return close((BitSet) states.clone(), atStart, true).get(ACCEPT);
  }

  /** Returns whether it accepts whatever input follows. */
  boolean hasMatched(BitSet states) {
    return states.get(ACCEPT);
  }

  private BitSet close(BitSet states, boolean atStart, boolean atEnd) {
    Deque<Integer> waiting = new ArrayDeque<>();
    states.stream().forEach(waiting::add);
    while (!waiting.isEmpty()) {
      for (Edge edge : edges.get(waiting.remove())) {
        boolean open =
            switch (edge.kind()) {
              case CHARACTER -> false;
              case START -> atStart;
              case END -> atEnd;
              default -> true;
            };
        if (open && !states.get(edge.target())) {
          states.set(edge.target());
          waiting.add(edge.target());
        }
      }
    }
    if (states.get(ACCEPT)) {
      states.clear(ACCEPT + 1, edges.size());
    }
    return states;
  }

  /** Returns a state from which a match of the piece leads to the next one. */
  private int before(PatternTree piece, int next) {
    int state = newState();
    if (edges.size() > MAX_STATES) {
      return giveUp(state, next);
    }
    switch (piece.kind()) {
      case CHARACTER, START, END -> add(state, piece.kind(), piece.text(), next);
      case CHOICE -> piece.children().forEach(child -> link(state, before(child, next)));
      case SEQUENCE -> {
        int rest = next;
        for (int i = piece.children().size() - 1; i >= 0; i--) {
          rest = before(piece.children().get(i), rest);
        }
        link(state, rest);
      }
      case REPEAT -> link(state, repeat(piece, next));
      case ASSERTION -> {
        exact = false;
        link(state, next);
      }
      case BACKREFERENCE -> giveUp(state, next);
    }
    return state;
  }

  private int repeat(PatternTree repeat, int next) {
    PatternTree body = repeat.children().get(0);
    boolean endless = repeat.max() == Integer.MAX_VALUE;
    int rest = next;
    if (endless) {
      rest = newState();
      link(rest, before(body, rest));
      link(rest, next);
    }
    for (int round = endless ? repeat.min() : repeat.max(); round > 0; round--) {
      int state = newState();
      if (edges.size() > MAX_STATES) {
        return giveUp(state, next);
      }
      link(state, before(body, rest));
      if (round > repeat.min()) {
        link(state, next);
      }
      rest = state;
    }
    return rest;
  }

  private int giveUp(int state, int next) {
    exact = false;
    link(anyText(state), next);
    return state;
  }

  private int anyText(int state) {
    add(state, PatternTree.Kind.CHARACTER, ANY_CHARACTER, state);
    return state;
  }

  private void link(int from, int to) {
    add(from, PatternTree.Kind.SEQUENCE, "", to);
  }

  private void add(int from, PatternTree.Kind kind, String text, int to) {
    boolean takesInput = kind == PatternTree.Kind.CHARACTER;
    edges.get(from).add(new Edge(kind, takesInput ? text : "", to));
    if (takesInput) {
      characterSets.add(text);
    }
  }

  private int newState() {
    edges.add(new ArrayList<>());
    return edges.size() - 1;
  }
}
