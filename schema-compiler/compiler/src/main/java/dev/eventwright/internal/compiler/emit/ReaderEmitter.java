package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.model.contract.ConstraintText;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.UnionShape;
import dev.eventwright.spi.JsonInput;
import dev.eventwright.spi.MemberNames;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Writes a codec's {@code read} methods, which bind and validate in one pass. */
final class ReaderEmitter {
  static final String EACH_MEMBER =
      "for ($1T name = in.nextName($2L); name != null;$Wname = in.nextName($2L))";

  private final TopLevelType unit;
  private final ValidatorEmitter validator;
  private final NameScope constantNames = NameScope.ofConstants();
  private final List<FieldSpec> constants = new ArrayList<>();

  ReaderEmitter(TopLevelType unit, ValidatorEmitter validator) {
    this.unit = unit;
    this.validator = validator;
  }

  /** Returns the constants that the methods written so far refer to. */
  List<FieldSpec> constants() {
    return constants;
  }

  /** Declares the constant that holds a record's property names, and returns its name. */
  String declareNames(GeneratedType type) {
    String name = constantNames.claim(Identifiers.constant(type.stem + " names"));
    CodeBlock names =
        type.components.stream()
            .map(component -> JavaEscapes.literal(component.property().name()))
            .collect(CodeBlock.joining(",$W"));
    constants.add(
        FieldSpec.builder(MemberNames.class, name, PRIVATE, STATIC, FINAL)
            .initializer("$T.of($L)", MemberNames.class, names)
            .build());
    return name;
  }

