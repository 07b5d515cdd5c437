package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Decides which variants need a record around them to implement their union, and which accessors
 * they share.
 */
final class UnionLayout {
  private UnionLayout() {}

  /** Returns the name for a variant that has no definition of its own. */
  static String variantName(UnionShape.Variant variant) {
    JsonType type = variant.type();
    if (variant.name() != null) {
      return Identifiers.type(variant.name());
    } else if (type == null) {
      return "OtherValue";
    }
    return switch (type) {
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
  static void connect(GeneratedType union, ReleasedNames released) {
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
          String kept = released.wrapperOf(union.shape, arm.variant());
          ClassName wrapper =
              union.name.nestedClass(
                  kept != null && union.canNest(kept) ? kept : union.nestedNames.claim(name));
          return new Arm(arm.variant(), arm.use(), wrapper);
        });
  }

  /** Returns the accessors that every variant has, with one name and type, for one property. */
  static List<RecordField> sharedAccessors(GeneratedType union) {
    List<GeneratedType> variants =
        union.arms.stream().flatMap(arm -> Stream.ofNullable(arm.use().declared())).toList();
    if (variants.isEmpty() || variants.size() < union.arms.size()) {
      return List.of();
    }
    boolean wraps = union.arms.stream().anyMatch(arm -> arm.wrapper() != null);
    List<RecordField> shared = new ArrayList<>();
    for (Component first : variants.get(0).components) {
      List<Component> alike =
          variants.stream()
              .flatMap(variant -> variant.components.stream())
              .filter(one -> areAlike(one, first))
              .toList();
      // A wrapper has an accessor of that name already.
      if (alike.size() == variants.size() && !(wraps && first.name().equals("value"))) {
        Component widest =
            alike.stream().filter(one -> one.type().isAnnotated()).findFirst().orElse(first);
        shared.add(RecordField.of(widest));
      }
    }
    return shared;
  }

  private static boolean areAlike(Component one, Component other) {
    return one.name().equals(other.name())
        && one.property().name().equals(other.property().name())
        && one.type().withoutAnnotations().equals(other.type().withoutAnnotations());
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
