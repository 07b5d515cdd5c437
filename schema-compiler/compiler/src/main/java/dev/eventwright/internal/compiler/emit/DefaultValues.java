package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.JsonValue;
import dev.eventwright.Patch;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.Shape;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a property's default. A simple one is a Java literal. Any other is read from its JSON by a
 * method of the codec, so it is exactly the value that a payload would give.
 */
final class DefaultValues {
  private DefaultValues() {}

  /** Returns what a new builder starts with. A required constant needs no setting either. */
  static Optional<CodeBlock> inBuilder(GeneratedType record, Component component) {
    Property property = component.property();
    FieldUse use = component.use();
    if (property.keepsNull()) {
      return Optional.of(CodeBlock.of("$T.absent()", Patch.class));
    }
    if (property.defaultValue() != null) {
      CodeBlock call = CodeBlock.of("$T.$L()", record.unit.codec(), methodName(component));
      return Optional.of(literal(component).orElse(call));
    }
    if (!property.mayBeNull()
        && use.shape() instanceof EnumShape values
        && !values.isExtensible()
        && values.values().size() == 1) {
      return literal(use, values.values().get(0));
    }
    return Optional.empty();
  }

  static boolean needsMethod(Component component) {
    return component.property().defaultValue() != null && literal(component).isEmpty();
  }

  static String methodName(Component component) {
    return "default" + component.defaultStem();
  }

  /** Returns the default as a literal, when there is one and it is simple. */
  static Optional<CodeBlock> literal(Component component) {
    return Optional.ofNullable(component.property().defaultValue())
        .flatMap(value -> literal(component.use(), value));
  }

  private static Optional<CodeBlock> literal(FieldUse use, JsonValue value) {
    Shape shape = use.shape();
    GeneratedType declared = use.declared();
    CodeBlock literal = null;
    if (declared != null && shape instanceof EnumShape values && values.values().contains(value)) {
      literal =
          CodeBlock.of(
              "$T.$L", declared.name, declared.constants.get(values.values().indexOf(value)));
    } else if (shape instanceof Shape.Bool) {
      literal = CodeBlock.of("$L", value);
    } else if (shape instanceof Shape.Numeric kind
        && value instanceof JsonValue.JsonNumber number) {
      literal = NumberLiterals.of(kind.kind(), number.value());
    } else if (use.type().equals(JavaTypes.STRING) && value instanceof JsonValue.JsonString text) {
      literal = JavaEscapes.literal(text.value());
    } else if (shape instanceof Shape.ListOf && value.equals(new JsonValue.JsonArray(List.of()))) {
      literal = CodeBlock.of("$T.of()", List.class);
    } else if (shape instanceof Shape.MapOf && value.equals(new JsonValue.JsonObject(Map.of()))) {
      literal = CodeBlock.of("$T.of()", Map.class);
    }
    return Optional.ofNullable(literal);
  }
}
