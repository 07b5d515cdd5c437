package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.TypeName;
import dev.eventwright.internal.compiler.emit.GeneratedType.Arm;
import dev.eventwright.internal.compiler.emit.GeneratedType.Component;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Slot;
import dev.eventwright.internal.model.shape.UnionShape;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names the nested types and the members of one top-level type, and decides where each is nested.
 */
final class NestedTypeLayout {
  /** A class file's name holds all the enclosing names, and file systems stop at 255 bytes. */
  private static final int LONGEST_NESTED_PATH = 150;

  private final TopLevelType unit;
  private final Map<NamedShape, GeneratedType> declarations;
  private final ReleasedNames released;
  private final Set<NamedShape> own;
  private final Set<NamedShape> declaring = new HashSet<>();
  private final NameScope defaultStems = NameScope.ofMembers();

  NestedTypeLayout(
      TopLevelType unit, Map<NamedShape, GeneratedType> declarations, ReleasedNames released) {
    this.unit = unit;
    this.released = released;
    this.own = TypeLayout.reachedFrom(List.of(unit.top().shape), shape -> !shape.source().shared());
    this.declarations = declarations;
  }

  void place() {
    released.nestedIn(unit.top().shape).forEach(unit.top().nestedNames::reserve);
    // The list grows as nested types are found, so outer types are named first.
    for (int i = 0; i < unit.declarations.size(); i++) {
      GeneratedType type = unit.declarations.get(i);
      placeDefinitions(type);
      if (type.shape instanceof RecordShape record) {
        placeRecord(type, record);
      } else if (type.shape instanceof UnionShape union) {
        placeCommonTypes(type, union);
        for (UnionShape.Variant variant : union.variants()) {
          String name = UnionLayout.variantName(variant);
          type.arms.add(new Arm(variant, use(type, variant.slot(), name, name), null));
        }
      } else if (type.shape instanceof EnumShape values) {
        placeConstants(type, values);
      }
    }
  }

  /**
   * Gives the contract's own definitions their place in the top-level type. No type nested here may
   * then hide one that this type uses: JavaPoet does not see that in a record's header.
   */
  private void placeDefinitions(GeneratedType type) {
    List<NamedShape> used = type.shape.slots().stream().flatMap(TypeLayout::namedIn).toList();
    reserveNames(type, used);
    for (NamedShape shape : used) {
      if (shape.source().definition() != null && !declarations.containsKey(shape)) {
        declare(unit.top(), DefinitionNames.plain(shape), shape);
      }
    }
    reserveNames(type, used);
  }

  /** A type that every variant uses for one property belongs to the union, not to the first. */
  private void placeCommonTypes(GeneratedType type, UnionShape union) {
    List<RecordShape> records =
        union.slots().stream()
            .map(Slot::shape)
            .filter(
                shape ->
                    shape instanceof RecordShape record && record.source().definition() == null)
            .map(RecordShape.class::cast)
            .toList();
    if (records.size() < union.variants().size()) {
      return;
    }
    for (Property property : records.get(0).properties()) {
      Shape shape = property.slot().shape();
      boolean common =
          records.stream()
              .allMatch(
                  record ->
                      record.properties().stream()
                          .anyMatch(one -> one.slot().shape().equals(shape)));
      if (common
          && TypeLayout.namedIn(property.slot())
              .anyMatch(named -> named.source().definition() == null)) {
        typeFor(type, shape, Identifiers.type(Identifiers.member(property.name())));
      }
    }
  }

  /** Returns the generated type of a shape or of its items, which is declared on first use. */
  private @Nullable GeneratedType typeFor(GeneratedType owner, Shape shape, String typeName) {
    if (shape instanceof Shape.ListOf list) {
      return typeFor(owner, list.items().shape(), ItemNames.of(typeName, "Item"));
    } else if (shape instanceof Shape.MapOf map) {
      return typeFor(owner, map.values().shape(), ItemNames.of(typeName, "Value"));
    } else if (shape instanceof NamedShape named) {
      String javaName = named.source().notes().javaName();
      GeneratedType declared = declarations.get(named);
      return declared != null
          ? declared
          : declare(owner, javaName != null ? Identifiers.type(javaName) : typeName, named);
    }
    return null;
  }

  private void reserveNames(GeneratedType type, List<NamedShape> used) {
    used.stream()
        .map(declarations::get)
        .filter(Objects::nonNull)
        .forEach(other -> other.name.simpleNames().forEach(type.nestedNames::reserve));
  }

