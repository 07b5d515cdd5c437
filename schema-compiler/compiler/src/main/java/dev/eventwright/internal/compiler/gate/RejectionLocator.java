package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.solver.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the line in a contract that holds the rule behind a {@link Rejection}. */
final class RejectionLocator {
  private RejectionLocator() {}

  /** Returns the keyword behind a rejection, else the nearest schema on the way to it. */
  static Location of(Rejection rejection, Schema payload) {
    List<Schema> here = List.of(payload);
    JsonValue value = rejection.witness();
    for (String step : rejection.path()) {
      List<Schema> next = new ArrayList<>();
      applying(here, value).forEach(constraint -> next.addAll(below(constraint, step)));
      if (next.isEmpty()) {
        return here.get(0).location();
      }
      here = next;
      value = below(value, step);
    }
    return applying(here, value).stream()
        .filter(constraint -> isOfKind(constraint, rejection.kind()))
        .map(Constraint::location)
        .findFirst()
        .orElse(here.get(0).location());
  }

  /** Returns the constraints on a value, less the alternatives whose tag it does not have. */
  private static List<Constraint> applying(List<Schema> schemas, @Nullable JsonValue value) {
    return flatten(schemas, branch -> !hasOtherTag(branch, value));
  }

  private static List<Constraint> flatten(List<Schema> schemas, Predicate<Schema> takesBranch) {
    return SchemaGraph.constraintsOf(
        SchemaGraph.closure(
            schemas,
            rule ->
                rule instanceof Constraint.Choice choice
                    ? choice.branches().stream().filter(takesBranch).toList()
                    : rule.inPlace()));
  }

  private static boolean hasOtherTag(Schema branch, @Nullable JsonValue value) {
    if (!(value instanceof JsonObject object)) {
      return false;
    }
    for (Constraint constraint : flatten(List.of(branch), unused -> false)) {
      for (Map.Entry<String, JsonValue> member : object.members().entrySet()) {
        for (Constraint rule : flatten(below(constraint, member.getKey()), unused -> false)) {
          if (rule instanceof Constraint.Values tag
              && tag.values().size() == 1
              && !tag.values().contains(member.getValue())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static List<Schema> below(Constraint constraint, String step) {
    if (constraint instanceof Constraint.Properties members) {
      return members.schemasFor(step);
    } else if (constraint instanceof Constraint.Items items) {
      return Stream.ofNullable(items.at(JsonPaths.index(step, Integer.MAX_VALUE))).toList();
    }
    return List.of();
  }

  private static @Nullable JsonValue below(@Nullable JsonValue value, String step) {
    // The step to any item leads to the last one.
    return value instanceof JsonArray array
        ? JsonPaths.at(array, String.valueOf(JsonPaths.index(step, array.items().size() - 1)))
        : JsonPaths.at(value, step);
  }

  private static boolean isOfKind(Constraint constraint, Rejection.Kind kind) {
    return switch (kind) {
      case TYPE -> constraint instanceof Constraint.Types;
      case ENUM -> constraint instanceof Constraint.Values;
      case RANGE -> constraint instanceof Constraint.OnNumber;
      case SIZE -> constraint instanceof Constraint.Size;
      case PATTERN -> constraint instanceof Constraint.Pattern;
      case FORMAT -> constraint instanceof Constraint.Format;
      case VARIANT -> constraint instanceof Constraint.Choice;
      case ITEMS ->
          constraint instanceof Constraint.Contains || constraint instanceof Constraint.UniqueItems;
      case CONDITION ->
          constraint instanceof Constraint.Not || constraint instanceof Constraint.Conditional;
      case REQUIRED, NOT_ALLOWED, UNEXAMINED -> false;
    };
  }
}
