package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Lists each rule of a reader's schema that a writer's payload can fail. It splits the schema into
 * single rules and examines all of them, so one break cannot hide another.
 */
final class RejectionFinder {
  private static final int MAX_REJECTIONS = 100;
  private static final int MAX_DEPTH = 400;

  /**
   * A reader's rule with the writer's rules at the same position. Seeing a pair again means
   * recursion.
   */
  private record Meeting(Term rule, Set<Term> writerRules) {}

  private record Key(Rejection.Kind kind, List<String> path) {}

  private final Solver solver;
  private final TermFactory terms;
  private final Map<Key, Rejection> found = new LinkedHashMap<>();
  private final Set<Meeting> open = new HashSet<>();
  private final Set<Meeting> recurred = new HashSet<>();
  private int reports;

  private RejectionFinder(Solver solver) {
    this.solver = solver;
    this.terms = solver.terms;
  }

  static List<Rejection> explain(Term writer, Term reader, Solver solver) {
    RejectionFinder finder = new RejectionFinder(solver);
    try {
      finder.explain(reader, WriterPosition.root(writer, solver.terms));
    } catch (ProofBudget.Exhausted e) {
      RuleDescription rest =
          new RuleDescription(Rejection.Kind.UNEXAMINED, "have more rules than it could examine");
      finder.report(rest, List.of(), SearchResult.UNKNOWN);
    }
    return List.copyOf(finder.found.values());
  }

  private void explain(Term rule, WriterPosition place) {
    SearchResult answer = ask(place, terms.not(rule));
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
      report(RuleDescription.of(rule), place.path(), answer);
    }
  }

  private void takeApart(Term rule, WriterPosition place, SearchResult answer) {
    if (rule.is(TermOperator.Logic.ALL)) {
      explainEach(BranchSelectors.conjuncts(rule), place);
    } else if (rule.is(TermOperator.Logic.ANY) && rule != terms.never) {
      explainChoice(rule, place);
    } else if (rule.is(TermOperator.Logic.IMPLIES)) {
      explain(rule.last(), place.where(rule.first()));
    } else if (rule.op instanceof TermOperator.Member member) {
      explainBelow(rule.first(), place.member(member.name()), RuleDescription.NOT_ALLOWED);
    } else if (rule.op instanceof TermOperator.Members) {
      explainMembers(rule, place);
    } else if (rule.op instanceof TermOperator.Items range) {
      RuleDescription none =
          new RuleDescription(Rejection.Kind.SIZE, "allow no item at index " + range.from());
      explainBelow(rule.first(), place.items(range), none);
    } else if (rule.leaf() instanceof Constraint.Required required) {
      report(RuleDescription.of(rule), place.pathTo(required.names().get(0)), answer);
    } else {
      // That a double would round a number does not show that the result fails.
      boolean shown = !(rule.leaf() instanceof Constraint.NumberFormat);
      report(RuleDescription.of(rule), place.path(), shown ? answer : SearchResult.UNKNOWN);
    }
  }

  /** A value of the wrong type is reported as that alone. */
  private void explainEach(Set<Term> rules, WriterPosition place) {
    List<Term> types = rules.stream().filter(r -> r.leaf() instanceof Constraint.Types).toList();
    types.forEach(rule -> explain(rule, place));
    WriterPosition typed = place.where(terms.all(types));
    for (Term rule : rules) {
      if (!types.contains(rule)) {
        explain(rule, typed);
      }
    }
  }

  private void explainChoice(Term choice, WriterPosition place) {
    Term type = terms.types(choice.canHold());
    explain(type, place);
    WriterPosition unmatched = place.where(terms.all(type, terms.not(choice)));
    Map<Term, Term> guards = BranchSelectors.of(choice.parts, terms);
    guards.forEach((alternative, guard) -> explain(alternative, unmatched.where(guard)));
    report(
        RuleDescription.VARIANT,
        place.path(),
        ask(unmatched, terms.not(terms.any(guards.values()))));
  }

  private void explainMembers(Term rule, WriterPosition place) {
    Set<String> names = place.writerNames();
    for (String name : names) {
      if (solver.evaluator.meets(rule.first(), new JsonString(name))) {
        explainBelow(rule.last(), place.member(name), RuleDescription.NOT_ALLOWED);
      }
    }
    WriterPosition others = place.members(terms.all(rule.first(), terms.noneOf(names)));
    explainBelow(rule.last(), others, RuleDescription.NOT_ALLOWED);
  }

  private void explainBelow(Term rule, WriterPosition place, RuleDescription ifNothingIsAllowed) {
    if (rule == terms.never) {
      report(ifNothingIsAllowed, place.path(), ask(place, terms.always));
    } else {
      explain(rule, place);
    }
  }

  private SearchResult ask(WriterPosition place, Term value) {
    if (solver.budget.isUsedUp() || found.size() >= MAX_REJECTIONS || open.size() > MAX_DEPTH) {
      throw new ProofBudget.Exhausted();
    }
    solver.budget.spend(place.writerRules().size() + place.path().size());
    return solver.ask(place.inPayload().apply(value));
  }

  private void report(RuleDescription description, List<String> path, SearchResult answer) {
    if (!answer.isNone()) {
      reports++;
      found.merge(
          new Key(description.kind(), path),
          new Rejection(description.kind(), path, description.text(), answer.value()),
          (first, later) -> first.witness() == null && later.witness() != null ? later : first);
    }
  }
}
