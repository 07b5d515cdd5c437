package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import java.math.BigDecimal;
import java.util.List;

/** Writes the body of a method that checks the variable {@code json} against one subschema. */
final class SubschemaMethodBody {
  /** How generated code unwraps one kind of {@code JsonValue} into the variable {@code value}. */
  private record Binding(JsonType type, String variable, TypeName content, String accessor) {}

  private static final List<Binding> BINDINGS =
      List.of(
          new Binding(JsonType.INTEGER, "number", TypeName.get(BigDecimal.class), "value"),
          new Binding(JsonType.STRING, "string", JavaTypes.STRING, "value"),
          new Binding(JsonType.ARRAY, "array", JavaTypes.listOf(JavaTypes.JSON_VALUE), "items"),
          new Binding(JsonType.OBJECT, "object", JavaTypes.mapOf(JavaTypes.JSON_VALUE), "members"));

  private SubschemaMethodBody() {}

  static CodeBlock of(List<Constraint> constraints, ConstraintChecks checks) {
    CodeBlock.Builder code =
        checks
            .of(constraints.stream().filter(SubschemaMethodBody::concernsAll).toList())
            .toBuilder();
    for (Binding binding : BINDINGS) {
      CodeBlock own =
          checks.of(
              constraints.stream()
                  .filter(c -> !concernsAll(c) && c.concerns(binding.type))
                  .toList());
      if (!own.isEmpty()) {
        code.beginControlFlow(
                "if (json instanceof $T $L)",
                ConstraintChecks.nodeOf(binding.type),
                binding.variable)
            .addStatement("$T value = $L.$L()", binding.content, binding.variable, binding.accessor)
            .add(own)
            .endControlFlow();
      }
    }
    return code.build();
  }

  private static boolean concernsAll(Constraint constraint) {
    return constraint.concerns(JsonType.NULL);
  }
}
