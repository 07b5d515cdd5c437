package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.UnionShape;
import dev.eventwright.spi.JsonOutput;
import java.util.List;
import java.util.Optional;

/** Writes a codec's {@code write} methods, which validate as they write. */
final class WriterEmitter {
  private final TopLevelType unit;
  private final ValidatorEmitter validator;

  WriterEmitter(TopLevelType unit, ValidatorEmitter validator) {
    this.unit = unit;
    this.validator = validator;
  }

  MethodSpec ofType(GeneratedType type) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (type.shape instanceof RecordShape) {
      writeRecord(type, code);
    } else if (type.shape instanceof EnumShape values) {
      CodeBlock wire =
          validator.checked(values, type.stem, JavaTypes.STRING, "value.value()", "out");
      code.addStatement("out.write$L($L)", values.isNumeric() ? "Long" : "String", wire);
    } else {
      writeUnion(type, code);
    }
    CodeBlock body = inspected(type.shape.residual(), type.stem, code.build());
    if (unit.isReadDirectly(type)) {
      return RecordEmitter.override("write", TypeName.VOID)
          .addParameter(type.name, "value")
          .addParameter(JsonOutput.class, "out")
          .addCode(body)
          .build();
    }
    MethodSpec.Builder method = method(type.stem, type.name).addCode(body);
    return (type.parent == null ? method : method.addModifiers(PRIVATE)).build();
  }

  /** Returns the method that writes a field, if one statement is not enough. */
  Optional<MethodSpec> ofUse(FieldUse use) {
    if (!use.needsMethods()) {
      return Optional.empty();
    }
    CodeBlock.Builder code = CodeBlock.builder();
    if (use.inner() == null) {
      code.addStatement(direct(use, "value"));
    } else {
      writeContainer(use, code);
    }
    MethodSpec.Builder method = method(use.stem(), use.type()).addModifiers(PRIVATE);
    CodeBlock body =
        use.checksResidual()
            ? inspected(use.shape().residual(), use.stem(), code.build())
            : code.build();
    return Optional.of(method.addCode(body).build());
  }

  private CodeBlock inspected(List<Constraint> rules, String stem, CodeBlock body) {
    if (rules.isEmpty()) {
      return body;
    }
    return CodeBlock.builder()
        .addStatement("int start = out.mark()")
        .add(body)
        .addStatement(validator.inspect(rules, stem, "out.since(start)", "out"))
        .build();
  }

  private void write(FieldUse use, String value, CodeBlock.Builder code) {
    if (use.slot().nullable() && !(use.shape() instanceof Shape.Never)) {
      code.beginControlFlow("if ($L == null)", value)
          .addStatement("out.writeNull()")
          .nextControlFlow("else")
          .addStatement(writePresent(use, value))
          .endControlFlow();
    } else {
      code.addStatement(writePresent(use, value));
    }
  }

  private CodeBlock writePresent(FieldUse use, String value) {
    return use.needsMethods()
        ? CodeBlock.of("write$L($L, out)", use.stem(), value)
        : direct(use, value);
  }

  private CodeBlock direct(FieldUse use, String value) {
    GeneratedType declared = use.declared();
    if (declared != null) {
      return CodeBlock.of("$L($L, out)", declared.method("write", unit), value);
    }
    if (use.shape() instanceof Shape.Never) {
      return CodeBlock.of("out.writeNull()");
    }
    return CodeBlock.of(
        "out.write" + JavaTypes.scalar(use.shape()).writer() + "($L)", checked(use, value));
  }

  private CodeBlock checked(FieldUse use, String value) {
    return validator.checked(use.shape(), use.stem(), use.type(), value, "out");
  }

  private void writeContainer(FieldUse use, CodeBlock.Builder code) {
    if (!use.shape().rules().isEmpty()) {
      code.addStatement(checked(use, "value"));
    }
    if (use.shape() instanceof Shape.ListOf) {
      code.addStatement("out.beginArray()")
          .beginControlFlow("for ($T item : value)", JavaTypes.plain(use.items().slotType()))
          .addStatement("out.nextItem()");
      write(use.items(), "item", code);
      code.endControlFlow().addStatement("out.endArray()");
    } else {
      code.addStatement("out.beginObject()");
      writeEntries(use.items(), "value", List.of(), code);
      code.addStatement("out.endObject()");
    }
  }

  private void writeEntries(
      FieldUse values, String map, List<Component> declared, CodeBlock.Builder code) {
    code.beginControlFlow(
            "for ($T entry : $L.entrySet())",
            JavaTypes.plain(JavaTypes.entryOf(values.type())),
            map)
        .addStatement("out.name(entry.getKey())");
    if (!declared.isEmpty()) {
      CodeBlock names =
          declared.stream()
              .map(c -> JavaEscapes.literal(c.property().name()))
              .collect(CodeBlock.joining(",$W"));
      code.beginControlFlow("switch (entry.getKey())")
          .addStatement(
              "case $L ->$Wout.fail($S, $S)",
              names,
              "additionalProperties",
              "must be set as a property")
          .add("default -> {}\n")
          .endControlFlow();
    }
    write(values, "entry.getValue()", code);
    code.endControlFlow();
  }

  private void writeRecord(GeneratedType type, CodeBlock.Builder code) {
    code.addStatement("out.beginObject()");
    for (Component component : type.components) {
      Property property = component.property();
      String value = "value." + component.name() + "()";
      CodeBlock name = CodeBlock.of("out.name($L)", JavaEscapes.literal(property.name()));
      if (property.alwaysWritten()) {
        write(component.use(), value, code.addStatement(name));
      } else if (property.keepsNull()) {
        code.beginControlFlow("if ($L.isPresent())", value).addStatement(name);
        write(component.use(), value + ".value()", code);
        code.endControlFlow();
      } else if (!(component.use().shape() instanceof Shape.Never)) {
        code.beginControlFlow("if ($L != null)", value)
            .addStatement(name)
            .addStatement(writePresent(component.use(), value))
            .endControlFlow();
      }
    }
    if (type.extras != null) {
      writeEntries(type.extras, "value." + GeneratedType.EXTRAS + "()", type.components, code);
    }
    code.addStatement("out.endObject()");
  }

  private void writeUnion(GeneratedType type, CodeBlock.Builder code) {
    for (Arm arm : type.arms) {
      CodeBlock write =
          CodeBlock.builder().addStatement(writePresent(arm.use(), arm.unwrap("variant"))).build();
      // What one variant writes may match another branch too, which oneOf forbids.
      List<Constraint> rules =
          arm.variant().tests().isEmpty() ? List.of() : ((UnionShape) type.shape).objectRules();
      code.beginControlFlow("if (value instanceof $T variant)", arm.type())
          .add(inspected(rules, type.stem, write))
          .endControlFlow();
    }
  }

  private static MethodSpec.Builder method(String stem, TypeName type) {
    return MethodSpec.methodBuilder("write" + stem)
        .addModifiers(STATIC)
        .addParameter(JavaTypes.plain(type), "value")
        .addParameter(JsonOutput.class, "out");
  }
}
