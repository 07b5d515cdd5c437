package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Writes an object's type: a record, or a final class when a record cannot hold it. */
final class RecordEmitter {
  private RecordEmitter() {}

  static TypeSpec.Builder emit(GeneratedType declaration) {
    List<RecordField> accessors = RecordField.of(declaration);
    TypeSpec.Builder type =
        declaration.isWide()
            ? wideClass(declaration, accessors)
            : record(
                declaration.name,
                accessors,
                declaration.nested.stream()
                    .map(inner -> inner.name.simpleName())
                    .collect(Collectors.toSet()));
    new BuilderEmitter(declaration, accessors).addTo(type);
    return type;
  }

  /** Returns a record that checks, copies and masks its values, and has no builder. */
  static TypeSpec.Builder record(
      ClassName name, List<RecordField> accessors, Set<String> nestedNames) {
    MethodSpec.Builder header = MethodSpec.constructorBuilder();
    CodeBlock.Builder guards = CodeBlock.builder();
    for (RecordField accessor : accessors) {
      header.addParameter(
          ParameterSpec.builder(
                  JavaTypes.inHeaderOf(name, nestedNames, accessor.type()), accessor.name())
              .addJavadoc(accessor.javadoc())
              .build());
      CodeBlock guarded = accessor.guarded(CodeBlock.of("$L", accessor.name()));
      if (accessor.guard() == RecordField.Guard.NOT_NULL) {
        guards.addStatement(guarded);
      } else if (accessor.guard() != null) {
        guards.addStatement("$L = $L", accessor.name(), guarded);
      }
    }
    TypeSpec.Builder type = TypeSpec.recordBuilder(name).recordConstructor(header.build());
    if (!guards.isEmpty()) {
      type.addMethod(
          MethodSpec.compactConstructorBuilder()
              .addModifiers(PUBLIC)
              .addCode(guards.build())
              .build());
    }
    accessors.stream().filter(RecordField::deprecated).forEach(a -> type.addMethod(getter(a)));
    if (accessors.stream().anyMatch(RecordField::masked)) {
      type.addMethod(toStringMethod(name, accessors));
    }
    return type;
  }

  private static TypeSpec.Builder wideClass(
      GeneratedType declaration, List<RecordField> accessors) {
    ClassName name = declaration.name;
    TypeSpec.Builder type = TypeSpec.classBuilder(name).addModifiers(FINAL);
    if (declaration.parent != null) {
      type.addModifiers(STATIC);
    }
    BuilderEmitter builder = new BuilderEmitter(declaration, accessors);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(PRIVATE)
            .addParameter(declaration.builder(), "builder");
    for (RecordField accessor : accessors) {
      type.addField(accessor.type(), accessor.name(), PRIVATE, FINAL).addMethod(getter(accessor));
      constructor.addStatement(
          "this.$L = $L", accessor.name(), accessor.guarded(builder.valueOf("builder", accessor)));
    }
    CodeBlock values =
        accessors.stream()
            .map(a -> CodeBlock.of("of.$L", a.name()))
            .collect(CodeBlock.joining(",$W"));
    TypeName anything = JavaTypes.nullable(ClassName.OBJECT);
    return type.addMethod(constructor.build())
        .addMethod(
            override("equals", TypeName.BOOLEAN)
                .addParameter(anything, "other")
                .addStatement(
                    "return other instanceof $T that && valuesOf(this).equals(valuesOf(that))",
                    name)
                .build())
        .addMethod(
            override("hashCode", TypeName.INT)
                .addStatement("return valuesOf(this).hashCode()")
                .build())
        .addMethod(toStringMethod(name, accessors))
        .addMethod(
            MethodSpec.methodBuilder("valuesOf")
                .addModifiers(PRIVATE, STATIC)
                .addParameter(name, "of")
                .returns(JavaTypes.listOf(anything))
                .addStatement("return $T.<$T>asList($L)", Arrays.class, anything, values)
                .build());
  }

  private static MethodSpec getter(RecordField accessor) {
    MethodSpec.Builder getter =
        MethodSpec.methodBuilder(accessor.name())
            .addJavadoc(accessor.javadoc())
            .addModifiers(PUBLIC)
            .returns(accessor.type())
            .addStatement("return this.$L", accessor.name());
    return (accessor.deprecated() ? getter.addAnnotation(Deprecated.class) : getter).build();
  }

  private static MethodSpec toStringMethod(ClassName name, List<RecordField> accessors) {
    MethodSpec.Builder method =
        override("toString", JavaTypes.STRING)
            .addStatement(
                "$1T text = new $1T($2S, $3S, $4S)",
                StringJoiner.class,
                ", ",
                name.simpleName() + "[",
                "]");
    for (RecordField accessor : accessors) {
      if (accessor.masked()) {
        method.addStatement("text.add($S)", accessor.name() + "=***");
      } else {
        method.addStatement("text.add($S + this.$L)", accessor.name() + "=", accessor.name());
      }
    }
    return method.addStatement("return text.toString()").build();
  }

  static MethodSpec.Builder override(String name, TypeName returns) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(PUBLIC)
        .returns(returns);
  }
}