  private void placeRecord(GeneratedType type, RecordShape record) {
    Map<String, String> chosen = new HashMap<>();
    for (Property property : record.properties()) {
      String javaName = property.notes().javaName();
      if (javaName != null) {
        chosen.put(property.name(), Identifiers.chosenMember(javaName));
      }
    }
    Map<String, String> kept = released.membersOf(record);
    List<String> releasedOrder = List.copyOf(kept.keySet());
    // A new x-java-name renames its accessor, and the gate then reports that.
    chosen.forEach(
        (name, wanted) ->
            kept.computeIfPresent(
                name, (unused, old) -> old.matches(Pattern.quote(wanted) + "\\d*") ? old : null));
    Map<String, String> names =
        NameScope.ofMembers()
            .claimAll(
                record.properties().stream().map(Property::name).toList(),
                name ->
                    Objects.requireNonNullElseGet(chosen.get(name), () -> Identifiers.member(name)),
                kept,
                chosen.values());
    Map<String, Component> components = new HashMap<>();
    // By name, so that reordering the properties cannot swap the names of their types.
    for (Property property :
        record.properties().stream()
            .sorted(Comparator.comparing(p -> names.get(p.name())))
            .toList()) {
      String name = Objects.requireNonNull(names.get(property.name()));
      String typeName = Identifiers.type(name);
      FieldUse use = use(type, property.slot(), typeName, typeName);
      String defaultStem = property.defaultValue() == null ? "" : defaultStems.claim(typeName);
      components.put(property.name(), new Component(name, property, use, defaultStem));
    }
    // Released components keep their order, or a call of the constructor could swap two values.
    Iterator<String> inOrder = releasedOrder.stream().filter(components::containsKey).iterator();
    for (Property property : record.properties()) {
      String name = property.name();
      type.components.add(components.get(releasedOrder.contains(name) ? inOrder.next() : name));
    }
    Slot extras = record.extras();
    if (extras != null) {
      type.extras = use(type, extras, "AdditionalProperty", "AdditionalProperty");
    }
  }

  private void placeConstants(GeneratedType type, EnumShape shape) {
    Map<String, String> wanted = ConstantNames.of(shape);
    List<String> keys = shape.values().stream().map(ApiType::keyOf).toList();
    Map<String, String> names =
        NameScope.ofConstants()
            .claimAll(
                keys, key -> wanted.getOrDefault(key, key), released.membersOf(shape), Set.of());
    keys.forEach(key -> type.constants.add(names.get(key)));
  }

  private FieldUse use(GeneratedType owner, Slot slot, String role, String typeName) {
    return use(owner, slot, role, typeFor(owner, slot.shape(), typeName));
  }

  private FieldUse use(
      GeneratedType owner, Slot slot, String role, @Nullable GeneratedType innermost) {
    Shape shape = slot.shape();
    FieldUse inner = null;
    GeneratedType declared = shape instanceof NamedShape ? innermost : null;
    TypeName type;
    if (declared != null) {
      type = declared.name;
    } else if (shape instanceof Shape.ListOf list) {
      inner = use(owner, list.items(), role + "Item", innermost);
      type = JavaTypes.listOf(inner.slotType());
    } else if (shape instanceof Shape.MapOf map) {
      inner = use(owner, map.values(), role + "Value", innermost);
      type = JavaTypes.mapOf(inner.slotType());
    } else {
      type = JavaTypes.ofScalar(shape);
    }
    String wanted = owner.parent == null ? role : owner.stem + role;
    FieldUse use =
        new FieldUse(slot, declared == null ? unit.stems.claim(wanted) : "", type, inner, declared);
    unit.uses.add(use);
    return use;
  }

  private GeneratedType declare(GeneratedType owner, String wanted, NamedShape shape) {
    GeneratedType type = declareAsReleased(shape);
    if (type == null) {
      int pathLength = String.join("$", owner.name.simpleNames()).length() + wanted.length();
      GeneratedType parent = pathLength > LONGEST_NESTED_PATH ? unit.top() : owner;
      type = nest(parent, parent.nestedNames.claim(wanted), shape);
    }
    owner.nestedNames.reserve(type.name.simpleName());
    return type;
  }

  /** Declares a type under its released name and in its released place, if it can have those. */
  private @Nullable GeneratedType declareAsReleased(NamedShape shape) {
    ApiType kept = released.kept(shape).orElse(null);
    NamedShape outer =
        kept == null ? null : kept.enclosing().flatMap(released::shapeOf).orElse(null);
    if (kept == null || outer == null || !declaring.add(shape)) {
      return null;
    }
    // The outer type comes first, unless its schema has moved to another top-level type.
    GeneratedType parent =
        declarations.containsKey(outer) || !own.contains(outer)
            ? declarations.get(outer)
            : declareAsReleased(outer);
    return parent != null && parent.unit.equals(unit) && parent.canNest(kept.simpleName())
        ? nest(parent, kept.simpleName(), shape)
        : null;
  }

  private GeneratedType nest(GeneratedType parent, String name, NamedShape shape) {
    GeneratedType type = new GeneratedType(unit, parent, parent.name.nestedClass(name), shape);
    parent.nestedNames.reserve(name);
    released.nestedIn(shape).forEach(type.nestedNames::reserve);
    declarations.put(shape, type);
    return type;
  }
}
