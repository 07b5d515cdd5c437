package dev.eventwright.internal.compiler.emit;

import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.UnionShape;
import dev.eventwright.spi.PayloadValues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Writes the methods that take a value from the major version before, so that an upcaster states
 * only what differs. Types are paired by their place in the payload.
 */
final class MajorConversions {
  private record Pair(GeneratedType older, GeneratedType newer) {}

  private final Set<Pair> pairs = new LinkedHashSet<>();
  private final Set<Pair> convertible = new HashSet<>();

  MajorConversions(TopLevelType unit) {
    unit.otherMajors.stream()
        .filter(other -> unit.equals(other.nextMajor))
        .forEach(older -> pairUp(new Pair(older.top(), unit.top())));
    // Types can contain themselves, so all count as convertible until one shows otherwise.
    convertible.addAll(pairs);
    for (int before = -1; before != convertible.size(); ) {
      before = convertible.size();
      pairs.stream().filter(pair -> !canConvert(pair)).forEach(convertible::remove);
    }
  }

  /** Returns a type's {@code from} and {@code builderFrom} methods. */
  List<MethodSpec> of(GeneratedType type) {
    List<MethodSpec> methods = new ArrayList<>();
    for (Pair pair : pairs) {
      if (pair.newer.equals(type)
          && type.shape instanceof RecordShape
          && pair.older.shape instanceof RecordShape) {
        methods.add(builderFrom(pair));
      }
      if (pair.newer.equals(type) && convertible.contains(pair)) {
        methods.add(from(pair));
      }
    }
    return methods;
  }

  private void pairUp(Pair root) {
    Deque<Pair> waiting = new ArrayDeque<>(List.of(root));
    while (!waiting.isEmpty()) {
      Pair pair = waiting.remove();
      if (pair.newer.unit.equals(root.newer.unit) && pairs.add(pair)) {
        parts(pair)
            .forEach(
                (newer, older) -> {
                  GeneratedType from = older.innermost().declared();
                  GeneratedType to = newer.innermost().declared();
                  if (from != null && to != null) {
                    waiting.add(new Pair(from, to));
                  }
                });
      }
    }
  }

  /** Returns the older counterpart of each member and variant that has one. */
  private static Map<FieldUse, FieldUse> parts(Pair pair) {
    Map<FieldUse, FieldUse> parts = new LinkedHashMap<>();
    pair.newer.components.forEach(
        one -> counterpart(one, pair.older).ifPresent(old -> parts.put(one.use(), old.use())));
    pair.older.arms.forEach(
        old -> counterpart(old, pair.newer).ifPresent(one -> parts.put(one.use(), old.use())));
    if (pair.newer.extras != null && pair.older.extras != null) {
      parts.put(pair.newer.extras, pair.older.extras);
    }
    return parts;
  }

  private static Optional<Component> counterpart(Component component, GeneratedType other) {
    return other.components.stream()
        .filter(one -> one.property().name().equals(component.property().name()))
        .findFirst();
  }

  private static Optional<Arm> counterpart(Arm arm, GeneratedType other) {
    return other.arms.stream()
        .filter(one -> ApiType.keysOf(one.variant()).containsAll(ApiType.keysOf(arm.variant())))
        .findFirst();
  }

  /** An optional property on one side only is no obstacle, or a minor could take a method away. */
  private boolean canConvert(Pair pair) {
    if (pair.older.shape instanceof EnumShape old && pair.newer.shape instanceof EnumShape values) {
      return values.isExtensible()
          ? !old.isNumeric()
          : !old.isExtensible() && values.values().containsAll(old.values());
    } else if (pair.older.shape instanceof UnionShape) {
      return pair.older.arms.stream().allMatch(old -> variant(old, pair.newer).isPresent());
    }
    return pair.older.shape instanceof RecordShape
        && pair.newer.shape instanceof RecordShape
        && pair.newer.components.stream()
            .allMatch(
                one ->
                    counterpart(one, pair.older).isEmpty()
                        ? !one.property().required()
                        : value(one, pair.older).isPresent())
        && pair.older.components.stream()
            .allMatch(old -> !old.property().required() || counterpart(old, pair.newer).isPresent())
        && (pair.older.extras == null
            || RecordField.isReadOnly(pair.older)
            || extras(pair).isPresent());
  }

  private MethodSpec builderFrom(Pair pair) {
    MethodSpec.Builder method =
        method("builderFrom", pair, pair.newer.builder())
            .addJavadoc(
                "Returns a builder with each property of the earlier major that still fits.\n")
            .addStatement("$T builder = builder()", pair.newer.builder());
    for (Component component : pair.newer.components) {
      value(component, pair.older)
          .ifPresent(value -> method.addStatement("builder.$L = $L", component.name(), value));
    }
    extras(pair)
        .ifPresent(value -> method.addStatement("builder.$L = $L", GeneratedType.EXTRAS, value));
    return method.addStatement("return builder").build();
  }

