package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value that meets a term, or proves that there is none.
 *
 * <p>For each JSON type, it asks that type's search for a value that meets the literals. It tries
 * the options of a choice only when that value fails the choice. A value is returned only after it
 * is checked against the whole term, and NONE only with a proof. Every other result is UNKNOWN.
 */
final class Solver {
  /** Nested goals and splits. It keeps the search well within a thread's default stack. */
  private static final int MAX_DEPTH = 250;

  /** After one undecided branch there can be no proof, but a few more may still yield a value. */
  private static final int MAX_UNDECIDED = 16;

  private static final List<JsonType> PLAINEST_FIRST =
      List.of(
          JsonType.STRING,
          JsonType.INTEGER,
          JsonType.FRACTION,
          JsonType.BOOLEAN,
          JsonType.NULL,
          JsonType.OBJECT,
          JsonType.ARRAY);

  final TermFactory terms;
  final ProofBudget budget = new ProofBudget();
  final TermEvaluator evaluator = new TermEvaluator(budget);
  private final AutomataSearch automata = new AutomataSearch(budget);
  private final Map<Term, SearchResult> answers = new HashMap<>();
  private final Set<Term> open = new HashSet<>();
  private final Set<Term> assumedEmpty = new HashSet<>();
  private final List<Term> provedEmpty = new ArrayList<>();
  private int depth;

  Solver(TermFactory terms) {
    this.terms = terms;
  }

  /** Answers one question, within its share of the budget. */
  SearchResult ask(Term goal) {
    budget.startQuestion();
    try {
      return solve(goal);
    } catch (ProofBudget.Exhausted e) {
      return SearchResult.UNKNOWN;
    } finally {
      depth = 0;
      provedEmpty.clear();
      evaluator.forget();
      budget.startQuestion();
    }
  }

  /**
   * Searches for a member, a name or an item. A goal that recurs inside itself is assumed to have
   * no value there. That is sound: if any value meets the goal, the smallest such value contains no
   * other.
   */
  SearchResult solve(Term goal) {
    budget.spend(1 + goal.parts.size());
    SearchResult answer = answers.get(goal);
    if (answer != null) {
      return answer;
    } else if (!open.add(goal)) {
      assumedEmpty.add(goal);
      return SearchResult.NONE;
    }
    int provedBefore = provedEmpty.size();
    answer = SearchResult.UNKNOWN;
    try {
      answer = new Search(goal).run();
      answers.put(goal, answer);
      if (answer.isNone()) {
        provedEmpty.add(goal);
      }
      return answer;
    } finally {
      open.remove(goal);
      if (assumedEmpty.remove(goal) && !answer.isNone()) {
        // These proofs may rest on an assumption that has failed.
        List<Term> doubtful = provedEmpty.subList(provedBefore, provedEmpty.size());
        doubtful.forEach(answers::remove);
        doubtful.clear();
      }
    }
  }

  private final class Search {
    private final Term goal;
    private int undecided;

    Search(Term goal) {
      this.goal = goal;
    }

    SearchResult run() {
      SearchResult answer = SearchResult.NONE;
      for (JsonType type : PLAINEST_FIRST) {
        if (!answer.isFound() && goal.canHold().contains(type)) {
          undecided = 0;
          SearchResult ofType = explore(new Assumptions(type, terms, budget), goal);
          answer = ofType.isNone() ? answer : ofType;
        }
      }
      return answer;
    }

    private SearchResult explore(Assumptions known, Term next) {
      if (++depth > MAX_DEPTH) {
        throw new ProofBudget.Exhausted();
      }
      SearchResult answer = known.assume(next) ? decide(known) : SearchResult.NONE;
      depth--;
      return answer;
    }

    private SearchResult decide(Assumptions known) {
      Collection<JsonValue> listed = listedValues(known);
      if (listed != null) {
        budget.spend(listed.size());
        return listed.stream()
            .filter(value -> JsonType.of(value) == known.type && evaluator.meets(goal, value))
            .findFirst()
            .map(value -> SearchResult.of(value, value.toString().length()))
            .orElse(SearchResult.NONE);
      }
      SearchResult attempt = meetLiterals(known);
      if (attempt.isNone() || (attempt.isFound() && evaluator.meets(goal, attempt.found()))) {
        return attempt;
      }
      List<Term> options = nextSplit(known, attempt.value());
      if (options == null) {
        undecided++;
        return SearchResult.UNKNOWN;
      }
      SearchResult answer = SearchResult.NONE;
      for (int i = 0; i < options.size() && !answer.isFound(); i++) {
        SearchResult ofOption =
            undecided < MAX_UNDECIDED
                ? explore(known.copy(), options.get(i))
                : SearchResult.UNKNOWN;
        answer = ofOption.isNone() ? answer : ofOption;
      }
      return answer;
    }

    private @Nullable Collection<JsonValue> listedValues(Assumptions known) {
      if (known.type == JsonType.NULL) {
        return List.of(new JsonNull());
      } else if (known.type == JsonType.BOOLEAN) {
        return List.of(new JsonBoolean(true), new JsonBoolean(false));
      }
      for (Term literal : known.literals) {
        if (literal.leaf() instanceof Constraint.Values listed) {
          return listed.values();
        }
      }
      return null;
    }

    private SearchResult meetLiterals(Assumptions known) {
      budget.spend(known.literals.size());
      return switch (known.type) {
        case STRING -> new StringSearch(evaluator, automata, known.literals).run();
        case ARRAY -> new ArraySearch(Solver.this, known.literals).run();
        case OBJECT -> new ObjectSearch(Solver.this, known.literals).run();
        default -> new NumberSearch(evaluator, known.type, known.literals).run();
      };
    }

    /** Returns the options of a choice that the attempt gets wrong, else of any, else null. */
    private @Nullable List<Term> nextSplit(Assumptions known, @Nullable JsonValue attempt) {
      // A negated choice lists the ways to break a reader, which is where proofs are short.
      List<Term> choices = new ArrayList<>(known.choices);
      choices.sort(Comparator.comparing(choice -> !choice.is(TermOperator.Logic.NOT)));
      if (attempt != null) {
        for (Term choice : choices) {
          if (!evaluator.meets(choice, attempt)) {
            return known.options(choice);
          }
        }
        for (Term exclusion : known.exclusions) {
          List<Term> met =
              exclusion.parts.stream().filter(part -> evaluator.meets(part, attempt)).toList();
          if (met.size() > 1 && evaluator.meetsAll(known.literals, attempt)) {
            return List.of(terms.not(met.get(0)), terms.not(met.get(1)));
          }
        }
      }
      return choices.isEmpty() ? null : known.options(choices.get(0));
    }
  }
}
