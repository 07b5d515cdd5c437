package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.Violation;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.Validation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes the validator class of a top-level type. It gains a method each time the codec's reader or
 * writer needs a check.
 */
final class ValidatorEmitter {
  private static final ParameterSpec VALIDATION =
      ParameterSpec.builder(Validation.class, "validation").build();

  private final TopLevelType unit;
  private final ValidatorConstants constants = new ValidatorConstants();
  private final Map<String, MethodSpec> checks = new LinkedHashMap<>();
  private final SubschemaMethods subschemas;

  ValidatorEmitter(TopLevelType unit) {
    this.unit = unit;
    this.subschemas = new SubschemaMethods(unit.validator(), constants);
  }

  /** Returns an expression that runs the shape's rules on a value, and gives the value. */
  CodeBlock checked(Shape shape, String stem, TypeName type, String value, String validation) {
    if (shape.rules().isEmpty()) {
      return CodeBlock.of("$L", value);
    }
    MethodSpec check = checks.computeIfAbsent(stem, unused -> check(shape, stem, type));
    // JavaPoet's time goes by the number of pieces, so text that names no type is one piece.
    String call = "." + check.name() + "(" + value + ", " + validation + ")";
    return CodeBlock.of("$T$L", unit.validator(), call);
  }

  /** Returns a statement that checks a tree, such as against a shape's residual. */
  CodeBlock inspect(List<Constraint> rules, String stem, String tree, String validation) {
    return CodeBlock.of(
        "$T.$L($L, $L)", unit.validator(), subschemas.entry(stem, rules), tree, validation);
  }

  /** Returns a reader's expression for whether a tree meets the rules. It reports nothing. */
  CodeBlock meets(List<Constraint> rules, String stem, String tree) {
    return CodeBlock.of(
        "in.accepts($L, $T::$L)", tree, unit.validator(), subschemas.test(stem, rules));
  }

  /** Does the same for every one of the schemas. */
  CodeBlock matches(List<Schema> schemas, String stem, String tree) {
    return schemas.stream()
        .map(
            schema ->
                CodeBlock.of(
                    "in.accepts($L, $T::$L)",
                    tree,
                    unit.validator(),
                    subschemas.test(stem, schema)))
        .collect(CodeBlock.joining("$W&& "));
  }

  /** Returns whether the codec has asked for no rule. */
  boolean isEmpty() {
    return checks.isEmpty() && subschemas.isEmpty();
  }

  TypeSpec.Builder emit() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(unit.validator())
            .addModifiers(FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    if (unit.contract != null) {
      type.addModifiers(PUBLIC)
          .addJavadoc("Checks {@link $T} events against their contract.\n", unit.name)
          .addMethod(entryPoint("validate", unit.name, "event", "an event"))
          .addMethod(
              entryPoint("validateJson", TypeName.get(byte[].class), "json", "a payload in UTF-8"));
    }
    return type.addMethods(checks.values())
        .addMethods(subschemas.emit())
        .addFields(constants.fields());
  }

  private MethodSpec entryPoint(String name, TypeName type, String parameter, String subject) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("Returns the violations of $L: none when it is valid.\n", subject)
        .addModifiers(PUBLIC, STATIC)
        .addParameter(type, parameter)
        .returns(ParameterizedTypeName.get(List.class, Violation.class))
        .addStatement(
            "return $T.of($T.CONTRACT).$L($L)", ContractCodec.class, unit.name, name, parameter)
        .build();
  }

  private MethodSpec check(Shape shape, String stem, TypeName type) {
    Shape.Numeric.Kind kind =
        shape instanceof Shape.Numeric number ? number.kind() : Shape.Numeric.Kind.DECIMAL;
    return MethodSpec.methodBuilder("check" + stem)
        .addModifiers(STATIC)
        .addParameter(type, "value")
        .addParameter(VALIDATION)
        .returns(type)
        .addCode(new ConstraintChecks(subschemas, constants, stem, kind).of(shape.rules()))
        .addStatement("return value")
        .build();
  }
}
