package dev.eventwright.internal.model.solver;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A logical statement about a JSON value: the solver's form of a schema.
 *
 * <p>An <em>atom</em> is a term whose operator is not logical, and a <em>literal</em> is an atom or
 * its negation. {@link TermFactory} makes each statement once, so terms compare by identity. They
 * form a graph, in which every cycle passes through a member or an item.
 */
final class Term {
  private static final Set<JsonType> EVERY_TYPE = Set.of(JsonType.values());

  final int id;
  final TermOperator op;

  /** Changes only while a recursive term is being built. */
  List<Term> parts;

  @Nullable Term negation;
  private @Nullable Set<JsonType> canHold;
  private @Nullable Set<JsonType> canFail;

  private @Nullable Map<String, Set<JsonValue>> listedMembers;

  Term(int id, TermOperator op, List<Term> parts) {
    this.id = id;
    this.op = op;
    this.parts = parts;
  }

  boolean is(TermOperator.Logic logic) {
    return op == logic;
  }

  Term first() {
    return parts.get(0);
  }

  Term last() {
    return parts.get(parts.size() - 1);
  }

  /** Returns what the term negates, or else the term itself. */
  Term atom() {
    return is(TermOperator.Logic.NOT) ? first() : this;
  }

  /** Returns the constraint, if the term is a leaf. */
  @Nullable Constraint leaf() {
    return op instanceof TermOperator.Leaf leaf ? leaf.constraint() : null;
  }

  /** Returns the types of the values that may meet the term. Values of the others cannot. */
  Set<JsonType> canHold() {
    if (canHold == null) {
      canHold = typesWhere(true);
    }
    return canHold;
  }

  /** Returns the types of the values that may fail the term. Values of the others cannot. */
  Set<JsonType> canFail() {
    if (canFail == null) {
      canFail = typesWhere(false);
    }
    return canFail;
  }

  /** Returns, for each member whose values the term lists, those values. */
  Map<String, Set<JsonValue>> listedMembers() {
    if (listedMembers == null) {
      listedMembers = BranchSelectors.listed(this);
    }
    return listedMembers;
  }

  private Set<JsonType> can(boolean verdict) {
    return verdict ? canHold() : canFail();
  }

  private Set<JsonType> typesWhere(boolean verdict) {
    Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    if (is(TermOperator.Logic.NOT)) {
      return first().can(!verdict);
    } else if (is(TermOperator.Logic.AT_MOST_ONE)) {
      return EVERY_TYPE;
    } else if (op instanceof TermOperator.Logic) {
      boolean needsEveryPart = is(TermOperator.Logic.ALL) == verdict;
      types.addAll(needsEveryPart ? EVERY_TYPE : Set.of());
      for (int i = 0; i < parts.size(); i++) {
        boolean premise = is(TermOperator.Logic.IMPLIES) && i == 0;
        Set<JsonType> ofPart = parts.get(i).can(verdict != premise);
        if (needsEveryPart) {
          types.retainAll(ofPart);
        } else {
          types.addAll(ofPart);
        }
      }
    } else if (leaf() instanceof Constraint.Types allowed) {
      EVERY_TYPE.stream().filter(t -> allowed.types().contains(t) == verdict).forEach(types::add);
    } else if (verdict && leaf() instanceof Constraint.Values listed) {
      listed.values().forEach(value -> types.add(JsonType.of(value)));
    } else {
      EVERY_TYPE.stream().filter(type -> verdict || concerns(type)).forEach(types::add);
    }
    return types;
  }

  /** Returns whether this atom can reject a value of the type. */
  boolean concerns(JsonType type) {
    if (op instanceof TermOperator.Leaf leaf) {
      return leaf.constraint().concerns(type);
    }
    boolean onObjects = op instanceof TermOperator.Member || op instanceof TermOperator.Members;
    return type == (onObjects ? JsonType.OBJECT : JsonType.ARRAY);
  }
}
