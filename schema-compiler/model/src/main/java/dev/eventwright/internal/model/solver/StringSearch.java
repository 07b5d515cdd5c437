package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.StringFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds a string that meets a list of {@linkplain Term literals}, or proves that there is none. */
final class StringSearch {
  /** How often a word that fits the automata may fail a rule that they do not model. */
  private static final int MAX_MISSES = 24;

  private static final List<String> PLAIN_SAMPLES = List.of("a*", "", "A*", "0*", " *", "é*");

  private final TermEvaluator evaluator;
  private final AutomataSearch automata;
  private final List<Term> literals;
  private final SizeRange sizes;
  private final Set<StringFormat> formats = EnumSet.noneOf(StringFormat.class);
  private final Set<StringFormat> notFormats = EnumSet.noneOf(StringFormat.class);
  private final List<String> patterns = new ArrayList<>();
  private final List<String> notPatterns = new ArrayList<>();
  private int excluded;

  StringSearch(TermEvaluator evaluator, AutomataSearch automata, List<Term> literals) {
    this.evaluator = evaluator;
    this.automata = automata;
    this.literals = literals;
    this.sizes = SizeRange.of(literals);
    literals.forEach(this::note);
  }

  private void note(Term literal) {
    boolean negated = literal.is(TermOperator.Logic.NOT);
    Constraint rule = literal.atom().leaf();
    if (rule instanceof Constraint.Pattern pattern) {
      (negated ? notPatterns : patterns).add(pattern.regex().source());
    } else if (rule instanceof Constraint.Format format) {
      (negated ? notFormats : formats).add(format.format());
      if (!negated || FormatFacts.isOutlineExact(format.format())) {
        (negated ? notPatterns : patterns).add(FormatFacts.outline(format.format()));
      }
    } else if (rule instanceof Constraint.Values listed) {
      excluded += listed.values().size();
    }
  }

  SearchResult run() {
    if (sizes.min() > sizes.max()
        || formats.stream()
            .anyMatch(f -> !Collections.disjoint(FormatFacts.wider(f), notFormats))) {
      return SearchResult.NONE;
    }
    return sizes.min() < SearchResult.MAX_WEIGHT
        ? amongSamples().or(this::byAutomata)
        : byAutomata();
  }

  private SearchResult amongSamples() {
    List<String> samples = new ArrayList<>();
    formats.forEach(format -> samples.addAll(FormatFacts.samples(format)));
    samples.add(PLAIN_SAMPLES.get(0));
    // Enough distinct words that one is not ruled out by name.
    for (int i = 1; i <= excluded && patterns.isEmpty(); i++) {
      samples.add(Integer.toString(i + 10, Character.MAX_RADIX) + "*");
    }
    samples.addAll(PLAIN_SAMPLES.subList(1, PLAIN_SAMPLES.size()));
    for (String sample : samples) {
      int missing = (int) Math.max(0, sizes.min() - sample.length() + 1);
      JsonValue text = new JsonString(sample.replace("*", "a".repeat(missing)));
      if (evaluator.meetsAll(literals, text)) {
        return SearchResult.ofScalar(text);
      }
    }
    return SearchResult.NONE;
  }

  /**
   * The automata accept every string that meets the literals, and perhaps more. So each word that
   * they offer is checked, and ruled out if it fails.
   */
  private SearchResult byAutomata() {
    List<Automaton> accepting = patterns.stream().map(automata::of).toList();
    List<Automaton> rejecting = new ArrayList<>();
    notPatterns.stream().map(automata::of).filter(Automaton::isExact).forEach(rejecting::add);
    for (int misses = 0; misses < MAX_MISSES; misses++) {
      SearchResult word = automata.shortestWord(accepting, rejecting, sizes);
      if (!word.isFound() || evaluator.meetsAll(literals, word.found())) {
        return word;
      }
      rejecting.add(Automaton.ofWord(((JsonString) word.found()).value()));
    }
    return SearchResult.UNKNOWN;
  }
}
