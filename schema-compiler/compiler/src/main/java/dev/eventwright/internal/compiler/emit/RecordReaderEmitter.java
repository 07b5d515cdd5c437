package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.eventwright.Patch;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the body of a record's {@code read} method: a local variable for each property, and a
 * switch on the member's name.
 */
final class RecordReaderEmitter {
  /** A component's variable, and the flag for whether it was present where null cannot tell. */
  private record Local(Component component, String name, @Nullable String flag) {}

  private final ReaderEmitter reader;
  private final GeneratedType type;
  private final RecordShape shape;
  private final CodeBlock.Builder code;
  private final String expectedNames;
  private final List<Local> locals = new ArrayList<>();

  RecordReaderEmitter(
      ReaderEmitter reader, GeneratedType type, RecordShape shape, CodeBlock.Builder code) {
    this.reader = reader;
    this.type = type;
    this.shape = shape;
    this.code = code;
    NameScope names = NameScope.ofMembers();
    expectedNames = type.components.size() > 1 ? reader.declareNames(type) : "";
    Stream.of("in", "name", "builder", "yield", GeneratedType.EXTRAS, expectedNames)
        .forEach(names::reserve);
    for (Component component : type.components) {
      String name =
          names.claim(
              names.isFree(component.name()) ? component.name() : component.name() + "Value");
      String flag =
          needsFlag(component)
              ? names.claim("has" + Identifiers.capitalized(component.name()))
              : null;
      locals.add(new Local(component, name, flag));
    }
  }

  void emit() {
    code.beginControlFlow("if (!in.beginObject())").addStatement("return null").endControlFlow();
    locals.forEach(this::declare);
    FieldUse extras = type.extras;
    CodeBlock other = CodeBlock.of("in.skip()");
    if (extras != null) {
      TypeName map = JavaTypes.plain(JavaTypes.mapOf(extras.type()));
      code.addStatement("$T $L = new $T<>()", map, GeneratedType.EXTRAS, LinkedHashMap.class);
      other = CodeBlock.of("$L.put(name, $L)", GeneratedType.EXTRAS, reader.read(extras));
    } else if (shape.isClosed()) {
      other = CodeBlock.of("in.reject($S, $S)", "additionalProperties", "is not allowed");
    }
    code.beginControlFlow(ReaderEmitter.EACH_MEMBER, String.class, expectedNames);
    if (locals.isEmpty()) {
      code.addStatement(other);
    } else {
      code.beginControlFlow("switch (name)");
      locals.forEach(this::readMember);
      code.addStatement("default -> $L", other).endControlFlow();
    }
    code.endControlFlow();
    locals.forEach(this::handleAbsence);
    code.beginControlFlow("if (in.failed())").addStatement("return null").endControlFlow();
    construct();
  }

  private void declare(Local local) {
    Component component = local.component;
    TypeName javaType = JavaTypes.plain(component.type());
    CodeBlock empty =
        CodeBlock.of(
            javaType.equals(TypeName.BOOLEAN) ? "false" : javaType.isPrimitive() ? "0" : "null");
    if (component.property().keepsNull()) {
      empty = CodeBlock.of("$T.absent()", Patch.class);
    } else if (!component.property().required()) {
      empty = DefaultValues.literal(component).orElse(empty);
    }
    code.addStatement("$T $L = $L", javaType, local.name, empty);
    if (local.flag != null) {
      code.addStatement("boolean $L = false", local.flag);
    }
  }

  private void readMember(Local local) {
    Property property = local.component.property();
    CodeBlock value = reader.read(local.component.use());
    if (property.keepsNull()) {
      value = CodeBlock.of("$T.of($L)", Patch.class, value);
    }
    CodeBlock name = JavaEscapes.literal(property.name());
    if (!property.onlyIf().isEmpty()) {
      code.beginControlFlow("case $L ->", name)
          .beginControlFlow("if ($L)", reader.fits(type, local.component))
          .addStatement("$L = $L", local.name, value)
          .nextControlFlow("else")
          .addStatement("in.skip()")
          .endControlFlow()
          .endControlFlow();
    } else if (local.flag == null) {
      code.addStatement("case $L -> $L = $L", name, local.name, value);
    } else {
      code.beginControlFlow("case $L ->", name)
          .addStatement("$L = $L", local.name, value)
          .addStatement("$L = true", local.flag)
          .endControlFlow();
    }
  }

  private void handleAbsence(Local local) {
    Component component = local.component;
    if (!mindsAbsence(component)) {
      return;
    }
    code.beginControlFlow(
        "if ($L)", local.flag != null ? "!" + local.flag : local.name + " == null");
    if (component.property().required()) {
      code.addStatement("in.missing($L)", JavaEscapes.literal(component.property().name()));
    } else {
      code.addStatement("$L = $L()", local.name, DefaultValues.methodName(component));
    }
    code.endControlFlow();
  }

  private void construct() {
    List<CodeBlock> arguments = new ArrayList<>();
    locals.forEach(local -> arguments.add(CodeBlock.of("$L", local.name)));
    if (type.extras != null) {
      arguments.add(CodeBlock.of(GeneratedType.EXTRAS));
    }
    if (!type.isWide()) {
      code.addStatement("return new $T($L)", type.name, CodeBlock.join(arguments, ",$W"));
      return;
    }
    code.addStatement("$T builder = $T.builder()", type.builder(), type.name);
    List<RecordField> accessors = RecordField.of(type);
    for (int i = 0; i < accessors.size(); i++) {
      code.addStatement("builder.$L($L)", accessors.get(i).name(), arguments.get(i));
    }
    code.addStatement("return builder.build()");
  }

  private static boolean mindsAbsence(Component component) {
    return component.property().required() || DefaultValues.needsMethod(component);
  }

  private static boolean needsFlag(Component component) {
    FieldUse use = component.use();
    boolean canReadNull =
        use.slot().nullable() || use.declared() != null || use.shape() instanceof Shape.Never;
    return mindsAbsence(component) && (canReadNull || use.type().isPrimitive());
  }
}
