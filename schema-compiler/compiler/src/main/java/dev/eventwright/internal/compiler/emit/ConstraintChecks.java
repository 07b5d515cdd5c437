package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.ScalarChecks.fail;
import static dev.eventwright.internal.compiler.emit.ScalarChecks.failIf;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.ConstraintText;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.shape.Shape.Numeric;
import dev.eventwright.spi.PayloadValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Writes the Java statements that check one constraint.
 *
 * <p>A constraint on one type of value reads the variable {@code value}. The others read {@code
 * json}, a {@code JsonValue}. Use one instance for each generated method.
 */
final class ConstraintChecks implements Constraint.Visitor<CodeBlock> {
  private static final CodeBlock JSON = CodeBlock.of("json");

  private final SubschemaMethods rules;
  private final ValidatorConstants constants;
  private final String stem;
  private final NameScope locals = NameScope.ofMembers();
  private final ScalarChecks scalars;
  private final ContainerChecks containers;

  ConstraintChecks(
      SubschemaMethods rules, ValidatorConstants constants, String stem, Numeric.Kind numberKind) {
    this.rules = rules;
    this.constants = constants;
    this.stem = stem;
    this.scalars = new ScalarChecks(constants, stem, numberKind);
    this.containers = new ContainerChecks(rules, constants, stem, locals);
  }

  CodeBlock of(List<? extends Constraint> constraints) {
    CodeBlock.Builder code = CodeBlock.builder();
    constraints.forEach(constraint -> code.add(constraint.accept(this)));
    return code.build();
  }

  @Override
  public CodeBlock visitTypes(Constraint.Types types) {
    Set<JsonType> allowed = types.types();
    if (allowed.isEmpty()) {
      return fail("false", "is not allowed");
    }
    List<CodeBlock> tests = new ArrayList<>();
    for (JsonType type : allowed) {
      if (type == JsonType.INTEGER && !allowed.contains(JsonType.FRACTION)) {
        String number = locals.claim("whole");
        tests.add(
            CodeBlock.of(
                "json instanceof $1T $2L && $2L.isInteger()", JsonValue.JsonNumber.class, number));
      } else if (type != JsonType.INTEGER) {
        tests.add(CodeBlock.of("json instanceof $T", nodeOf(type)));
      }
    }
    return failIf(
        CodeBlock.of("!($L)", CodeBlock.join(tests, "$W|| ")),
        "type",
        "must be " + ConstraintText.of(types));
  }

  @Override
  public CodeBlock visitValues(Constraint.Values values) {
    return failIf(
        CodeBlock.of("!$L.contains(json)", constants.values(values.values(), stem)),
        "enum",
        values.values().isEmpty() ? "is not allowed" : "must be " + ConstraintText.of(values));
  }

  @Override
  public CodeBlock visitBound(Constraint.Bound bound) {
    return scalars.bound(bound);
  }

  @Override
  public CodeBlock visitMultipleOf(Constraint.MultipleOf multiple) {
    return scalars.multipleOf(multiple);
  }

  @Override
  public CodeBlock visitNumberFormat(Constraint.NumberFormat format) {
    return of(format.bounds());
  }

  @Override
  public CodeBlock visitSize(Constraint.Size size) {
    return scalars.size(size);
  }

  @Override
  public CodeBlock visitPattern(Constraint.Pattern pattern) {
    return scalars.pattern(pattern);
  }

  @Override
  public CodeBlock visitFormat(Constraint.Format format) {
    return scalars.format(format);
  }

  @Override
  public CodeBlock visitKnownValues(Constraint.KnownValues known) {
    return CodeBlock.of("");
  }

  @Override
  public CodeBlock visitItems(Constraint.Items items) {
    return containers.items(items);
  }

  @Override
  public CodeBlock visitContains(Constraint.Contains contains) {
    return containers.contains(contains);
  }

  @Override
  public CodeBlock visitUniqueItems(Constraint.UniqueItems unique) {
    return failIf(
        CodeBlock.of("!$T.areUnique(value)", PayloadValues.class),
        "uniqueItems",
        "must not repeat an item");
  }

  @Override
  public CodeBlock visitProperties(Constraint.Properties properties) {
    return containers.properties(properties);
  }

  @Override
  public CodeBlock visitRequired(Constraint.Required required) {
    return containers.required(required);
  }

  @Override
  public CodeBlock visitPropertyNames(Constraint.PropertyNames names) {
    return containers.propertyNames(names.schema());
  }

  @Override
  public CodeBlock visitDependent(Constraint.Dependent dependent) {
    return containers.dependent(dependent);
  }

  @Override
  public CodeBlock visitRef(Constraint.Ref ref) {
    return rules.checkOnce(ref.target(), "json");
  }

  @Override
  public CodeBlock visitAllOf(Constraint.AllOf all) {
    CodeBlock.Builder code = CodeBlock.builder();
    all.schemas().forEach(part -> code.add(rules.check(part, stem + "Part", "json")));
    return code.build();
  }

  @Override
  public CodeBlock visitChoice(Constraint.Choice choice) {
    String count = locals.claim("matched");
    CodeBlock.Builder code = CodeBlock.builder().addStatement("int $L = 0", count);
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
    return code.add(
            failIf(
                CodeBlock.of("$L != 1", count),
                choice.keyword(),
                "must match " + ConstraintText.of(choice)))
        .build();
  }

  @Override
  public CodeBlock visitNot(Constraint.Not not) {
    return failIf(
        rules.accepts(not.schema(), stem + "Not", JSON),
        "not",
        "must not match the schema under not");
  }

  @Override
  public CodeBlock visitConditional(Constraint.Conditional rule) {
    CodeBlock condition = rules.accepts(rule.condition(), stem + "If", JSON);
    CodeBlock then = rules.check(rule.then(), stem + "Then", "json");
    CodeBlock otherwise = rules.check(rule.otherwise(), stem + "Else", "json");
    CodeBlock.Builder code =
        CodeBlock.builder()
            .beginControlFlow(then.isEmpty() ? "if (!$L)" : "if ($L)", condition)
            .add(then);
    if (!then.isEmpty() && !otherwise.isEmpty()) {
      code.nextControlFlow("else");
    }
    return code.add(otherwise).endControlFlow().build();
  }

  static Class<?> nodeOf(JsonType type) {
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
