package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Reachable;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A position in the payloads that a writer's schema allows, with the writer's rules for it.
 *
 * @param inPayload turns a term about the value here into one about a whole payload of the writer
 * @param writerRules the writer's terms for members and items that may apply to the value here
 */
record WriterPosition(
    List<String> path, UnaryOperator<Term> inPayload, Set<Term> writerRules, TermFactory terms) {
  static WriterPosition root(Term writer, TermFactory terms) {
    return new WriterPosition(
        List.of(), term -> terms.all(term, writer), nested(List.of(writer)), terms);
  }

  /** Returns this place in just those payloads whose value here meets the term. */
  WriterPosition where(Term given) {
    return new WriterPosition(
        path, term -> inPayload.apply(terms.all(term, given)), writerRules, terms);
  }

  WriterPosition member(String name) {
    return below(
        name,
        term -> terms.withMember(name, term),
        op -> op instanceof TermOperator.Members || op.equals(new TermOperator.Member(name)));
  }

  WriterPosition members(Term names) {
    return below(
        Rejection.ANY,
        term -> terms.not(terms.members(names, terms.not(term))),
        op -> op instanceof TermOperator.Members);
  }

  WriterPosition items(TermOperator.Items range) {
    return below(
        range.to() == TermFactory.ENDLESS ? Rejection.ANY : String.valueOf(range.from()),
        term -> terms.not(terms.items(range.from(), range.to(), terms.not(term))),
        op -> op instanceof TermOperator.Items || op instanceof TermOperator.AtLeast);
  }

  /** Returns the names that the writer gives to members of the value here. */
  SortedSet<String> writerNames() {
    SortedSet<String> names = new TreeSet<>();
    for (Term rule : writerRules) {
      if (rule.op instanceof TermOperator.Member member) {
        names.add(member.name());
      } else if (rule.leaf() instanceof Constraint.Required required) {
        names.addAll(required.names());
      } else if (rule.op instanceof TermOperator.Members
          && rule.first().is(TermOperator.Logic.NOT)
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

  private WriterPosition below(
      String step, UnaryOperator<Term> inParent, Predicate<TermOperator> applies) {
    List<Term> rules =
        writerRules.stream().filter(rule -> applies.test(rule.op)).map(Term::last).toList();
    return new WriterPosition(
        pathTo(step), term -> inPayload.apply(inParent.apply(term)), nested(rules), terms);
  }

  private static Set<Term> nested(List<Term> roots) {
    Set<Term> reached =
        Reachable.from(
            roots, term -> term.op instanceof TermOperator.Logic ? term.parts : List.of());
    reached.removeIf(
        t -> t.op instanceof TermOperator.Logic || t.leaf() instanceof Constraint.Types);
    return reached;
  }
}
