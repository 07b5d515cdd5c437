package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.TypeName;
import dev.eventwright.JsonValue;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Names the nested types and the members of one top-level type, and decides where each is nested.
 */
final class NestedTypeLayout {
  /** A class file's name holds all the enclosing names, and file systems stop at 255 bytes. */
  private static final int LONGEST_NESTED_PATH = 150;

  private final TopLevelType unit;
  private final Map<NamedShape, GeneratedType> declarations;
  private final NameScope defaultStems = NameScope.ofMembers();

  NestedTypeLayout(TopLevelType unit, Map<NamedShape, GeneratedType> declarations) {
    this.unit = unit;
    this.declarations = declarations;
  }

  void place() {
    // The list grows as nested types are found, so outer types are named first.
    for (int i = 0; i < unit.declarations.size(); i++) {
      GeneratedType type = unit.declarations.get(i);
      placeDefinitions(type);
      if (type.shape instanceof RecordShape record) {
        placeRecord(type, record);
      } else if (type.shape instanceof UnionShape union) {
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
    Map<String, String> names =
        NameScope.ofMembers()
            .claimAll(
                record.properties().stream().map(Property::name).toList(),
                name ->
                    Objects.requireNonNullElseGet(
                        chosen.get(name), () -> Identifiers.member(name)));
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
    record.properties().forEach(property -> type.components.add(components.get(property.name())));
    Slot extras = record.extras();
    if (extras != null) {
      type.extras = use(type, extras, "AdditionalProperty", "AdditionalProperty");
    }
  }

  private static void placeConstants(GeneratedType type, EnumShape shape) {
    List<String> texts = shape.values().stream().map(NestedTypeLayout::text).toList();
    Map<String, String> names =
        NameScope.ofConstants()
            .claimAll(
                texts, text -> Identifiers.constant(shape.isNumeric() ? numberWords(text) : text));
    texts.forEach(text -> type.constants.add(names.get(text)));
  }

  private FieldUse use(GeneratedType owner, Slot slot, String role, String typeName) {
    Shape shape = slot.shape();
    FieldUse inner = null;
    GeneratedType declared = null;
    TypeName type;
    if (shape instanceof NamedShape named) {
      declared = declarations.get(named);
      if (declared == null) {
        String javaName = named.source().notes().javaName();
        declared = declare(owner, javaName != null ? Identifiers.type(javaName) : typeName, named);
      }
      type = declared.name;
    } else if (shape instanceof Shape.ListOf list) {
      inner = use(owner, list.items(), role + "Item", Identifiers.singular(typeName, "Item"));
      type = JavaTypes.listOf(inner.slotType());
    } else if (shape instanceof Shape.MapOf map) {
      inner = use(owner, map.values(), role + "Value", Identifiers.singular(typeName, "Value"));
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
    int pathLength = String.join("$", owner.name.simpleNames()).length() + wanted.length();
    GeneratedType parent = pathLength > LONGEST_NESTED_PATH ? unit.top() : owner;
    String name = parent.nestedNames.claim(wanted);
    GeneratedType type = new GeneratedType(unit, parent, parent.name.nestedClass(name), shape);
    declarations.put(shape, type);
    owner.nestedNames.reserve(name);
    return type;
  }

  private static String text(JsonValue value) {
    return value instanceof JsonValue.JsonNumber number
        ? number.value().toBigInteger().toString()
        : ((JsonValue.JsonString) value).value();
  }

  private static String numberWords(String number) {
    return "value " + number.replace("-", "minus ");
  }
}
