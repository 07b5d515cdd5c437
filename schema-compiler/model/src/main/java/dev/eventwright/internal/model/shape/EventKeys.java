package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the properties that a contract's {@code orderingKey} and {@code idempotencyKey} name. */
public final class EventKeys {
  private EventKeys() {}

  /** Reports each key that some event could lack, or that is not a single value. */
  public static void check(Contract contract, NamedShape root, Diagnostics diagnostics) {
    for (RecordShape record : records(root)) {
      Stream.ofNullable(contract.orderingKey())
          .forEach(field -> check(contract, "orderingKey", field, record, diagnostics));
      contract
          .idempotencyKey()
          .forEach(field -> check(contract, "idempotencyKey", field, record, diagnostics));
    }
  }

  /** Returns every property on the way to a key. */
  public static Stream<Property> properties(Contract contract, NamedShape root) {
    return Stream.concat(
            Stream.ofNullable(contract.orderingKey()), contract.idempotencyKey().stream())
        .flatMap(field -> records(root).stream().flatMap(record -> find(record, field).stream()));
  }

  /** Returns whether a key of these fields would reveal a sensitive value. */
  public static boolean isSensitive(Contract contract, NamedShape root, List<String> fields) {
    return records(root).stream()
        .anyMatch(
            record ->
                fields.stream().anyMatch(field -> isSensitive(contract, find(record, field))));
  }

  private static boolean isSensitive(Contract contract, List<Property> way) {
    PayloadPosition position = PayloadPosition.of(contract.payload());
    for (Property step : way) {
      if (position.isSensitive()) {
        break;
      }
      position = position.member(step.name());
    }
    return position.isSensitive();
  }

  /** Returns the records that a payload can be. */
  private static List<RecordShape> records(NamedShape root) {
    return root instanceof RecordShape record
        ? List.of(record)
        : root.slots().stream().map(slot -> (RecordShape) slot.shape()).toList();
  }

  /**
   * Returns the way to a field, or nothing when there is none. A field is a property's name, or
   * failing that, names joined by dots.
   */
  public static List<Property> find(RecordShape record, String field) {
    Optional<Property> whole = property(record, field);
    if (whole.isPresent()) {
      return List.of(whole.get());
    }
    int dot = field.indexOf('.');
    Optional<Property> first = property(record, field.substring(0, Math.max(dot, 0)));
    if (dot < 0 || first.isEmpty() || !(first.get().slot().shape() instanceof RecordShape inner)) {
      return List.of();
    }
    List<Property> steps = new ArrayList<>(find(inner, field.substring(dot + 1)));
    if (!steps.isEmpty()) {
      steps.add(0, first.get());
    }
    return steps;
  }

  private static void check(
      Contract contract, String key, String field, RecordShape record, Diagnostics diagnostics) {
    List<Property> way = find(record, field);
    String subject = key + " names " + new JsonValue.JsonString(field) + ", which ";
    ShapeRule rule = ShapeRule.KEY_UNUSABLE;
    String problem;
    String fix;
    if (way.isEmpty()) {
      problem = "is not a property of the payload.";
      fix = "Name one of these, or a nested one with dots: " + names(record) + ".";
    } else if (way.stream().anyMatch(step -> !step.required() || step.slot().nullable())) {
      problem = "an event can leave out or set to null.";
      fix = "Make it required and not nullable, or choose another property.";
    } else if (!isSingleValue(way.get(way.size() - 1).slot().shape())) {
      problem = "is not a string, a number or a boolean.";
      fix = "Choose a property that holds a single value.";
    } else if (isSensitive(contract, way)) {
      rule = ShapeRule.KEY_SENSITIVE;
      problem =
          "is sensitive, so the key is sent as its SHA-256 hash. That does not hide a value that can be guessed.";
      fix = "Choose an id that is safe to show, if there is one.";
    } else {
      return;
    }
    diagnostics.report(rule, contract.locationOf(key), subject + problem, fix);
  }

  private static boolean isSingleValue(Shape shape) {
    return shape instanceof Shape.Text
        || shape instanceof Shape.Numeric
        || shape instanceof Shape.Bool
        || shape instanceof EnumShape;
  }

  private static Optional<Property> property(RecordShape record, String name) {
    return record.properties().stream().filter(p -> p.name().equals(name)).findFirst();
  }

  private static String names(RecordShape record) {
    return String.join(
        ", ",
        record.properties().stream()
            .limit(20)
            .map(property -> new JsonValue.JsonString(property.name()).toString())
            .toList());
  }
}
