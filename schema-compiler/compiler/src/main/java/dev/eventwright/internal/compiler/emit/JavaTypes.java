package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.eventwright.Bytes;
import dev.eventwright.JsonValue;
import dev.eventwright.Patch;
import dev.eventwright.internal.model.shape.Shape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The Java types of shapes, and the runtime's methods for reading and writing them. */
final class JavaTypes {
  static final ClassName STRING = ClassName.get(String.class);
  static final ClassName JSON_VALUE = ClassName.get(JsonValue.class);
  static final AnnotationSpec ALLOW_DEPRECATED =
      AnnotationSpec.builder(SuppressWarnings.class)
          .addMember("value", "$S", "deprecation")
          .build();

  private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(Nullable.class).build();

  /** A type, and the ends of the names of its methods on JsonInput and JsonOutput. */
  record Scalar(TypeName type, String reader, String writer) {
    Scalar(Class<?> type, String method) {
      this(TypeName.get(type), method, method);
    }
  }

  private JavaTypes() {}

  static TypeName ofScalar(Shape shape) {
    return shape instanceof Shape.Never ? ClassName.get(Void.class) : scalar(shape).type();
  }

  static Scalar scalar(Shape shape) {
    if (shape instanceof Shape.Numeric number) {
      return switch (number.kind()) {
        case INT -> new Scalar(TypeName.INT, "Int", "Long");
        case LONG -> new Scalar(long.class, "Long");
        case BIG_INTEGER -> new Scalar(BigInteger.class, "BigInteger");
        case DECIMAL -> new Scalar(BigDecimal.class, "Decimal");
        case DOUBLE -> new Scalar(double.class, "Double");
      };
    }
    if (shape instanceof Shape.Text text) {
      return switch (text.kind()) {
        case STRING -> new Scalar(STRING, "String", "String");
        case UUID -> new Scalar(UUID.class, "Uuid");
        case DATE_TIME -> new Scalar(OffsetDateTime.class, "DateTime");
        case DATE -> new Scalar(LocalDate.class, "Date");
        case BYTES -> new Scalar(Bytes.class, "Bytes");
      };
    }
    return shape instanceof Shape.Bool
        ? new Scalar(boolean.class, "Boolean")
        : new Scalar(JsonValue.class, "Json");
  }

  static TypeName nullable(TypeName type) {
    return type.isAnnotated() ? type : type.box().annotated(NULLABLE);
  }

  static TypeName listOf(TypeName item) {
    return ParameterizedTypeName.get(ClassName.get(List.class), boxed(item));
  }

  static TypeName mapOf(TypeName value) {
    return ParameterizedTypeName.get(ClassName.get(Map.class), STRING, boxed(value));
  }

  static TypeName entryOf(TypeName value) {
    return ParameterizedTypeName.get(ClassName.get(Map.Entry.class), STRING, boxed(value));
  }

  static TypeName patchOf(TypeName value) {
    return ParameterizedTypeName.get(ClassName.get(Patch.class), boxed(value));
  }

  /** Returns the type without {@code @Nullable} at any depth, for code that is not null-marked. */
  static TypeName plain(TypeName type) {
    if (type instanceof ParameterizedTypeName generic) {
      return ParameterizedTypeName.get(
          generic.rawType().withoutAnnotations(),
          generic.typeArguments().stream().map(JavaTypes::plain).toArray(TypeName[]::new));
    }
    return type.withoutAnnotations();
  }

  /**
   * Returns the type as a record's header can spell it. JavaPoet does not know that the record's
   * own nested types are in scope there.
   */
  static TypeName inHeaderOf(ClassName record, Set<String> nestedNames, TypeName type) {
    if (type instanceof ParameterizedTypeName generic) {
      TypeName[] arguments =
          generic.typeArguments().stream()
              .map(t -> inHeaderOf(record, nestedNames, t))
              .toArray(TypeName[]::new);
      ClassName raw = generic.rawType().withoutAnnotations();
      return ParameterizedTypeName.get(raw, arguments).annotated(type.annotations());
    }
    if (type instanceof ClassName name
        && record.equals(name.withoutAnnotations().enclosingClassName())) {
      return ClassName.get("", name.simpleName()).annotated(type.annotations());
    }
    if (type instanceof ClassName name
        && name.packageName().equals(record.packageName())
        && !Collections.disjoint(name.simpleNames(), nestedNames)) {
      // A nested type hides this one. JavaPoet spells out in full what has no package of its own.
      String[] names = name.simpleNames().toArray(String[]::new);
      return ClassName.get("", name.packageName(), names).annotated(type.annotations());
    }
    return type;
  }

  private static TypeName boxed(TypeName type) {
    return type.isPrimitive() ? type.box() : type;
  }
}
