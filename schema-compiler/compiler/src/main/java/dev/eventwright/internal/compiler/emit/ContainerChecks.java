package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.ScalarChecks.failIf;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes the Java statements that check an array's items or an object's members. They read the
 * variable {@code value}.
 */
final class ContainerChecks {
  private final SubschemaMethods rules;
  private final ValidatorConstants constants;
  private final String stem;
  private final NameScope locals;

  ContainerChecks(
      SubschemaMethods rules, ValidatorConstants constants, String stem, NameScope locals) {
    this.rules = rules;
    this.constants = constants;
    this.stem = stem;
    this.locals = locals;
  }

  CodeBlock required(Constraint.Required required) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (String name : required.names()) {
      code.beginControlFlow("if (!value.containsKey($L))", JavaEscapes.literal(name))
          .addStatement("validation.missing($L)", JavaEscapes.literal(name))
          .endControlFlow();
    }
    return code.build();
  }

  CodeBlock dependent(Constraint.Dependent dependent) {
    return CodeBlock.builder()
        .beginControlFlow("if (value.containsKey($L))", JavaEscapes.literal(dependent.name()))
        .add(
            rules.check(
                dependent.schema(), stem + "With" + Identifiers.type(dependent.name()), "json"))
        .endControlFlow()
        .build();
  }

  CodeBlock items(Constraint.Items items) {
    CodeBlock.Builder code = CodeBlock.builder();
    String item = "value.get(i)";
    CodeBlock rest = rules.check(items.rest(), stem + "Item", item);
    code.beginControlFlow("for (int i = 0; i < value.size(); i++)")
        .addStatement("validation.enter(i)");
    if (items.prefix().isEmpty()) {
      code.add(rest);
    } else {
      code.beginControlFlow("switch (i)");
      for (int i = 0; i < items.prefix().size(); i++) {
        code.add(
            switchCase(
                CodeBlock.of("case $L", i),
                rules.check(items.prefix().get(i), stem + "Item" + i, item)));
      }
      code.add(switchCase(CodeBlock.of("default"), rest));
      code.endControlFlow();
    }
    code.addStatement("validation.leave()").endControlFlow();
    return code.build();
  }

  CodeBlock contains(Constraint.Contains contains) {
    CodeBlock.Builder code = CodeBlock.builder();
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
      code.add(
          failIf(
              CodeBlock.of("$L < $L", count, contains.min()),
              rule,
              "must have at least " + contains.min() + kind));
    }
    if (contains.max() < Integer.MAX_VALUE) {
      code.add(
          failIf(
              CodeBlock.of("$L > $L", count, contains.max()),
              "maxContains",
              "must have at most " + contains.max() + kind));
    }
    return code.build();
  }

  CodeBlock propertyNames(Schema schema) {
    CodeBlock.Builder code = CodeBlock.builder();
    CodeBlock name = CodeBlock.of("new $T(name)", JsonValue.JsonString.class);
    code.beginControlFlow("for ($T name : value.keySet())", String.class)
        .addStatement("validation.enter(name)");
    code.add(
        failIf(
            CodeBlock.of("!$L", rules.accepts(schema, stem + "Name", name)),
            "propertyNames",
            "has a name that is not allowed"));
    code.addStatement("validation.leave()").endControlFlow();
    return code.build();
  }

  CodeBlock properties(Constraint.Properties properties) {
    CodeBlock.Builder code = CodeBlock.builder();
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
      code.add(named(properties, member, tracks));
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
    return code.build();
  }

  private CodeBlock additional(Constraint.Properties properties, String member) {
    Schema schema = properties.additional();
    return schema != null && schema.isFalse()
        ? ScalarChecks.fail("additionalProperties", "is not allowed")
        : rules.check(schema, stem + "Other", member);
  }

  private CodeBlock named(Constraint.Properties properties, String member, boolean tracks) {
    CodeBlock.Builder code = CodeBlock.builder();
    List<CodeBlock> unchecked = new ArrayList<>();
    code.beginControlFlow("switch (member.getKey())");
    properties
        .named()
        .forEach(
            (name, schema) -> {
              CodeBlock check = rules.check(schema, stem + Identifiers.type(name), member);
              if (check.isEmpty()) {
                unchecked.add(JavaEscapes.literal(name));
              } else {
                code.add(switchCase(CodeBlock.of("case $L", JavaEscapes.literal(name)), check));
              }
            });
    if (!unchecked.isEmpty()) {
      code.add(
          switchCase(CodeBlock.of("case $L", CodeBlock.join(unchecked, ",$W")), CodeBlock.of("")));
    }
    code.add(
        switchCase(CodeBlock.of("default"), CodeBlock.of(tracks ? "additional = true;\n" : "")));
    code.endControlFlow();
    return code.build();
  }

  private static CodeBlock switchCase(CodeBlock label, CodeBlock statement) {
    return CodeBlock.of("$L -> $L", label, statement.isEmpty() ? CodeBlock.of("{}\n") : statement);
  }
}
