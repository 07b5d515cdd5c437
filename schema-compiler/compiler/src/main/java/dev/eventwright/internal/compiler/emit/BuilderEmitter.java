package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.eventwright.spi.Generated;
import dev.eventwright.spi.PayloadValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a record's builder. */
final class BuilderEmitter {
  private final GeneratedType record;
  private final ClassName builder;
  private final List<RecordField> accessors;
  private final Map<String, CodeBlock> startingValues = new HashMap<>();

  BuilderEmitter(GeneratedType record, List<RecordField> accessors) {
    this.record = record;
    this.builder = record.builder();
    this.accessors = accessors;
    for (GeneratedType.Component component : record.components) {
      DefaultValues.inBuilder(record, component)
          .ifPresent(value -> startingValues.put(component.name(), value));
    }
    startingValues.put(GeneratedType.EXTRAS, CodeBlock.of("$T.of()", Map.class));
  }

  void addTo(TypeSpec.Builder type) {
    MethodSpec.Builder toBuilder =
        MethodSpec.methodBuilder("toBuilder")
            .addModifiers(PUBLIC)
            .returns(builder)
            .addStatement("$1T builder = new $1T()", builder);
    accessors.forEach(
        accessor ->
            toBuilder.addStatement(
                "$L", "builder." + accessor.name() + " = this." + accessor.name()));
    type.addMethod(
            MethodSpec.methodBuilder("builder")
                .addJavadoc("Returns a builder that starts from the contract's defaults.\n")
                .addModifiers(PUBLIC, STATIC)
                .returns(builder)
                .addStatement("return new $T()", builder)
                .build())
        .addMethod(toBuilder.addStatement("return builder").build())
        .addType(builderClass());
  }

  /** Returns the value in a builder's field, checked to be set where it must be. */
  CodeBlock valueOf(String owner, RecordField accessor) {
    String field = owner + "." + accessor.name();
    return mustBeSet(accessor)
        ? CodeBlock.of("$T.required($L, $S)", PayloadValues.class, field, accessor.name())
        : CodeBlock.of("$L", field);
  }

  private TypeSpec builderClass() {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(builder)
            .addAnnotation(Generated.class)
            .addModifiers(PUBLIC, STATIC, FINAL)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    for (RecordField accessor : accessors) {
      type.addField(field(accessor));
      if (isSettable(accessor) || record.isWide()) {
        type.addMethod(setter(accessor));
      }
    }
    CodeBlock arguments =
        record.isWide()
            ? CodeBlock.of("this")
            : accessors.stream()
                .map(a -> CodeBlock.of("\n$L", valueOf("this", a)))
                .collect(CodeBlock.joining(","));
    MethodSpec.Builder build =
        MethodSpec.methodBuilder("build")
            .addJavadoc(
                "Returns the value. The contract's other rules are checked when it is written.\n")
            .addModifiers(PUBLIC)
            .returns(record.name)
            .addStatement("return new $T($L)", record.name, arguments);
    if (accessors.stream().anyMatch(this::mustBeSet)) {
      build.addJavadoc(
          "\n@throws $T if a required property is not set\n", IllegalStateException.class);
    }
    return type.addMethod(build.build()).build();
  }

  private FieldSpec field(RecordField accessor) {
    CodeBlock start = startingValues.get(accessor.name());
    return start == null
        ? FieldSpec.builder(JavaTypes.nullable(accessor.type()), accessor.name(), PRIVATE).build()
        : FieldSpec.builder(accessor.type(), accessor.name(), PRIVATE).initializer(start).build();
  }

  private MethodSpec setter(RecordField accessor) {
    MethodSpec.Builder setter =
        MethodSpec.methodBuilder(accessor.name())
            .addJavadoc(accessor.javadoc())
            .addParameter(accessor.type(), accessor.name())
            .returns(builder)
            .addStatement("$L", "this." + accessor.name() + " = " + accessor.name())
            .addStatement("return this");
    // The codec, which is in the same package, builds a wide class through its setters.
    if (isSettable(accessor)) {
      setter.addModifiers(PUBLIC);
    }
    return (accessor.deprecated() ? setter.addAnnotation(Deprecated.class) : setter).build();
  }

  private boolean isSettable(RecordField accessor) {
    return !(accessor.name().equals(GeneratedType.EXTRAS) && RecordField.isReadOnly(record));
  }

  private boolean mustBeSet(RecordField accessor) {
    return !accessor.type().isAnnotated() && !startingValues.containsKey(accessor.name());
  }
}