  MethodSpec ofType(GeneratedType type) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (!type.shape.residual().isEmpty()) {
      code.addStatement(validator.inspect(type.shape.residual(), type.stem, "in.peek()", "in"));
    }
    if (type.shape instanceof RecordShape record) {
      new RecordReaderEmitter(this, type, record, code).emit();
    } else if (type.shape instanceof EnumShape values) {
      readEnum(type, values, code);
    } else if (type.shape instanceof UnionShape union) {
      readUnion(type, union, code);
    }
    if (unit.isReadDirectly(type)) {
      return RecordEmitter.override("read", type.name)
          .addParameter(JsonInput.class, "in")
          .addCode(code.build())
          .build();
    }
    MethodSpec.Builder method = method(type.stem, type.name).addCode(code.build());
    return (type.parent == null ? method : method.addModifiers(PRIVATE)).build();
  }

  /** Returns the method that reads a field, if one expression is not enough. */
  Optional<MethodSpec> ofUse(FieldUse use) {
    Shape shape = use.shape();
    if (!hasMethod(use)) {
      return Optional.empty();
    }
    CodeBlock.Builder code = CodeBlock.builder();
    if (shape instanceof Shape.Never) {
      boolean nullable = use.slot().nullable();
      code.addStatement(
          "in.reject($S, $S)",
          nullable ? "type" : "false",
          nullable ? "must be null" : "is not allowed");
      code.addStatement("return null");
    } else if (shape instanceof Shape.Any && use.checksResidual()) {
      code.addStatement("$T value = in.readJson()", JsonValue.class)
          .addStatement(validator.inspect(shape.residual(), use.stem(), "value", "in"))
          .addStatement("return value");
    } else {
      if (use.checksResidual()) {
        code.addStatement(validator.inspect(shape.residual(), use.stem(), "in.peek()", "in"));
      }
      code.addStatement("return $L", use.inner() == null ? direct(use) : readContainer(use, code));
    }
    return Optional.of(
        method(use.stem(), use.type()).addModifiers(PRIVATE).addCode(code.build()).build());
  }

  /** Returns the expression that reads a field's value, null included. */
  CodeBlock read(FieldUse use) {
    CodeBlock value = readPresent(use);
    return use.slot().nullable() ? CodeBlock.of("in.isNull() ? null :$W$L", value) : value;
  }

  /** Returns the expression that reads a value other than null from the variable {@code in}. */
  CodeBlock readPresent(FieldUse use) {
    return hasMethod(use) ? CodeBlock.of("read$L(in)", use.stem()) : direct(use);
  }

  private static boolean hasMethod(FieldUse use) {
    return use.needsMethods() || use.shape() instanceof Shape.Never;
  }

  private CodeBlock direct(FieldUse use) {
    GeneratedType declared = use.declared();
    if (declared != null) {
      return CodeBlock.of("$L(in)", declared.method("read", unit));
    }
    return checked(use, "in.read" + JavaTypes.scalar(use.shape()).reader() + "()");
  }

  private CodeBlock checked(FieldUse use, String value) {
    return validator.checked(use.shape(), use.stem(), use.type(), value, "in");
  }

  private CodeBlock readContainer(FieldUse use, CodeBlock.Builder code) {
    TypeName type = JavaTypes.plain(use.type());
    if (use.shape() instanceof Shape.ListOf) {
      code.addStatement("$T values = new $T<>()", type, ArrayList.class)
          .beginControlFlow("if (in.beginArray())")
          .beginControlFlow("while (in.nextItem())")
          .addStatement("values.add($L)", read(use.items()));
    } else {
      code.addStatement("$T values = new $T<>()", type, LinkedHashMap.class)
          .beginControlFlow("if (in.beginObject())")
          .beginControlFlow(EACH_MEMBER, String.class, "")
          .addStatement("values.put(name, $L)", read(use.items()));
    }
    code.endControlFlow().endControlFlow();
    return checked(use, "values");
  }

  private void readEnum(GeneratedType type, EnumShape shape, CodeBlock.Builder code) {
    String wire = shape.isNumeric() ? "in.readInt()" : "in.readString()";
    if (shape.isExtensible()) {
      code.addStatement(
          "return new $T($L)",
          type.name,
          validator.checked(shape, type.stem, JavaTypes.STRING, wire, "in"));
      return;
    }
    code.addStatement("$1T value = $1T.fromValue($2L).orElse(null)", type.name, wire)
        .beginControlFlow("if (value == null)")
        .addStatement(failUnlisted(shape.values()))
        .endControlFlow()
        .addStatement("return value");
  }

  private void readUnion(GeneratedType type, UnionShape union, CodeBlock.Builder code) {
    List<Arm> objects = type.arms.stream().filter(arm -> !arm.variant().isChosenByType()).toList();
    for (Arm arm : type.arms) {
      JsonType kind = arm.variant().type();
      if (kind != null && arm.variant().isChosenByType()) {
        readArm(CodeBlock.of("in.$L()", testFor(kind)), arm, code);
      }
    }
    if (!objects.isEmpty()) {
      readObjects(type, union, objects, code);
    }
    Arm last = type.arms.get(type.arms.size() - 1);
    if (last.variant().type() == null) {
      returnArm(last, code);
      return;
    }
    Set<JsonType> types = EnumSet.noneOf(JsonType.class);
    type.arms.forEach(arm -> types.add(Objects.requireNonNull(arm.variant().type())));
    if (types.contains(JsonType.INTEGER)) {
      // A union has one variant for all numbers.
      types.add(JsonType.FRACTION);
    }
    code.addStatement("in.reject($S, $S)", "type", "must be " + ConstraintText.types(types))
        .addStatement("return null");
  }

  private static CodeBlock failUnlisted(List<? extends JsonValue> values) {
    return CodeBlock.of(
        "in.fail($S,$W$L)", "enum", JavaEscapes.literal("must be " + ConstraintText.oneOf(values)));
  }

  /** A known tag settles the matter. Without one, the object is held against each branch. */
  private void readObjects(
      GeneratedType type, UnionShape union, List<Arm> arms, CodeBlock.Builder code) {
    code.beginControlFlow("if (in.isObject())");
    String tag = union.tag();
    if (tag != null) {
      readTagged(tag, arms, code);
    }
    if (tag != null && union.objectRules().isEmpty()) {
      List<JsonValue.JsonString> known =
          arms.stream()
              .flatMap(arm -> arm.variant().tags().stream())
              .map(JsonValue.JsonString::new)
              .toList();
      code.addStatement("in.enter($L)", JavaEscapes.literal(tag))
          .addStatement(failUnlisted(known))
          .addStatement("in.leave()");
    } else {
      code.addStatement("$T json = in.peek()", JsonValue.class)
          .addStatement(validator.inspect(union.objectRules(), type.stem, "json", "in"));
      for (Arm arm : arms) {
        readArm(validator.matches(arm.variant().tests(), type.stem + "Branch", "json"), arm, code);
      }
    }
    code.addStatement("in.skip()").addStatement("return null").endControlFlow();
  }

  private void readTagged(String tag, List<Arm> arms, CodeBlock.Builder code) {
    code.addStatement("$T tag = in.peekTag($L)", String.class, JavaEscapes.literal(tag));
    for (Arm arm : arms) {
      if (!arm.variant().tags().isEmpty()) {
        readArm(
            arm.variant().tags().stream()
                .map(value -> CodeBlock.of("$L.equals(tag)", JavaEscapes.literal(value)))
                .collect(CodeBlock.joining("$W|| ")),
            arm,
            code);
      }
    }
  }

  private void readArm(CodeBlock test, Arm arm, CodeBlock.Builder code) {
    code.beginControlFlow("if ($L)", test);
    returnArm(arm, code);
    code.endControlFlow();
  }

  private void returnArm(Arm arm, CodeBlock.Builder code) {
    if (arm.wrapper() == null) {
      code.addStatement("return $L", readPresent(arm.use()));
    } else {
      code.addStatement("$T value = $L", JavaTypes.plain(arm.use().type()), readPresent(arm.use()))
          .addStatement("return in.failed() ? null : new $T(value)", arm.wrapper());
    }
  }

  /** Returns the expression for whether the next value fits a property that a branch declares. */
  CodeBlock fits(GeneratedType owner, GeneratedType.Component component) {
    return validator.meets(
        component.property().onlyIf(),
        owner.stem + "Fitting" + Identifiers.type(component.name()),
        "in.peek()");
  }

  private static String testFor(JsonType type) {
    return switch (type) {
      case NULL -> "isNull";
      case BOOLEAN -> "isBoolean";
      case INTEGER, FRACTION -> "isNumber";
      case STRING -> "isString";
      case ARRAY -> "isArray";
      case OBJECT -> "isObject";
    };
  }

  private static MethodSpec.Builder method(String stem, TypeName type) {
    return MethodSpec.methodBuilder("read" + stem)
        .addModifiers(STATIC)
        .addParameter(JsonInput.class, "in")
        .returns(JavaTypes.plain(type));
  }
}
