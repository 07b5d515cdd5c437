package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds an array that meets a list of {@linkplain Term literals}, or proves that there is none. */
final class ArraySearch {
  /** This many items in a range must meet a term. */
  private record Wanted(TermOperator.Items range, Term item, int count) {}

  private static final TermOperator.Items EVERY_INDEX =
      new TermOperator.Items(0, TermFactory.ENDLESS);

  private final Solver solver;
  private final TermFactory terms;
  private final List<Term> forEveryItem = new ArrayList<>();
  private final List<Wanted> wanted = new ArrayList<>();

  /** AtLeast terms that must fail. */
  private final List<Term> capped = new ArrayList<>();

  private final long max;
  private long min;
  private boolean unique;
  private boolean repeats;

  /** From this index on, all places in the array are alike. */
  private int tail;

  ArraySearch(Solver solver, List<Term> literals) {
    this.solver = solver;
    this.terms = solver.terms;
    SizeRange sizes = SizeRange.of(literals);
    min = sizes.min();
    max = sizes.max();
    literals.forEach(this::note);
  }

  private void note(Term literal) {
    boolean negated = literal.is(TermOperator.Logic.NOT);
    Term atom = literal.atom();
    if (atom.op instanceof TermOperator.Items range) {
      tail = Math.max(tail, range.to() == TermFactory.ENDLESS ? range.from() : range.to());
      if (negated) {
        wanted.add(new Wanted(range, terms.not(atom.first()), 1));
      } else {
        forEveryItem.add(atom);
      }
    } else if (atom.op instanceof TermOperator.AtLeast atLeast) {
      if (negated) {
        capped.add(atom);
      } else {
        wanted.add(new Wanted(EVERY_INDEX, atom.first(), atLeast.count()));
        min = Math.max(min, atLeast.count());
      }
    } else if (atom.leaf() instanceof Constraint.UniqueItems) {
      unique |= !negated;
      repeats |= negated;
      min = Math.max(min, negated ? 2 : 0);
    }
  }

  SearchResult run() {
    if (min > max || wanted.stream().anyMatch(this::passesACap)) {
      return SearchResult.NONE;
    }
    for (Wanted one : wanted) {
      if (places(one, Map.of()).findAny().isEmpty()) {
        return SearchResult.NONE;
      }
    }
    return place(0, Map.of());
  }

  private boolean passesACap(Wanted one) {
    Term anyItem = terms.any(IntStream.rangeClosed(0, tail).mapToObj(this::itemAt).toList());
    return capped.stream()
        .filter(cap -> ((TermOperator.AtLeast) cap.op).count() <= one.count())
        .anyMatch(c -> solver.solve(terms.all(anyItem, one.item(), terms.not(c.first()))).isNone());
  }

  /** Tries each index for one item of each wanted kind. Several kinds may share an item. */
  private SearchResult place(int next, Map<Integer, Term> placed) {
    if (next == wanted.size()) {
      return build(placed);
    }
    Wanted one = wanted.get(next);
    SearchResult answer = SearchResult.NONE;
    for (Iterator<Integer> places = places(one, placed).iterator();
        !answer.isFound() && places.hasNext(); ) {
      Map<Integer, Term> more = new HashMap<>(placed);
      more.merge(places.next(), one.item(), terms::all);
      answer = answer.or(() -> place(next + 1, more));
    }
    return answer;
  }

  private IntStream places(Wanted one, Map<Integer, Term> placed) {
    int firstFree = Math.max(tail, length(placed));
    return IntStream.rangeClosed(0, firstFree)
        .filter(index -> index < max && one.range().covers(index))
        .filter(index -> !solver.solve(terms.all(itemAt(index, placed), one.item())).isNone());
  }

  private static int length(Map<Integer, Term> placed) {
    return placed.keySet().stream().mapToInt(index -> index + 1).reduce(0, Math::max);
  }

  boolean isUnique() {
    return unique;
  }

  /** Returns a term for each item that the array must contain somewhere. */
  List<Term> wantedItems() {
    return wanted.stream()
        .flatMap(one -> Collections.nCopies(one.count(), one.item()).stream())
        .limit(SearchResult.MAX_WEIGHT)
        .toList();
  }

  Term itemAt(int index) {
    solver.budget.spend(forEveryItem.size());
    return terms.all(
        forEveryItem.stream()
            .filter(rule -> ((TermOperator.Items) rule.op).covers(index))
            .map(Term::first)
            .toList());
  }

  private Term itemAt(int index, Map<Integer, Term> placed) {
    return terms.all(itemAt(index), placed.getOrDefault(index, terms.always));
  }

  private SearchResult build(Map<Integer, Term> placed) {
    long length = Math.max(min, length(placed));
    // Past the tuple, every index has the same rules, so one item stands for all.
    for (int i = 0; i < Math.min(length, Math.max(tail, length(placed)) + 1); i++) {
      if (solver.solve(itemAt(i, placed)).isNone()) {
        return SearchResult.NONE;
      }
    }
    if (repeats && max <= tail + 2L && cannotRepeat()) {
      return SearchResult.NONE;
    }
    return length > SearchResult.MAX_WEIGHT / 2 ? SearchResult.UNKNOWN : fill((int) length, placed);
  }

  private boolean cannotRepeat() {
    for (int later = 1; later < max; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (!solver.solve(terms.all(itemAt(earlier), itemAt(later))).isNone()) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Picks the items one by one. The counts may come out wrong, since the solver checks the result.
   */
  private SearchResult fill(int length, Map<Integer, Term> placed) {
    List<JsonValue> items = new ArrayList<>();
    long weight = 1;
    while (items.size() < length) {
      Term item = itemAt(items.size(), placed);
      if (unique) {
        solver.budget.spend(items.size());
        item = terms.all(item, terms.not(terms.values(items)));
      }
      SearchResult answer = solver.solve(withWishes(item, items, length));
      if (!answer.isFound()) {
        // Where all places are alike, no other choice of the earlier items would leave one over.
        return tail == 0 && placed.isEmpty() ? answer : SearchResult.UNKNOWN;
      }
      items.add(answer.found());
      weight += answer.weight();
    }
    return SearchResult.of(new JsonArray(items), weight);
  }

  private Term withWishes(Term item, List<JsonValue> earlier, int length) {
    List<Term> wishes = new ArrayList<>();
    if (repeats && earlier.size() == length - 1) {
      wishes.add(terms.values(earlier));
    }
    wanted.stream().filter(one -> one.count() > 1).forEach(one -> wishes.add(one.item()));
    capped.forEach(cap -> wishes.add(terms.not(cap.first())));
    Term granted = item;
    for (Term wish : wishes) {
      Term both = terms.all(granted, wish);
      granted = solver.solve(both).isFound() ? both : granted;
    }
    return granted;
  }
}
