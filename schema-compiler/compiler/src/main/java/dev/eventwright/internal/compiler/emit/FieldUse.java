package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Slot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One use of a Java type in generated code: as a property, a list's item, a map's value or a
 * union's variant.
 *
 * @param slot what it holds
 * @param stem the suffix of its methods' names, as in {@code readLines}; unique in its file
 * @param type its Java type when not null: primitive where there is one
 * @param inner for a list or a map, the use of its items' type
 * @param declared for a named shape, its generated type
 */
record FieldUse(
    Slot slot,
    String stem,
    TypeName type,
    @Nullable FieldUse inner,
    @Nullable GeneratedType declared) {

  Shape shape() {
    return slot.shape();
  }

  FieldUse items() {
    return Objects.requireNonNull(inner);
  }

  /** Returns the use of the items, through any lists and maps. */
  FieldUse innermost() {
    return inner == null ? this : inner.innermost();
  }

  /** Returns its Java type, with {@code @Nullable} where JSON's null is allowed. */
  TypeName slotType() {
    return slot.nullable() ? JavaTypes.nullable(type) : type;
  }

  /**
   * Returns whether the {@linkplain Shape#residual residual} is checked here. A generated type
   * checks its own.
   */
  boolean checksResidual() {
    return !(shape() instanceof NamedShape) && !shape().residual().isEmpty();
  }

  /** Returns whether reading or writing it takes more than one expression. */
  boolean needsMethods() {
    return inner != null || checksResidual();
  }

  /** Returns whether a list or a map inside it, at any depth, can hold null. */
  boolean holdsNulls() {
    return inner != null && (inner.slot.nullable() || inner.holdsNulls());
  }
}