  private MethodSpec from(Pair pair) {
    GeneratedType type = pair.newer;
    MethodSpec.Builder method =
        method("from", pair, type.name).addJavadoc("Converts a value of the earlier major.\n");
    if (type.shape instanceof EnumShape values) {
      return (values.isExtensible()
              ? method.addStatement("return new $T(older.value())", type.name)
              : method.addStatement("return fromValue(older.value()).orElseThrow()"))
          .build();
    } else if (type.shape instanceof RecordShape) {
      String dropped =
          pair.older.components.stream()
              .filter(old -> counterpart(old, type).isEmpty())
              .map(Component::name)
              .collect(Collectors.joining(", "));
      if (!dropped.isEmpty()) {
        method.addJavadoc(
            "It leaves out what this major lacks: $L.\n", JavaEscapes.tagText(dropped));
      }
      return method.addStatement("return builderFrom(older).build()").build();
    }
    for (Arm old : pair.older.arms) {
      method
          .beginControlFlow("if (older instanceof $T variant)", old.type())
          .addStatement("return $L", variant(old, type).orElseThrow())
          .endControlFlow();
    }
    return method.addStatement("throw new $T($S)", NullPointerException.class, "older").build();
  }

  private static MethodSpec.Builder method(String name, Pair pair, TypeName returns) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name)
            .addModifiers(PUBLIC, STATIC)
            .addParameter(pair.older.name, "older")
            .returns(returns);
    if (name.equals("builderFrom")
        && pair.older.components.stream().anyMatch(old -> old.property().notes().deprecated())) {
      method.addAnnotation(JavaTypes.ALLOW_DEPRECATED);
    }
    return method;
  }

  private Optional<CodeBlock> value(Component component, GeneratedType older) {
    Component old = counterpart(component, older).orElse(null);
    if (old == null) {
      return Optional.empty();
    }
    CodeBlock read = CodeBlock.of("older.$L()", old.name());
    if (old.property().keepsNull() || component.property().keepsNull()) {
      return Optional.of(read).filter(unused -> old.type().equals(component.type()));
    }
    return old.property().mayBeNull() && !component.property().mayBeNull()
        ? Optional.empty()
        : convert(read, old.use(), component.use(), old.property().mayBeNull(), 1);
  }

  private Optional<CodeBlock> extras(Pair pair) {
    FieldUse old = pair.older.extras;
    FieldUse extras = pair.newer.extras;
    // A member that the newer major declares could not be written from its map.
    boolean declaresMore =
        pair.newer.components.stream().anyMatch(one -> counterpart(one, pair.older).isEmpty());
    return old == null
            || extras == null
            || declaresMore
            || !old.slotType().equals(extras.slotType())
        ? Optional.empty()
        : Optional.of(CodeBlock.of("older.$L()", GeneratedType.EXTRAS));
  }

  private Optional<CodeBlock> variant(Arm old, GeneratedType union) {
    return counterpart(old, union)
        .flatMap(
            arm ->
                convert(CodeBlock.of("$L", old.unwrap("variant")), old.use(), arm.use(), false, 1)
                    .map(
                        value ->
                            arm.wrapper() == null
                                ? value
                                : CodeBlock.of("new $T($L)", arm.wrapper(), value)));
  }

  private Optional<CodeBlock> convert(
      CodeBlock value, FieldUse old, FieldUse use, boolean nullable, int depth) {
    if (old.type().equals(use.type())) {
      return Optional.of(value);
    }
    GeneratedType from = old.declared();
    GeneratedType to = use.declared();
    Optional<CodeBlock> converted = Optional.empty();
    if (from != null && to != null && convertible.contains(new Pair(from, to))) {
      converted = Optional.of(CodeBlock.of("$T.from($L)", to.name, value));
    } else if (use.inner() != null
        && old.shape().getClass() == use.shape().getClass()
        && !old.items().slot().nullable()
        && !use.items().slot().nullable()) {
      CodeBlock item = CodeBlock.of("item$L", depth == 1 ? "" : depth);
      converted =
          convert(item, old.items(), use.items(), false, depth + 1)
              .map(
                  each ->
                      use.shape() instanceof Shape.ListOf
                          ? CodeBlock.of("$L.stream().map($L -> $L).toList()", value, item, each)
                          : CodeBlock.of(
                              "$T.mapValues($L, $L -> $L)",
                              PayloadValues.class,
                              value,
                              item,
                              each));
    }
    return converted.map(
        code -> nullable ? CodeBlock.of("$L == null ? null : $L", value, code) : code);
  }
}
