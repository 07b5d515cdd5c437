package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.compiler.emit.Declaration.Arm;
import dev.eventwright.internal.compiler.emit.Declaration.Component;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.spi.JsonOutput;
import java.util.List;
import java.util.Optional;

/** Writes a codec's {@code write} methods, which validate as they write. */
final class WriterEmitter {
  private static final CodeBlock VALUE = CodeBlock.of("value");

  private final SourceUnit unit;
  private final ValidatorEmitter validator;

  WriterEmitter(SourceUnit unit, ValidatorEmitter validator) {
    this.unit = unit;
    this.validator = validator;
  }

  MethodSpec ofType(Declaration type) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (type.shape instanceof RecordShape) {
      writeRecord(type, code);
    } else if (type.shape instanceof EnumShape values) {
      CodeBlock wire =
          validator.checked(
              values, type.stem, JavaTypes.STRING, CodeBlock.of("value.value()"), "out");
      code.addStatement("out.write$L($L)", values.isNumeric() ? "Long" : "String", wire);
    } else {
      writeUnion(type, code);
    }
    CodeBlock body = inspected(type.shape, type.stem, code.build());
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

  /** Returns the method for a site that takes more than one statement. */
  Optional<MethodSpec> ofSite(Site site) {
    if (!site.needsMethods()) {
      return Optional.empty();
    }
    CodeBlock.Builder code = CodeBlock.builder();
    if (site.inner() == null) {
      code.addStatement(direct(site, VALUE));
    } else {
      writeContainer(site, code);
    }
    MethodSpec.Builder method = method(site.stem(), site.type()).addModifiers(PRIVATE);
    CodeBlock body =
        site.looksTwice() ? inspected(site.shape(), site.stem(), code.build()) : code.build();
    return Optional.of(method.addCode(body).build());
  }

  private CodeBlock inspected(Shape shape, String stem, CodeBlock body) {
    if (shape.residual().isEmpty()) {
      return body;
    }
    return CodeBlock.builder()
        .addStatement("int start = out.mark()")
        .add(body)
        .addStatement(validator.inspect(shape, stem, "out.since(start)", "out"))
        .build();
  }

  private void write(Site site, CodeBlock value, CodeBlock.Builder code) {
    if (site.slot().nullable() && !(site.shape() instanceof Shape.Never)) {
      code.beginControlFlow("if ($L == null)", value)
          .addStatement("out.writeNull()")
          .nextControlFlow("else")
          .addStatement(writePresent(site, value))
          .endControlFlow();
    } else {
      code.addStatement(writePresent(site, value));
    }
  }

  private CodeBlock writePresent(Site site, CodeBlock value) {
    return site.needsMethods()
        ? CodeBlock.of("write$L($L, out)", site.stem(), value)
        : direct(site, value);
  }

  private CodeBlock direct(Site site, CodeBlock value) {
    Declaration declared = site.declared();
    if (declared != null) {
      return CodeBlock.of("$L($L, out)", declared.method("write", unit), value);
    }
    if (site.shape() instanceof Shape.Never) {
      return CodeBlock.of("out.writeNull()");
    }
    return CodeBlock.of(
        "out.write$L($L)", JavaTypes.scalar(site.shape()).writer(), checked(site, value));
  }

  private CodeBlock checked(Site site, CodeBlock value) {
    return validator.checked(site.shape(), site.stem(), site.type(), value, "out");
  }

  private void writeContainer(Site site, CodeBlock.Builder code) {
    if (!site.shape().rules().isEmpty()) {
      code.addStatement(checked(site, VALUE));
    }
    if (site.shape() instanceof Shape.ListOf) {
      code.addStatement("out.beginArray()")
          .beginControlFlow("for ($T item : value)", JavaTypes.plain(site.items().slotType()))
          .addStatement("out.nextItem()");
      write(site.items(), CodeBlock.of("item"), code);
      code.endControlFlow().addStatement("out.endArray()");
    } else {
      code.addStatement("out.beginObject()");
      writeEntries(site.items(), "value", List.of(), code);
      code.addStatement("out.endObject()");
    }
  }

  private void writeEntries(
      Site values, String map, List<Component> declared, CodeBlock.Builder code) {
    code.beginControlFlow(
            "for ($T entry : $L.entrySet())",
            JavaTypes.plain(JavaTypes.entryOf(values.type())),
            map)
        .addStatement("out.name(entry.getKey())");
    if (!declared.isEmpty()) {
      CodeBlock names =
          declared.stream()
              .map(c -> SourceText.literal(c.property().name()))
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
    write(values, CodeBlock.of("entry.getValue()"), code);
    code.endControlFlow();
  }

  private void writeRecord(Declaration type, CodeBlock.Builder code) {
    code.addStatement("out.beginObject()");
    for (Component component : type.components) {
      Property property = component.property();
      CodeBlock value = CodeBlock.of("value.$L()", component.name());
      CodeBlock name = CodeBlock.of("out.name($L)", SourceText.literal(property.name()));
      if (property.alwaysWritten()) {
        write(component.site(), value, code.addStatement(name));
      } else if (property.keepsNull()) {
        code.beginControlFlow("if ($L.isPresent())", value).addStatement(name);
        write(component.site(), CodeBlock.of("$L.value()", value), code);
        code.endControlFlow();
      } else if (!(component.site().shape() instanceof Shape.Never)) {
        code.beginControlFlow("if ($L != null)", value)
            .addStatement(name)
            .addStatement(writePresent(component.site(), value))
            .endControlFlow();
      }
    }
    if (type.extras != null) {
      writeEntries(type.extras, "value." + Declaration.EXTRAS + "()", type.components, code);
    }
    code.addStatement("out.endObject()");
  }

  private void writeUnion(Declaration type, CodeBlock.Builder code) {
    for (Arm arm : type.arms) {
      code.beginControlFlow("if (value instanceof $T variant)", arm.type())
          .addStatement(writePresent(arm.site(), arm.unwrap("variant")))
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
