package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A place in the payloads of one writer.
 *
 * @param inPayload turns a term about the value here into one about a whole payload of the writer
 * @param writerRules the writer's terms for members and items that may apply to the value here
 */
record Place(List<String> path, UnaryOperator<Term> inPayload, Set<Term> writerRules, Terms terms) {
  static Place root(Term writer, Terms terms) {
    return new Place(List.of(), term -> terms.all(term, writer), nested(List.of(writer)), terms);
  }

  /** Returns this place in just those payloads whose value here meets the term. */
  Place where(Term given) {
    return new Place(path, term -> inPayload.apply(terms.all(term, given)), writerRules, terms);
  }

  Place member(String name) {
    return below(
        name,
        term -> terms.withMember(name, term),
        op -> op instanceof Op.Members || op.equals(new Op.Member(name)));
  }

  Place members(Term names) {
    return below(
        Rejection.ANY,
        term -> terms.not(terms.members(names, terms.not(term))),
        op -> op instanceof Op.Members);
  }

  Place items(Op.Items range) {
    return below(
        range.to() == Terms.ENDLESS ? Rejection.ANY : String.valueOf(range.from()),
        term -> terms.not(terms.items(range.from(), range.to(), terms.not(term))),
        op -> op instanceof Op.Items || op instanceof Op.AtLeast);
  }

  /** Returns the names that the writer gives to members of the value here. */
  SortedSet<String> writerNames() {
    SortedSet<String> names = new TreeSet<>();
    for (Term rule : writerRules) {
      if (rule.op instanceof Op.Member member) {
        names.add(member.name());
      } else if (rule.leaf() instanceof Constraint.Required required) {
        names.addAll(required.names());
      } else if (rule.op instanceof Op.Members
          && rule.first().is(Op.Logic.NOT)
          && rule.first().first().leaf() instanceof Constraint.Values declared) {
        for (JsonValue name : declared.values()) {
          if (name instanceof JsonString text) {
            names.add(text.value());
          }
        }
      }
    }
    return names;
  }

  List<String> pathTo(String step) {
    return Stream.concat(path.stream(), Stream.of(step)).toList();
  }

  private Place below(String step, UnaryOperator<Term> inParent, Predicate<Op> applies) {
    List<Term> rules =
        writerRules.stream().filter(rule -> applies.test(rule.op)).map(Term::last).toList();
    return new Place(
        pathTo(step), term -> inPayload.apply(inParent.apply(term)), nested(rules), terms);
  }

  private static Set<Term> nested(List<Term> roots) {
    Set<Term> reached = new HashSet<>(roots);
    Deque<Term> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      Term term = waiting.remove();
      if (term.op instanceof Op.Logic) {
        term.parts.stream().filter(reached::add).forEach(waiting::add);
      }
    }
    reached.removeIf(t -> t.op instanceof Op.Logic || t.leaf() instanceof Constraint.Types);
    return reached;
  }
}
