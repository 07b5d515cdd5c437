package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.ValueChecks.failIf;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.spi.PayloadValues;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the checks on a variable {@code value} that holds a JSON array's items or an object's
 * members.
 */
final class ContainerChecks {
  private final TreeRules rules;
  private final RuleConstants constants;
  private final String stem;
  private final CodeBlock.Builder code;
  private final NameScope locals;

  ContainerChecks(
      TreeRules rules,
      RuleConstants constants,
      String stem,
      CodeBlock.Builder code,
      NameScope locals) {
    this.rules = rules;
    this.constants = constants;
    this.stem = stem;
    this.code = code;
    this.locals = locals;
  }

  /** Adds a constraint's check, if it is one of these. */
  void add(Constraint constraint) {
    if (constraint instanceof Constraint.Items items) {
      items(items);
    } else if (constraint instanceof Constraint.Contains contains) {
      contains(contains);
    } else if (constraint instanceof Constraint.UniqueItems) {
      failIf(
          code,
          CodeBlock.of("!$T.areUnique(value)", PayloadValues.class),
          "uniqueItems",
          "must not repeat an item");
    } else if (constraint instanceof Constraint.Properties properties) {
      properties(properties);
    } else if (constraint instanceof Constraint.Required required) {
      for (String name : required.names()) {
        code.beginControlFlow("if (!value.containsKey($L))", SourceText.literal(name))
            .addStatement("validation.missing($L)", SourceText.literal(name))
            .endControlFlow();
      }
    } else if (constraint instanceof Constraint.PropertyNames names) {
      propertyNames(names.schema());
    } else if (constraint instanceof Constraint.Dependent dependent) {
      code.beginControlFlow("if (value.containsKey($L))", SourceText.literal(dependent.name()))
          .add(
              rules.check(
                  dependent.schema(), stem + "With" + Identifiers.type(dependent.name()), "json"))
          .endControlFlow();
    }
  }

  private void items(Constraint.Items items) {
    String item = "value.get(i)";
    CodeBlock rest = rules.check(items.rest(), stem + "Item", item);
    code.beginControlFlow("for (int i = 0; i < value.size(); i++)")
        .addStatement("validation.enter(i)");
    if (items.prefix().isEmpty()) {
      code.add(rest);
    } else {
      code.beginControlFlow("switch (i)");
      for (int i = 0; i < items.prefix().size(); i++) {
        addCase(
            CodeBlock.of("case $L", i),
            rules.check(items.prefix().get(i), stem + "Item" + i, item));
      }
      addCase(CodeBlock.of("default"), rest);
      code.endControlFlow();
    }
    code.addStatement("validation.leave()").endControlFlow();
  }

  private void contains(Constraint.Contains contains) {
    String count = locals.claim("found");
    code.addStatement("int $L = 0", count)
        .beginControlFlow("for ($T item : value)", JsonValue.class)
        .beginControlFlow(
            "if ($L)", rules.accepts(contains.schema(), stem + "Contained", CodeBlock.of("item")))
        .addStatement("$L++", count)
        .endControlFlow()
        .endControlFlow();
    String kind = " of the items that contains describes";
    if (contains.min() > 0) {
      String rule = contains.min() == 1 ? "contains" : "minContains";
      failIf(
          code,
          CodeBlock.of("$L < $L", count, contains.min()),
          rule,
          "must have at least " + contains.min() + kind);
    }
    if (contains.max() < Integer.MAX_VALUE) {
      failIf(
          code,
          CodeBlock.of("$L > $L", count, contains.max()),
          "maxContains",
          "must have at most " + contains.max() + kind);
    }
  }

  private void propertyNames(Schema schema) {
    CodeBlock name = CodeBlock.of("new $T(name)", JsonValue.JsonString.class);
    code.beginControlFlow("for ($T name : value.keySet())", String.class)
        .addStatement("validation.enter(name)");
    failIf(
        code,
        CodeBlock.of("!$L", rules.accepts(schema, stem + "Name", name)),
        "propertyNames",
        "has a name that is not allowed");
    code.addStatement("validation.leave()").endControlFlow();
  }

  private void properties(Constraint.Properties properties) {
    String member = "member.getValue()";
    CodeBlock additional = additional(properties, member);
    boolean tracks = !additional.isEmpty();
    code.beginControlFlow(
            "for ($T member : value.entrySet())", JavaTypes.entryOf(JavaTypes.JSON_VALUE))
        .addStatement("validation.enter(member.getKey())");
    if (tracks) {
      code.addStatement("boolean additional = $L", properties.named().isEmpty());
    }
    if (!properties.named().isEmpty()) {
      named(properties, member, tracks);
    }
    properties
        .patterns()
        .forEach(
            (regex, schema) -> {
              code.beginControlFlow(
                  "if (validation.matches($L, member.getKey()))",
                  constants.pattern(regex, stem + " name"));
              if (tracks) {
                code.addStatement("additional = false");
              }
              code.add(rules.check(schema, stem + "Value", member)).endControlFlow();
            });
    if (tracks) {
      code.beginControlFlow("if (additional)").add(additional).endControlFlow();
    }
    code.addStatement("validation.leave()").endControlFlow();
  }

  private CodeBlock additional(Constraint.Properties properties, String member) {
    Schema schema = properties.additional();
    boolean forbidden =
        schema != null
            && schema.constraints().stream()
                .anyMatch(c -> c instanceof Constraint.Types t && t.types().isEmpty());
    return forbidden
        ? CodeBlock.builder()
            .addStatement(ValueChecks.fail("additionalProperties", "is not allowed"))
            .build()
        : rules.check(schema, stem + "Other", member);
  }

  private void named(Constraint.Properties properties, String member, boolean tracks) {
    List<CodeBlock> unchecked = new ArrayList<>();
    code.beginControlFlow("switch (member.getKey())");
    properties
        .named()
        .forEach(
            (name, schema) -> {
              CodeBlock check = rules.check(schema, stem + Identifiers.type(name), member);
              if (check.isEmpty()) {
                unchecked.add(SourceText.literal(name));
              } else {
                addCase(CodeBlock.of("case $L", SourceText.literal(name)), check);
              }
            });
    if (!unchecked.isEmpty()) {
      addCase(CodeBlock.of("case $L", CodeBlock.join(unchecked, ",$W")), CodeBlock.of(""));
    }
    addCase(CodeBlock.of("default"), CodeBlock.of(tracks ? "additional = true;\n" : ""));
    code.endControlFlow();
  }

  private void addCase(CodeBlock label, CodeBlock statement) {
    code.add("$L -> ", label).add(statement.isEmpty() ? CodeBlock.of("{}\n") : statement);
  }
}
