package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.ValueChecks.failIf;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Writes the statements that check the variable {@code json} against one subschema. */
final class TreeRuleBody {
  private static final CodeBlock JSON = CodeBlock.of("json");

  private final TreeRules rules;
  private final RuleConstants constants;
  private final String stem;
  private final CodeBlock.Builder code = CodeBlock.builder();
  private final NameScope locals = NameScope.ofMembers();

  TreeRuleBody(TreeRules rules, RuleConstants constants, String stem) {
    this.rules = rules;
    this.constants = constants;
    this.stem = stem;
  }

  CodeBlock of(List<Constraint> constraints) {
    constraints.stream().filter(TreeRuleBody::concernsAll).forEach(this::addForAnyType);
    ValueChecks values = new ValueChecks(constants, stem, code);
    Consumer<Constraint> onValue = constraint -> values.add(constraint, Numeric.Kind.DECIMAL);
    ContainerChecks containers = new ContainerChecks(rules, constants, stem, code, locals);
    Consumer<Constraint> onContainer = onValue.andThen(containers::add);
    for (Binding binding :
        List.of(
            new Binding(
                JsonType.INTEGER,
                JsonValue.JsonNumber.class,
                "number",
                TypeName.get(BigDecimal.class),
                "value"),
            new Binding(
                JsonType.STRING, JsonValue.JsonString.class, "string", JavaTypes.STRING, "value"),
            new Binding(
                JsonType.ARRAY,
                JsonValue.JsonArray.class,
                "array",
                JavaTypes.listOf(JavaTypes.JSON_VALUE),
                "items"),
            new Binding(
                JsonType.OBJECT,
                JsonValue.JsonObject.class,
                "object",
                JavaTypes.mapOf(JavaTypes.JSON_VALUE),
                "members"))) {
      List<Constraint> own =
          constraints.stream()
              .filter(
                  c ->
                      !concernsAll(c)
                          && c.concerns(binding.type)
                          && !(c instanceof Constraint.KnownValues))
              .toList();
      if (!own.isEmpty()) {
        code.beginControlFlow("if (json instanceof $T $L)", binding.node, binding.variable);
        code.addStatement(
            "$T value = $L.$L()", binding.content, binding.variable, binding.accessor);
        own.forEach(onContainer);
        code.endControlFlow();
      }
    }
    return code.build();
  }

  /** How to get at the content of one kind of JsonValue. */
  private record Binding(
      JsonType type, Class<?> node, String variable, TypeName content, String accessor) {}

  private static boolean concernsAll(Constraint constraint) {
    return constraint.concerns(JsonType.NULL);
  }

  private void addForAnyType(Constraint constraint) {
    if (constraint instanceof Constraint.Types types) {
      addTypes(types.types());
    } else if (constraint instanceof Constraint.Values listed) {
      Set<JsonValue> values = listed.values();
      String message =
          values.isEmpty() ? "is not allowed" : "must be " + SourceText.listing(values);
      failIf(
          code,
          CodeBlock.of("!$L.contains(json)", constants.values(values, stem)),
          "enum",
          message);
    } else if (constraint instanceof Constraint.Ref ref) {
      code.add(rules.checkOnce(ref.target(), "json"));
    } else if (constraint instanceof Constraint.AllOf all) {
      all.schemas().forEach(part -> code.add(rules.check(part, stem + "Part", "json")));
    } else if (constraint instanceof Constraint.Choice choice) {
      addChoice(choice);
    } else if (constraint instanceof Constraint.Not not) {
      failIf(
          code,
          rules.accepts(not.schema(), stem + "Not", JSON),
          "not",
          "must not match the schema under not");
    } else if (constraint instanceof Constraint.Conditional rule) {
      CodeBlock condition = rules.accepts(rule.condition(), stem + "If", JSON);
      CodeBlock then = rules.check(rule.then(), stem + "Then", "json");
      CodeBlock otherwise = rules.check(rule.otherwise(), stem + "Else", "json");
      code.beginControlFlow(then.isEmpty() ? "if (!$L)" : "if ($L)", condition).add(then);
      if (!then.isEmpty() && !otherwise.isEmpty()) {
        code.nextControlFlow("else");
      }
      code.add(otherwise).endControlFlow();
    }
  }

  private void addChoice(Constraint.Choice choice) {
    String count = locals.claim("matched");
    code.addStatement("int $L = 0", count);
    int number = 1;
    for (Schema branch : choice.branches()) {
      CodeBlock accepts = rules.accepts(branch, stem + "Branch" + number, JSON);
      if (choice.exclusive() || number == 1) {
        code.beginControlFlow("if ($L)", accepts);
      } else {
        code.beginControlFlow("if ($L == 0 && $L)", count, accepts);
      }
      code.addStatement("$L++", count).endControlFlow();
      number++;
    }
    String keyword = choice.exclusive() ? "oneOf" : "anyOf";
    String howMany = choice.exclusive() ? "exactly one" : "at least one";
    failIf(
        code,
        CodeBlock.of("$L != 1", count),
        keyword,
        "must match " + howMany + " of the schemas under " + keyword);
  }

  private void addTypes(Set<JsonType> types) {
    if (types.isEmpty()) {
      code.addStatement(ValueChecks.fail("false", "is not allowed"));
      return;
    }
    List<CodeBlock> tests = new ArrayList<>();
    List<String> words = new ArrayList<>();
    for (JsonType type : types) {
      if (type == JsonType.INTEGER && !types.contains(JsonType.FRACTION)) {
        String number = locals.claim("whole");
        tests.add(
            CodeBlock.of(
                "json instanceof $1T $2L && $2L.isInteger()", JsonValue.JsonNumber.class, number));
        words.add("an integer");
      } else if (type != JsonType.INTEGER) {
        tests.add(CodeBlock.of("json instanceof $T", nodeOf(type)));
        words.add(describe(type));
      }
    }
    failIf(
        code,
        CodeBlock.of("!($L)", CodeBlock.join(tests, "$W|| ")),
        "type",
        "must be " + String.join(" or ", words));
  }

  /** Returns the words for a type, such as "an object". Either kind of number is "a number". */
  static String describe(JsonType type) {
    return switch (type) {
      case NULL -> "null";
      case BOOLEAN -> "a boolean";
      case INTEGER, FRACTION -> "a number";
      case STRING -> "a string";
      case ARRAY -> "an array";
      case OBJECT -> "an object";
    };
  }

  private static Class<?> nodeOf(JsonType type) {
    return switch (type) {
      case NULL -> JsonValue.JsonNull.class;
      case BOOLEAN -> JsonValue.JsonBoolean.class;
      case INTEGER, FRACTION -> JsonValue.JsonNumber.class;
      case STRING -> JsonValue.JsonString.class;
      case ARRAY -> JsonValue.JsonArray.class;
      case OBJECT -> JsonValue.JsonObject.class;
    };
  }
}
