package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes a reader apart into its single rules, and lists those that a writer can fail. Each step
 * covers all the ways to fail the rule that it takes apart, so no break hides behind another.
 */
final class Explainer {
  private static final int MAX_REJECTIONS = 100;
  private static final int MAX_DEPTH = 400;

  /** A reader's rule, and the writer's rules beside it. Met again below itself, it is recursion. */
  private record Meeting(Term rule, Set<Term> writerRules) {}

  private record Key(Rejection.Kind kind, List<String> path) {}

  private final Solver solver;
  private final Terms terms;
  private final Map<Key, Rejection> found = new LinkedHashMap<>();
  private final Set<Meeting> open = new HashSet<>();
  private final Set<Meeting> recurred = new HashSet<>();
  private int reports;

  private Explainer(Solver solver) {
    this.solver = solver;
    this.terms = solver.terms;
  }

  static List<Rejection> explain(Term writer, Term reader, Solver solver) {
    Explainer explainer = new Explainer(solver);
    try {
      explainer.explain(reader, Place.root(writer, solver.terms));
    } catch (Budget.Exhausted e) {
      Demand rest = new Demand(Rejection.Kind.UNEXAMINED, "have more rules than it could examine");
      explainer.report(rest, List.of(), Answer.UNKNOWN);
    }
    return List.copyOf(explainer.found.values());
  }

  private void explain(Term rule, Place place) {
    Answer answer = ask(place, terms.not(rule));
    if (answer.isNone()) {
      return;
    }
    Meeting meeting = new Meeting(rule, place.writerRules());
    if (!open.add(meeting)) {
      recurred.add(meeting);
      return;
    }
    int reportsBefore = reports;
    takeApart(rule, place, answer);
    open.remove(meeting);
    if (recurred.remove(meeting) && reports == reportsBefore) {
      // Only a deeper round of the recursion fails.
      report(Demand.of(rule), place.path(), answer);
    }
  }

  private void takeApart(Term rule, Place place, Answer answer) {
    if (rule.is(Op.Logic.ALL)) {
      explainEach(Guards.conjuncts(rule), place);
    } else if (rule.is(Op.Logic.ANY) && rule != terms.never) {
      explainChoice(rule, place);
    } else if (rule.is(Op.Logic.IMPLIES)) {
      explain(rule.last(), place.where(rule.first()));
    } else if (rule.op instanceof Op.Member member) {
      explainBelow(rule.first(), place.member(member.name()), Demand.NOT_ALLOWED);
    } else if (rule.op instanceof Op.Members) {
      explainMembers(rule, place);
    } else if (rule.op instanceof Op.Items range) {
      Demand none = new Demand(Rejection.Kind.SIZE, "allow no item at index " + range.from());
      explainBelow(rule.first(), place.items(range), none);
    } else if (rule.leaf() instanceof Constraint.Required required) {
      report(Demand.of(rule), place.pathTo(required.names().get(0)), answer);
    } else {
      // That a double would round a number does not show that the result fails.
      boolean shown = !(rule.leaf() instanceof Constraint.NumberFormat);
      report(Demand.of(rule), place.path(), shown ? answer : Answer.UNKNOWN);
    }
  }

  /** A value of the wrong type is reported as that alone. */
  private void explainEach(Set<Term> rules, Place place) {
    List<Term> types = rules.stream().filter(r -> r.leaf() instanceof Constraint.Types).toList();
    types.forEach(rule -> explain(rule, place));
    Place typed = place.where(terms.all(types));
    for (Term rule : rules) {
      if (!types.contains(rule)) {
        explain(rule, typed);
      }
    }
  }

  private void explainChoice(Term choice, Place place) {
    Term type = terms.types(choice.canHold());
    explain(type, place);
    Place unmatched = place.where(terms.all(type, terms.not(choice)));
    Map<Term, Term> guards = Guards.of(choice.parts, terms);
    guards.forEach((alternative, guard) -> explain(alternative, unmatched.where(guard)));
    report(Demand.VARIANT, place.path(), ask(unmatched, terms.not(terms.any(guards.values()))));
  }

  private void explainMembers(Term rule, Place place) {
    Set<String> names = place.writerNames();
    for (String name : names) {
      if (solver.verdicts.meets(rule.first(), new JsonString(name))) {
        explainBelow(rule.last(), place.member(name), Demand.NOT_ALLOWED);
      }
    }
    Place others = place.members(terms.all(rule.first(), terms.noneOf(names)));
    explainBelow(rule.last(), others, Demand.NOT_ALLOWED);
  }

  private void explainBelow(Term rule, Place place, Demand ifNothingIsAllowed) {
    if (rule == terms.never) {
      report(ifNothingIsAllowed, place.path(), ask(place, terms.always));
    } else {
      explain(rule, place);
    }
  }

  private Answer ask(Place place, Term value) {
    if (solver.budget.isUsedUp() || found.size() >= MAX_REJECTIONS || open.size() > MAX_DEPTH) {
      throw new Budget.Exhausted();
    }
    solver.budget.spend(place.writerRules().size() + place.path().size());
    return solver.ask(place.inPayload().apply(value));
  }

  private void report(Demand demand, List<String> path, Answer answer) {
    if (!answer.isNone()) {
      reports++;
      found.merge(
          new Key(demand.kind(), path),
          new Rejection(demand.kind(), path, demand.text(), answer.value()),
          (first, later) -> first.witness() == null && later.witness() != null ? later : first);
    }
  }
}
