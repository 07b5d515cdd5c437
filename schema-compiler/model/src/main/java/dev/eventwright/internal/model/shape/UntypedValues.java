package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.List;
import java.util.Set;

/**
 * Warns where a schema describes a value, and its Java type is a {@code JsonValue} all the same.
 */
final class UntypedValues {
  private UntypedValues() {}

  /** Returns whether the shape is a {@code JsonValue}, or a list or map of those. */
  static boolean isOpen(Shape shape) {
    return shape instanceof Shape.Any
        || (!(shape instanceof NamedShape)
            && shape.slots().stream().anyMatch(slot -> slot.shape() instanceof Shape.Any));
  }

  static void declaredInBranch(Shapes shapes, String name, Set<Schema> declarations) {
    declarations.stream()
        .filter(UntypedValues::declaresProperties)
        .findFirst()
        .ifPresent(
            schema ->
                report(
                    shapes,
                    schema.location(),
                    Suggestions.quote(name)
                        + " is untyped JSON in Java: this schema applies to it only in some payloads.",
                    "Write the cases as a oneOf of objects with a constant tag, each with its own "
                        + Suggestions.quote(name)
                        + "."));
  }

  static void underPatterns(Shapes shapes, ObjectMembers members, Slot others) {
    if (others.shape() instanceof Shape.Any) {
      members.constraints().all(Constraint.Properties.class).stream()
          .flatMap(part -> part.patterns().values().stream())
          .filter(schema -> !schema.constraints().isEmpty() && !schema.isFalse())
          .findFirst()
          .ifPresent(
              schema ->
                  report(
                      shapes,
                      schema.location(),
                      "These members are JsonValues in Java, since one whose name matches no pattern can hold anything.",
                      "Add additionalProperties: false, or give additionalProperties a schema."));
    }
  }

  static void inTuple(Shapes shapes, Constraint.Items tuple) {
    boolean slip = tuple.prefix().size() == 1;
    report(
        shapes,
        tuple.location(),
        slip
            ? "A list of one schema describes only the first item, so in Java the items are JsonValues."
            : "The items are JsonValues in Java, since those after the listed ones can be anything.",
        slip
            ? "To describe every item, write the schema directly under \"items\", without the list around it."
            : "Set maxItems to "
                + tuple.prefix().size()
                + ", or use an object with named properties.");
  }

  static void tooDeep(Shapes shapes, Location location) {
    report(
        shapes,
        location,
        "This is a JsonValue in Java: its lists and maps contain themselves, or nest more than 8 deep.",
        "Put an object with named properties between two levels.");
  }

  private static boolean declaresProperties(Schema schema) {
    return SchemaGraph.constraintsOf(
            SchemaGraph.withInPlace(List.of(schema)), Constraint.Properties.class)
        .stream()
        .anyMatch(members -> !members.named().isEmpty());
  }

  private static void report(Shapes shapes, Location location, String message, String fix) {
    shapes.diagnostics.report(ShapeRule.UNTYPED_VALUE, location, message, fix);
  }
}
