package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.HashSet;
import java.util.Set;

/** Decides which variants implement their union themselves, and which need a record around them. */
final class UnionLayout {
  private UnionLayout() {}

  /** Returns the name for a variant that has none: its tag, else its JSON type. */
  static String variantName(UnionShape.Variant variant) {
    if (!variant.tags().isEmpty()) {
      return Identifiers.type(variant.tags().get(0));
    }
    return switch (variant.type()) {
      case BOOLEAN -> "BooleanValue";
      case STRING -> "StringValue";
      case ARRAY -> "ArrayValue";
      case OBJECT -> "ObjectValue";
      default -> "NumberValue";
    };
  }

  /**
   * A type from elsewhere can implement a union only when the union has no nested types, since it
   * would inherit them, and they could hide the types that it uses.
   */
  static void connect(GeneratedType union) {
    boolean allFromElsewhere =
        union.nested.isEmpty() && union.arms.stream().allMatch(arm -> canImplement(arm, union));
    union.arms.replaceAll(
        arm -> {
          GeneratedType declared = arm.use().declared();
          if (declared != null
              && (allFromElsewhere
                  || (union.equals(declared.parent) && canImplement(arm, union)))) {
            declared.interfaces.add(union);
            return arm;
          }
          String name =
              declared != null ? declared.name.simpleName() + "Value" : variantName(arm.variant());
          ClassName wrapper = union.name.nestedClass(union.nestedNames.claim(name));
          return new Arm(arm.variant(), arm.use(), wrapper);
        });
  }

  private static boolean canImplement(Arm arm, GeneratedType union) {
    GeneratedType declared = arm.use().declared();
    return declared != null
        && !arm.variant().slot().sensitive()
        && !dependsOn(union, declared, new HashSet<>());
  }

  /** Java forbids a cycle through supertypes and enclosing types. */
  private static boolean dependsOn(
      GeneratedType type, GeneratedType target, Set<GeneratedType> seen) {
    if (type.equals(target)) {
      return true;
    }
    return seen.add(type)
        && ((type.parent != null && dependsOn(type.parent, target, seen))
            || type.interfaces.stream().anyMatch(union -> dependsOn(union, target, seen)));
  }
}
