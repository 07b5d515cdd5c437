package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.compiler.gate.PositionPairs.Pair;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaAnnotations;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the changes to what a payload's schemas say beside their rules. None needs a new version,
 * but a value that stops being masked is {@link GateRule#SENSITIVE_REMOVED}.
 */
final class AnnotationChanges {
  private final Pair pair;
  private final String place;
  private final Location location;
  private final List<Change> changes;

  private AnnotationChanges(Pair pair, List<Change> changes) {
    this.pair = pair;
    this.place = pair.path.isEmpty() ? "the payload" : pair.path;
    this.location = pair.after.schemas().get(0).location();
    this.changes = changes;
  }

  static List<Change> between(Schema old, Schema payload) {
    List<Change> changes = new ArrayList<>();
    if (!PayloadChanges.areSpelledAlike(old, payload)) {
      PositionPairs.of(old, payload).forEach(pair -> new AnnotationChanges(pair, changes).find());
    }
    return changes;
  }

  private void find() {
    List<Schema> before = pair.before.schemas();
    List<Schema> after = pair.after.schemas();
    compareMarks(place, before, after, after);
    Collection<Schema> names = nameSchemas(pair.after);
    List<Schema> namesOrObject = Stream.concat(names.stream(), after.stream()).toList();
    compareMarks("each name in " + place, nameSchemas(pair.before), names, namesOrObject);
    if (any(before, SchemaAnnotations::deprecated) != any(after, SchemaAnnotations::deprecated)) {
      boolean now = any(after, SchemaAnnotations::deprecated);
      note(place + (now ? " is deprecated" : " is no longer deprecated"));
    }
    if (!any(before, SchemaAnnotations::keepNull) && any(after, SchemaAnnotations::keepNull)) {
      note(place + " gains x-keep-null");
    }
    if (!prose(before).equals(prose(after))) {
      note("the description of " + place + " is edited");
    }
  }

  /**
   * Compares the marks of a value, or of an object's names.
   *
   * @param mayOptOut the schemas whose {@code x-sensitive: false} shows that a removal is meant
   */
  private void compareMarks(
      String what, Collection<Schema> before, Collection<Schema> after, List<Schema> mayOptOut) {
    boolean marked = any(after, SchemaAnnotations::sensitive);
    if (marked == any(before, SchemaAnnotations::sensitive)) {
      return;
    }
    String unmasked = what + " loses x-sensitive, so logs and error messages can show it";
    if (marked) {
      note(what + " gains x-sensitive");
    } else if (pair.insideSensitive || pair.after.isSensitive()) {
      note(what + " loses x-sensitive, and is still masked");
    } else if (any(mayOptOut, SchemaAnnotations::notSensitive)) {
      note(unmasked);
    } else {
      changes.add(Change.of(GateRule.SENSITIVE_REMOVED, pair.path, unmasked, location));
    }
  }

  private void note(String text) {
    changes.add(Change.safe(pair.path, text, location));
  }

  private static Set<Schema> nameSchemas(PayloadPosition position) {
    return SchemaGraph.withInPlace(
        SchemaGraph.constraintsOf(position.schemas(), Constraint.PropertyNames.class).stream()
            .map(Constraint.PropertyNames::schema)
            .toList());
  }

  private static boolean any(Collection<Schema> schemas, Predicate<SchemaAnnotations> says) {
    return schemas.stream().map(Schema::annotations).anyMatch(says);
  }

  private static Set<String> prose(List<Schema> schemas) {
    return schemas.stream()
        .map(Schema::annotations)
        .flatMap(notes -> Stream.of(notes.title(), notes.description()))
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }
}
