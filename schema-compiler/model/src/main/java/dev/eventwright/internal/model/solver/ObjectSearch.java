package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds an object that meets a list of {@linkplain Term literals}, or proves that there is none.
 */
final class ObjectSearch {
  /** A name that no literal mentions, if the answer says that one was found. */
  private record Fresh(SearchResult answer, String name) {}

  private final Solver solver;
  private final TermFactory terms;
  private final List<Term> literals;
  private final SizeRange sizes;

  /** What each member that a literal names must meet, if it is there. */
  private final Map<String, List<Term>> named = new LinkedHashMap<>();

  private final Set<String> required = new LinkedHashSet<>();

  /**
   * The members that must fail a rule. They are tried first, since a contradiction is most often
   * there.
   */
  private final Set<String> suspects = new LinkedHashSet<>();

  private final List<Term> forEveryMember = new ArrayList<>();

  /** Members terms that some member must fail. */
  private final List<Term> toBreak = new ArrayList<>();

  ObjectSearch(Solver solver, List<Term> literals) {
    this.solver = solver;
    this.terms = solver.terms;
    this.literals = literals;
    this.sizes = SizeRange.of(literals);
    solver.budget.spend(literals.size());
    literals.forEach(this::note);
  }

  private void note(Term literal) {
    boolean negated = literal.is(TermOperator.Logic.NOT);
    Term atom = literal.atom();
    if (atom.op instanceof TermOperator.Members) {
      (negated ? toBreak : forEveryMember).add(atom);
    } else if (atom.op instanceof TermOperator.Member member) {
      rulesOf(member.name()).add(negated ? terms.not(atom.first()) : atom.first());
      if (negated) {
        required.add(member.name());
        suspects.add(member.name());
      }
    } else if (atom.leaf() instanceof Constraint.Required has) {
      String name = has.names().get(0);
      rulesOf(name).add(negated ? terms.never : terms.always);
      if (!negated) {
        required.add(name);
      }
    }
  }

  private List<Term> rulesOf(String name) {
    return named.computeIfAbsent(name, unused -> new ArrayList<>());
  }

  SearchResult run() {
    if (Math.max(sizes.min(), required.size()) > sizes.max()) {
      return SearchResult.NONE;
    }
    for (Term rule : toBreak) {
      if (namesThatMayBreak(rule).findAny().isEmpty() && breakerOf(rule).answer().isNone()) {
        return SearchResult.NONE;
      }
    }
    for (Set<String> names : List.of(suspects, required)) {
      for (String name : names) {
        if (solver.solve(valueOf(name)).isNone()) {
          return SearchResult.NONE;
        }
      }
    }
    SearchResult plain = build();
    return toBreak.isEmpty() || plain.isNone() ? plain : breakFirst();
  }

  /** Tries each member that could fail the first rule: the named ones, then a new one. */
  private SearchResult breakFirst() {
    Term rule = toBreak.get(0);
    SearchResult answer = SearchResult.NONE;
    for (Iterator<String> names = namesThatMayBreak(rule).iterator();
        !answer.isFound() && names.hasNext(); ) {
      String name = names.next();
      answer = answer.or(() -> breakWith(rule, name));
    }
    return answer.or(() -> breakWithNewMember(rule));
  }

  private SearchResult breakWithNewMember(Term rule) {
    Fresh fresh = breakerOf(rule);
    // Where this name fails, another one might not.
    return fresh.answer().isFound() ? breakWith(rule, fresh.name()).asGuess() : fresh.answer();
  }

  private SearchResult breakWith(Term rule, String name) {
    List<Term> next = new ArrayList<>(literals);
    next.removeIf(literal -> literal.is(TermOperator.Logic.NOT) && literal.first() == rule);
    next.add(terms.withMember(name, terms.not(rule.last())));
    return new ObjectSearch(solver, next).run();
  }

