package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the members of an object that rules such as {@code if} and {@code not} depend on. The
 * record must keep those members, or a valid payload could become invalid when it is written back.
 */
final class MentionedMembers {
  private record Visit(Schema schema, boolean negated) {}

  private final Set<Visit> visited = new HashSet<>();
  private final Set<String> mentioned = new LinkedHashSet<>();
  private final Set<String> testedForPresence = new HashSet<>();
  private final List<Schema> nameRules = new ArrayList<>();
  private boolean counted;
  private boolean needsEveryMember;

  MentionedMembers(List<Constraint> residual) {
    residual.forEach(constraint -> visit(constraint, false));
  }

  /** Returns the names that the rules speak of, outside {@code not}. */
  Set<String> names() {
    return mentioned;
  }

  /** Returns whether adding or dropping this member could change the verdict. */
  boolean presenceMatters(String name) {
    SchemaEvaluator evaluator = new SchemaEvaluator();
    return counted
        || testedForPresence.contains(name)
        || nameRules.stream()
            .anyMatch(rule -> !evaluator.accepts(rule, new JsonValue.JsonString(name)));
  }

  /** Returns whether dropping a member that nobody names could change the verdict. */
  boolean needsEveryMember() {
    return needsEveryMember;
  }

  private void visit(Constraint constraint, boolean negated) {
    if (!constraint.concerns(JsonType.OBJECT)) {
      return;
    }
    if (constraint.accept(new Collector(negated))) {
      needsEveryMember = true;
    }
    boolean inside = negated != constraint instanceof Constraint.Not;
    for (Schema schema : constraint.inPlace()) {
      if (visited.add(new Visit(schema, inside))) {
        schema.constraints().forEach(part -> visit(part, inside));
      }
    }
  }

  private void testPresence(String name, boolean negated) {
    testedForPresence.add(name);
    if (!negated) {
      mentioned.add(name);
    }
  }

  /**
   * Records what one constraint says about members, apart from the schemas that it applies in
   * place. Returns whether dropping a member that no rule names could change its verdict.
   */
  private final class Collector implements Constraint.Visitor<Boolean> {
    private final boolean negated;

    Collector(boolean negated) {
      this.negated = negated;
    }

    @Override
    public Boolean visitTypes(Constraint.Types types) {
      return false;
    }

    @Override
    public Boolean visitValues(Constraint.Values values) {
      counted = true;
      return true;
    }

    @Override
    public Boolean visitBound(Constraint.Bound bound) {
      return false;
    }

    @Override
    public Boolean visitMultipleOf(Constraint.MultipleOf multiple) {
      return false;
    }

    @Override
    public Boolean visitNumberFormat(Constraint.NumberFormat format) {
      return false;
    }

    @Override
    public Boolean visitSize(Constraint.Size size) {
      counted = true;
      return size.upper() == negated;
    }

    @Override
    public Boolean visitPattern(Constraint.Pattern pattern) {
      return false;
    }

    @Override
    public Boolean visitFormat(Constraint.Format format) {
      return false;
    }

    @Override
    public Boolean visitKnownValues(Constraint.KnownValues known) {
      return false;
    }

    @Override
    public Boolean visitItems(Constraint.Items items) {
      return false;
    }

    @Override
    public Boolean visitContains(Constraint.Contains contains) {
      return false;
    }

    @Override
    public Boolean visitUniqueItems(Constraint.UniqueItems unique) {
      return false;
    }

    @Override
    public Boolean visitProperties(Constraint.Properties properties) {
      mentioned.addAll(properties.named().keySet());
      return negated && properties.nested().size() > properties.named().size();
    }

    @Override
    public Boolean visitRequired(Constraint.Required required) {
      required.names().forEach(name -> testPresence(name, negated));
      return false;
    }

    @Override
    public Boolean visitPropertyNames(Constraint.PropertyNames names) {
      nameRules.add(names.schema());
      return negated;
    }

    @Override
    public Boolean visitDependent(Constraint.Dependent dependent) {
      testPresence(dependent.name(), negated);
      return false;
    }

    @Override
    public Boolean visitRef(Constraint.Ref ref) {
      return false;
    }

    @Override
    public Boolean visitAllOf(Constraint.AllOf all) {
      return false;
    }

    @Override
    public Boolean visitChoice(Constraint.Choice choice) {
      return false;
    }

    @Override
    public Boolean visitNot(Constraint.Not not) {
      return false;
    }

    @Override
    public Boolean visitConditional(Constraint.Conditional rule) {
      return false;
    }
  }
}
