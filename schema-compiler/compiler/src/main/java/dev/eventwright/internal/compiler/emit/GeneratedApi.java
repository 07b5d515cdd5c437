package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.RecordShape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The generated type and member names that users' code can depend on. The lock records them, so
 * that the gate can warn when one changes.
 *
 * @param types each type's name, such as {@code OrderCreated.Line}, with its members by what they
 *     stand for on the wire. Components are in their order; constants and variants are sorted.
 */
public record GeneratedApi(Map<String, Map<String, String>> types) {
  /**
   * Returns the surface. Shared types have the names they would have if the contract stood alone.
   */
  public static GeneratedApi of(Contract contract) {
    Map<String, Map<String, String>> types = new TreeMap<>();
    for (TopLevelType unit : TypeLayout.of(List.of(contract), "events", new Diagnostics())) {
      unit.declarations.forEach(type -> types.put(nameOf(type.name), members(type)));
    }
    return new GeneratedApi(types);
  }

  private static Map<String, String> members(GeneratedType type) {
    Map<String, String> members =
        type.shape instanceof RecordShape ? new LinkedHashMap<>() : new TreeMap<>();
    for (GeneratedType.Component component : type.components) {
      members.put(component.property().name(), nameOf(component.type()) + " " + component.name());
    }
    if (type.extras != null) {
      members.putIfAbsent("*", nameOf(type.extras.type()) + " in " + GeneratedType.EXTRAS);
    }
    if (type.shape instanceof EnumShape listed) {
      for (int i = 0; i < type.constants.size(); i++) {
        JsonValue value = listed.values().get(i);
        members.put(
            value instanceof JsonString text ? text.value() : value.toString(),
            type.constants.get(i));
      }
    }
    for (GeneratedType.Arm arm : type.arms) {
      List<String> tags = arm.variant().tags();
      for (String key : tags.isEmpty() ? List.of(arm.variant().type().name()) : tags) {
        members.put(key, nameOf(arm.type()));
      }
    }
    return members;
  }

  private static String nameOf(TypeName type) {
    if (type instanceof ParameterizedTypeName generic) {
      return generic.typeArguments().stream()
          .map(GeneratedApi::nameOf)
          .collect(Collectors.joining(", ", nameOf(generic.rawType()) + "<", ">"));
    }
    return type instanceof ClassName name
        ? String.join(".", name.simpleNames())
        : type.withoutAnnotations().toString();
  }
}
