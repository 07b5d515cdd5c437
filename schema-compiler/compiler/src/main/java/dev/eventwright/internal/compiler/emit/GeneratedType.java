package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The name and members of one generated Java type. {@link TypeLayout} fills it in, and the emitters
 * only read it.
 */
final class GeneratedType {
  static final String EXTRAS = "additionalProperties";

  /** A constructor takes 255 slots; the methods that the JVM makes for a record take a few less. */
  private static final int MAX_RECORD_SLOTS = 250;

  /** A record's property, with its accessor's name and the stem for its default's method. */
  record Component(String name, Property property, FieldUse use, String defaultStem) {
    TypeName type() {
      if (property.keepsNull()) {
        return JavaTypes.patchOf(use.type());
      }
      return property.mayBeNull() ? JavaTypes.nullable(use.type()) : use.type();
    }
  }

  /** A union's variant, and the record around it when it cannot implement the union itself. */
  record Arm(UnionShape.Variant variant, FieldUse use, @Nullable ClassName wrapper) {
    TypeName type() {
      return wrapper != null ? wrapper : use.type();
    }

    String unwrap(String variable) {
      return wrapper != null ? variable + ".value()" : variable;
    }
  }

  final TopLevelType unit;
  final @Nullable GeneratedType parent;
  final ClassName name;
  final NamedShape shape;
  final String stem;
  final NameScope nestedNames = NameScope.ofTypes();
  final List<GeneratedType> nested = new ArrayList<>();
  final List<GeneratedType> interfaces = new ArrayList<>();
  final List<Component> components = new ArrayList<>();
  final List<Arm> arms = new ArrayList<>();
  final List<String> constants = new ArrayList<>();
  @Nullable FieldUse extras;

  GeneratedType(
      TopLevelType unit, @Nullable GeneratedType parent, ClassName name, NamedShape shape) {
    this.unit = unit;
    this.parent = parent;
    this.name = name;
    this.shape = shape;
    List<String> path = name.simpleNames();
    this.stem =
        unit.stems.claim(String.join("", path.subList(parent == null ? 0 : 1, path.size())));
    path.forEach(nestedNames::reserve);
    unit.declarations.add(this);
    if (parent != null) {
      parent.nested.add(this);
    }
  }

  /** Returns whether a new nested type with this name would be legal, and a file of its own. */
  boolean canNest(String simpleName) {
    return Stream.of(
            name.simpleNames().stream(),
            nested.stream().map(type -> type.name.simpleName()),
            arms.stream()
                .flatMap(arm -> Stream.ofNullable(arm.wrapper()))
                .map(ClassName::simpleName))
        .flatMap(Function.identity())
        .noneMatch(simpleName::equalsIgnoreCase);
  }

  /** Returns the uses of types by its components, other members and variants. */
  Stream<FieldUse> uses() {
    return Stream.of(
            components.stream().map(Component::use),
            Stream.ofNullable(extras),
            arms.stream().map(Arm::use))
        .flatMap(Function.identity());
  }

  ClassName builder() {
    return name.nestedClass("Builder");
  }

  /** Returns whether the object has too many properties for a record's constructor. */
  boolean isWide() {
    int slots = extras == null ? 0 : 1;
    for (Component component : components) {
      TypeName type = component.type();
      slots += type.equals(TypeName.LONG) || type.equals(TypeName.DOUBLE) ? 2 : 1;
    }
    return slots > MAX_RECORD_SLOTS;
  }

  Component component(Property property) {
    return components.stream().filter(c -> c.property().equals(property)).findFirst().orElseThrow();
  }

  /** Returns a call of this type's {@code read} or {@code write} method, up to its arguments. */
  CodeBlock method(String verb, TopLevelType caller) {
    return caller.equals(unit)
        ? CodeBlock.of("$L$L", verb, stem)
        : CodeBlock.of("$T.$L$L", unit.codec(), verb, stem);
  }
}