  private Stream<String> namesThatMayBreak(Term rule) {
    return named.keySet().stream()
        .filter(name -> solver.evaluator.meets(rule.first(), new JsonString(name)))
        .filter(name -> !solver.solve(terms.all(valueOf(name), terms.not(rule.last()))).isNone());
  }

  private Fresh breakerOf(Term rule) {
    return required.size() >= sizes.max()
        ? new Fresh(SearchResult.NONE, "")
        : fresh(rule.first(), terms.not(rule.last()), named.keySet());
  }

  private Fresh fresh(Term name, Term value, Set<String> taken) {
    solver.budget.spend(taken.size());
    return fresh(terms.all(terms.type(JsonType.STRING), name, terms.noneOf(taken)), value, 0);
  }

  /** Splits the names by which of the rules for every member apply to them. */
  private Fresh fresh(Term name, Term value, int decided) {
    SearchResult ofName = solver.solve(name);
    SearchResult ofValue = ofName.isNone() ? ofName : solver.solve(value);
    if (ofValue.isNone()) {
      return new Fresh(SearchResult.NONE, "");
    } else if (decided == forEveryMember.size()) {
      return ofValue.isFound() && ofName.value() instanceof JsonString text
          ? new Fresh(ofValue, text.value())
          : new Fresh(SearchResult.UNKNOWN, "");
    }
    Term rule = forEveryMember.get(decided);
    Fresh inside = fresh(terms.all(name, rule.first()), terms.all(value, rule.last()), decided + 1);
    if (inside.answer().isFound()) {
      return inside;
    }
    Fresh outside = fresh(terms.all(name, terms.not(rule.first())), value, decided + 1);
    return outside.answer().isNone() ? inside : outside;
  }

  Set<String> names() {
    return named.keySet();
  }

  Set<String> requiredNames() {
    return required;
  }

  /** Returns a term for each kind of name that a member may have, if no literal mentions it. */
  List<Term> kindsOfOtherNames() {
    List<Term> allowed = new ArrayList<>(List.of(terms.type(JsonType.STRING)));
    List<Term> kinds = new ArrayList<>();
    for (Term rule : forEveryMember) {
      if (rule.last() == terms.never) {
        allowed.add(terms.not(rule.first()));
      } else {
        kinds.add(rule.first());
      }
    }
    Term other = terms.all(terms.all(allowed), terms.noneOf(names()));
    return (kinds.isEmpty() ? Stream.of(terms.always) : kinds.stream())
        .map(kind -> terms.all(other, kind))
        .toList();
  }

  Term valueOf(String name) {
    List<Term> rules = new ArrayList<>(named.getOrDefault(name, List.of()));
    JsonValue text = new JsonString(name);
    for (Term rule : forEveryMember) {
      if (solver.evaluator.meets(rule.first(), text)) {
        rules.add(rule.last());
      }
    }
    return terms.all(rules);
  }

  /** Returns the required members, and as many others as the smallest size asks for. */
  private SearchResult build() {
    Map<String, SearchResult> members = new LinkedHashMap<>();
    required.forEach(name -> members.put(name, solver.solve(valueOf(name))));
    for (String name : named.keySet()) {
      if (members.size() < sizes.min() && !solver.solve(valueOf(name)).isNone()) {
        members.put(name, solver.solve(valueOf(name)));
      }
    }
    Set<String> taken = new LinkedHashSet<>(named.keySet());
    while (members.size() < sizes.min()) {
      Fresh fresh = fresh(terms.always, terms.always, taken);
      if (!fresh.answer().isFound()) {
        return fresh.answer();
      }
      members.put(fresh.name(), fresh.answer());
      taken.add(fresh.name());
    }
    Map<String, JsonValue> values = new LinkedHashMap<>();
    long weight = 1;
    for (Map.Entry<String, SearchResult> member : members.entrySet()) {
      if (!member.getValue().isFound()) {
        return SearchResult.UNKNOWN;
      }
      values.put(member.getKey(), member.getValue().found());
      weight += member.getKey().length() + member.getValue().weight();
    }
    return SearchResult.of(new JsonObject(values), weight);
  }
}
