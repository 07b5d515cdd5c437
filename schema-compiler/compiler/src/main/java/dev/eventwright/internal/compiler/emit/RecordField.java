package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.shape.DeclarationNotes;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.spi.PayloadValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One field of a generated record: a property, the map of additional properties, or a wrapped union
 * variant.
 *
 * @param name the accessor's name
 * @param type its type
 * @param doc its Javadoc, escaped, or empty if there is nothing to say
 * @param masked whether {@code toString} hides it
 * @param deprecated whether its accessor and setter are deprecated
 * @param guard how a constructor takes it in, or null when it takes anything
 */
record RecordField(
    String name,
    TypeName type,
    String doc,
    boolean masked,
    boolean deprecated,
    @Nullable Guard guard) {

  /** How a constructor takes the value in. */
  enum Guard {
    NOT_NULL,
    COPY_LIST,
    COPY,
    COPY_WITH_NULLS
  }

  static List<RecordField> of(GeneratedType record) {
    List<RecordField> accessors = new ArrayList<>();
    record.components.forEach(component -> accessors.add(of(component)));
    FieldUse extras = record.extras;
    if (extras != null) {
      accessors.add(
          new RecordField(
              GeneratedType.EXTRAS,
              JavaTypes.mapOf(extras.slotType()),
              "The members that the contract does not name.",
              // A later version may declare one of these, and mark it as sensitive.
              extras.slot().needsMask() || isReadOnly(record),
              false,
              extras.slot().nullable() || extras.holdsNulls()
                  ? Guard.COPY_WITH_NULLS
                  : Guard.COPY));
    }
    return accessors;
  }

  /** Returns whether the record keeps other members, and its builder has no way to add one. */
  static boolean isReadOnly(GeneratedType record) {
    return record.shape instanceof RecordShape shape && shape.isExtrasReadOnly();
  }

  static RecordField wrapping(FieldUse use) {
    return new RecordField(
        "value", use.type(), "", use.slot().needsMask(), false, guard(use, use.type()));
  }

  static RecordField of(Component component) {
    Property property = component.property();
    DeclarationNotes notes = property.notes();
    String doc = Objects.requireNonNullElse(notes.description(), "");
    FieldUse use = component.use();
    Guard ofPatch = use.inner() == null ? Guard.NOT_NULL : Guard.COPY_WITH_NULLS;
    return new RecordField(
        component.name(),
        component.type(),
        JavaEscapes.tagText(doc),
        property.slot().needsMask(),
        notes.deprecated(),
        property.keepsNull() ? ofPatch : guard(use, component.type()));
  }

  private static @Nullable Guard guard(FieldUse use, TypeName type) {
    if (use.inner() == null) {
      return type.isPrimitive() || type.isAnnotated() ? null : Guard.NOT_NULL;
    }
    if (use.holdsNulls()) {
      return Guard.COPY_WITH_NULLS;
    }
    boolean flatList = use.shape() instanceof Shape.ListOf && use.items().inner() == null;
    return flatList ? Guard.COPY_LIST : Guard.COPY;
  }

  CodeBlock javadoc() {
    return doc.isEmpty() ? CodeBlock.of("") : CodeBlock.of("$L\n", doc);
  }

  /** Returns the expression that checks or copies the given value, as a constructor must. */
  CodeBlock guarded(CodeBlock value) {
    if (guard == null) {
      return value;
    }
    CodeBlock present =
        type.isAnnotated()
            ? value
            : CodeBlock.of("$T.requireNonNull($L, $S)", Objects.class, value, name);
    CodeBlock taken =
        switch (guard) {
          case NOT_NULL -> present;
          case COPY_LIST -> CodeBlock.of("$T.copyOf($L)", List.class, present);
          case COPY -> CodeBlock.of("$T.copyOf($L)", PayloadValues.class, present);
          case COPY_WITH_NULLS ->
              CodeBlock.of("$T.copyWithNulls($L)", PayloadValues.class, present);
        };
    return type.isAnnotated() ? CodeBlock.of("$L == null ? null : $L", value, taken) : taken;
  }
}
