package dev.eventwright.internal.tools.export;

import static dev.eventwright.internal.tools.export.TypeScriptText.list;
import static dev.eventwright.internal.tools.export.TypeScriptText.regExp;
import static dev.eventwright.internal.tools.export.TypeScriptText.string;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.StringFormat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes a constraint as a TypeScript function that checks any JSON value. These cover what Zod has
 * no method for.
 */
final class TypeScriptPredicates implements Constraint.Visitor<String> {
  private final TypeScriptHelpers helpers;
  private final Map<Schema, String> schemaNames;
  private final Set<Schema> referenced = new HashSet<>();
  private final Deque<Schema> undeclared = new ArrayDeque<>();

  TypeScriptPredicates(TypeScriptHelpers helpers, Map<Schema, String> schemaNames) {
    this.helpers = helpers;
    this.schemaNames = schemaNames;
  }

  /** Returns a constant for each target of a reference. They may be declared in any order. */
  List<String> declarations() {
    List<String> declarations = new ArrayList<>();
    while (!undeclared.isEmpty()) {
      Schema target = undeclared.remove();
      declarations.add(
          "const %s: %s = %s;"
              .formatted(
                  nameOf(target),
                  helpers.use("JsonRule"),
                  helpers.call("onFirstUse", "() => " + of(target))));
    }
    return declarations;
  }

  /** Returns the message of the Zod issue for a value that breaks the constraint. */
  static String message(Constraint rule) {
    return "Needs " + ConstraintText.of(rule);
  }

  /** Returns an expression for the function that checks the constraint. */
  String of(Constraint rule) {
    return rule.accept(this);
  }

  private String of(@Nullable Schema schema) {
    return allOf(schema == null ? List.of() : schema.constraints());
  }

  String allOf(List<? extends Constraint> rules) {
    if (rules.isEmpty()) {
      return helpers.use("anyValue");
    }
    return rules.size() == 1
        ? of(rules.get(0))
        : helpers.call("allOf", list(rules, rule -> of(rule)));
  }

  /** Returns the function that says whether a string is in the format. */
  String check(StringFormat format) {
    StringBuilder name = new StringBuilder("is");
    for (String word : format.keyword().split("-", -1)) {
      name.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return helpers.use(name.toString());
  }

  @Override
  public String visitTypes(Constraint.Types types) {
    return helpers.call("ofKind", list(types.types(), TypeScriptPredicates::kind));
  }

  @Override
  public String visitValues(Constraint.Values values) {
    return helpers.call("among", list(values.values(), TypeScriptText::value));
  }

  @Override
  public String visitBound(Constraint.Bound bound) {
    String operator = (bound.upper() ? "<" : ">") + (bound.exclusive() ? "" : "=");
    return helpers.call("onNumber", "(n) => n " + operator + " " + bound.limit());
  }

  @Override
  public String visitMultipleOf(Constraint.MultipleOf multiple) {
    return helpers.call("divisibleBy", string(multiple.divisor().toString()));
  }

  @Override
  public String visitNumberFormat(Constraint.NumberFormat format) {
    return allOf(format.bounds());
  }

  @Override
  public String visitSize(Constraint.Size size) {
    return helpers.call(
        size.upper() ? "sizeAtMost" : "sizeAtLeast", kind(size.of()), "" + size.limit());
  }

  @Override
  public String visitPattern(Constraint.Pattern pattern) {
    return helpers.call("matching", regExp(pattern.regex()));
  }

  @Override
  public String visitFormat(Constraint.Format format) {
    return helpers.call("onString", check(format.format()));
  }

  @Override
  public String visitKnownValues(Constraint.KnownValues known) {
    return helpers.use("anyValue");
  }

  @Override
  public String visitItems(Constraint.Items items) {
    return helpers.call("eachItem", list(items.prefix(), this::of), of(items.rest()));
  }

  @Override
  public String visitContains(Constraint.Contains contains) {
    String max = contains.max() == Integer.MAX_VALUE ? "Infinity" : "" + contains.max();
    return helpers.call("containing", of(contains.schema()), "" + contains.min(), max);
  }

  @Override
  public String visitUniqueItems(Constraint.UniqueItems unique) {
    return helpers.use("hasNoRepeats");
  }

  @Override
  public String visitProperties(Constraint.Properties members) {
    return helpers.call(
        "eachMember",
        list(
            members.named().entrySet(),
            it -> "[" + string(it.getKey()) + ", " + of(it.getValue()) + "]"),
        list(
            members.patterns().entrySet(),
            it -> "[" + regExp(it.getKey()) + ", " + of(it.getValue()) + "]"),
        of(members.additional()));
  }

  @Override
  public String visitRequired(Constraint.Required required) {
    return helpers.call("requiring", list(required.names(), TypeScriptText::string));
  }

  @Override
  public String visitPropertyNames(Constraint.PropertyNames names) {
    return helpers.call("eachName", of(names.schema()));
  }

  @Override
  public String visitDependent(Constraint.Dependent dependent) {
    return helpers.call("whenPresent", string(dependent.name()), of(dependent.schema()));
  }

  @Override
  public String visitRef(Constraint.Ref ref) {
    if (referenced.add(ref.target())) {
      undeclared.add(ref.target());
    }
    return nameOf(ref.target());
  }

  @Override
  public String visitAllOf(Constraint.AllOf all) {
    return helpers.call("allOf", list(all.inPlace(), this::of));
  }

  @Override
  public String visitChoice(Constraint.Choice choice) {
    return helpers.call(choice.keyword(), list(choice.branches(), this::of));
  }

  @Override
  public String visitNot(Constraint.Not not) {
    return helpers.call("notOf", of(not.schema()));
  }

  @Override
  public String visitConditional(Constraint.Conditional when) {
    return helpers.call("ifThenElse", of(when.condition()), of(when.then()), of(when.otherwise()));
  }

  private String nameOf(Schema target) {
    return "meets" + schemaNames.get(target);
  }

  private static String kind(JsonType type) {
    return string(type.name().toLowerCase(Locale.ROOT));
  }
}
