package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops, with a warning, each default that its Java type cannot hold or that would contain itself.
 */
final class DefaultValueChecks {
  /** One default filling in another, this many times over, is taken for an endless chain. */
  private static final int MAX_CHAIN = 32;

  private final Diagnostics diagnostics;
  private final Map<Property, Boolean> verdicts = new HashMap<>();
  private final Set<Property> open = new HashSet<>();

  DefaultValueChecks(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  static void reportUnused(
      Diagnostics diagnostics, String name, DeclarationNotes notes, String reason) {
    diagnostics.report(
        ShapeRule.DEFAULT_UNUSED,
        notes.location(),
        "The default of " + new JsonValue.JsonString(name) + " is not used: " + reason + ".",
        "Change the default, or remove it.");
  }

  void dropUnusable(List<NamedShape> shapes) {
    for (NamedShape shape : shapes) {
      if (shape instanceof RecordShape record) {
        List<Property> checked = record.properties().stream().map(this::checked).toList();
        record.setProperties(checked);
      }
    }
  }

  private Property checked(Property property) {
    if (isUsable(property)) {
      return property;
    }
    String reason = "it is out of its Java type's range, or would contain itself";
    reportUnused(diagnostics, property.name(), property.notes(), reason);
    return property.withoutDefault();
  }

  private boolean isUsable(Property property) {
    JsonValue value = property.defaultValue();
    Boolean verdict = verdicts.get(property);
    if (value == null || verdict != null) {
      return verdict == null || verdict;
    }
    if (open.size() >= MAX_CHAIN || !open.add(property)) {
      return false;
    }
    boolean usable = holds(property.slot().shape(), value);
    open.remove(property);
    verdicts.put(property, usable);
    return usable;
  }

  private boolean holds(Shape shape, JsonValue value) {
    if (shape instanceof Shape.Numeric numeric && value instanceof JsonNumber number) {
      return ScalarShapes.holds(numeric.kind(), number.value());
    } else if (shape instanceof Shape.ListOf list && value instanceof JsonArray array) {
      return array.items().stream().allMatch(item -> holds(list.items().shape(), item));
    } else if (shape instanceof Shape.MapOf map && value instanceof JsonObject object) {
      return object.members().values().stream().allMatch(v -> holds(map.values().shape(), v));
    } else if (shape instanceof RecordShape record && value instanceof JsonObject object) {
      return holdsMembers(record, object);
    } else if (shape instanceof UnionShape union) {
      return union.variants().stream()
          .filter(variant -> mayChoose(union, variant, value))
          .allMatch(variant -> holds(variant.slot().shape(), value));
    }
    return true;
  }

  private boolean holdsMembers(RecordShape record, JsonObject object) {
    Map<String, JsonValue> others = new HashMap<>(object.members());
    for (Property property : record.properties()) {
      JsonValue member = others.remove(property.name());
      if (member == null ? !isUsable(property) : !holds(property.slot().shape(), member)) {
        return false;
      }
    }
    Slot extras = record.extras();
    return extras == null || others.values().stream().allMatch(v -> holds(extras.shape(), v));
  }

  private static boolean mayChoose(UnionShape union, UnionShape.Variant variant, JsonValue value) {
    if (!variant.tests().isEmpty()) {
      return variant.tests().stream().allMatch(test -> new SchemaEvaluator().accepts(test, value));
    }
    return variant.tags().isEmpty()
        || (value instanceof JsonObject object
            && object.members().get(union.tag()) instanceof JsonValue.JsonString tag
            && variant.tags().contains(tag.value()));
  }
}
