package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.shape.EnumShape;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Slot;
import dev.eventwright.internal.model.shape.UnionShape;
import dev.eventwright.internal.model.solver.Rejection;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the changes between two payloads that do not affect validity: added and removed properties,
 * defaults, and the known values of extensible enums. A type that is used in several places is
 * compared once, at the place nearest to the root.
 */
final class PropertyChanges {
  private record Pair(List<String> path, Shape before, Shape after, Location location) {}

  private final Deque<Pair> waiting = new ArrayDeque<>();
  private final Set<List<Shape>> compared = new HashSet<>();
  private final Set<Change> changes = new LinkedHashSet<>();
  private final Set<Change> additions = new HashSet<>();
  private final Set<Change> closures = new LinkedHashSet<>();

  private PropertyChanges() {}

  static PropertyChanges compare(NamedShape before, NamedShape after) {
    PropertyChanges walk = new PropertyChanges();
    walk.waiting.add(new Pair(List.of(), before, after, after.source().notes().location()));
    while (!walk.waiting.isEmpty()) {
      walk.compare(walk.waiting.remove());
    }
    return walk;
  }

  List<Change> changes() {
    return List.copyOf(changes);
  }

  boolean addsProperty(Change change) {
    return additions.contains(change);
  }

  /**
   * Returns the objects that were closed or opened. That may change nothing, if other keywords have
   * the same effect.
   */
  List<Change> closures() {
    return List.copyOf(closures);
  }

  private void compare(Pair pair) {
    boolean mayRecur = pair.before() instanceof NamedShape || pair.after() instanceof NamedShape;
    if (mayRecur && !compared.add(List.of(pair.before(), pair.after()))) {
      return;
    }
    List<Shape> before = variants(pair.before());
    List<Shape> after = variants(pair.after());
    compareKnownValues(pair, knownValues(before), knownValues(after));
    for (Shape.ListOf old : only(Shape.ListOf.class, before)) {
      for (Shape.ListOf list : only(Shape.ListOf.class, after)) {
        descend(pair, Rejection.ANY, old.items(), list.items(), pair.location());
      }
    }
    for (Shape old : before.stream().filter(PropertyChanges::isObject).toList()) {
      compareObjects(pair, old, heirs(old, pair.before(), pair.after()));
    }
  }

  /** Returns the objects of {@code after} that read what one variant of {@code before} did. */
  static List<Shape> heirs(Shape old, Shape before, Shape after) {
    if (before instanceof UnionShape union && after instanceof UnionShape later) {
      for (UnionShape.Variant was : union.variants()) {
        for (UnionShape.Variant now : later.variants()) {
          if (was.slot().shape().equals(old)
              && !was.isChosenByType()
              && was.key().equals(now.key())
              && was.tags().equals(now.tags())) {
            return List.of(now.slot().shape());
          }
        }
      }
    }
    String tag = tagOf(before, tagOf(after, ""));
    Set<JsonValue> tags = tags(old, tag);
    return variants(after).stream()
        .filter(one -> isObject(one) && overlaps(tags, one, tag))
        .toList();
  }

  /** Compares an object with its successors. There are several if it was split into a union. */
  private void compareObjects(Pair pair, Shape old, List<Shape> heirs) {
    Map<String, Property> before = properties(old);
    Set<String> removed = new LinkedHashSet<>(heirs.isEmpty() ? Set.of() : before.keySet());
    Location location = pair.location();
    for (Shape heir : heirs) {
      location = heir instanceof RecordShape record ? record.source().notes().location() : location;
      for (Property property : properties(heir).values()) {
        removed.remove(property.name());
        compareProperty(pair, before.get(property.name()), property);
      }
      compareClosure(pair, old, heir, location);
      descend(pair, Rejection.ANY, others(old), others(heir), location);
    }
    for (String name : removed) {
      String path = JsonPaths.pointer(below(pair, name));
      String text = "the property " + path + " is removed";
      changes.add(
          new Change(
              GateRule.PROPERTY_REMOVED, path, BreakDirection.FORWARD, text, location, null));
    }
  }

  private void compareClosure(Pair pair, Shape old, Shape heir, Location location) {
    if (old instanceof RecordShape before
        && heir instanceof RecordShape after
        && before.isClosed() != after.isClosed()) {
      String path = JsonPaths.pointer(pair.path());
      String text =
          "%s %s additionalProperties: false"
              .formatted(
                  path.isEmpty() ? "the payload" : path, after.isClosed() ? "gains" : "loses");
      closures.add(Change.safe(path, text, location));
    }
  }

  private void compareProperty(Pair pair, @Nullable Property old, Property property) {
    String path = JsonPaths.pointer(below(pair, property.name()));
    Location location = property.notes().location();
    if (old == null) {
      String kind = property.required() ? "required" : "optional";
      Change addition =
          Change.safe(path, "the " + kind + " property " + path + " is added", location);
      changes.add(addition);
      additions.add(addition);
      return;
    }
    if (!Objects.equals(old.defaultValue(), property.defaultValue())) {
      String text =
          "the default of %s changes from %s to %s"
              .formatted(path, defaultOf(old), defaultOf(property));
      // Where either version requires the property, only a builder can tell the difference.
      boolean neverAbsent = old.required() || property.required();
      changes.add(
          neverAbsent
              ? Change.safe(path, text, location)
              : Change.of(GateRule.DEFAULT_CHANGED, path, text, location));
    }
    descend(pair, property.name(), old.slot(), property.slot(), location);
  }

  private void compareKnownValues(Pair pair, Set<JsonValue> before, Set<JsonValue> after) {
    noteMissing(pair, after, before, "gains");
    noteMissing(pair, before, after, "loses");
  }

  private void noteMissing(Pair pair, Set<JsonValue> values, Set<JsonValue> from, String verb) {
    String path = JsonPaths.pointer(pair.path());
    for (JsonValue value : values) {
      if (!from.contains(value)) {
        String text = "%s %s the known value %s".formatted(path, verb, value);
        changes.add(Change.safe(path, text, pair.location()));
      }
    }
  }

  private void descend(
      Pair pair, String step, @Nullable Slot before, @Nullable Slot after, Location location) {
    if (before != null && after != null) {
      waiting.add(new Pair(below(pair, step), before.shape(), after.shape(), location));
    }
  }

  private static List<String> below(Pair pair, String step) {
    return Stream.concat(pair.path().stream(), Stream.of(step)).toList();
  }

  private static String defaultOf(Property property) {
    return Objects.toString(property.defaultValue(), "none");
  }

  static List<Shape> variants(Shape shape) {
    // The variant for all other types holds none of those that the rest describe.
    return shape instanceof UnionShape union
        ? union.variants().stream()
            .filter(one -> one.type() != null)
            .map(one -> one.slot().shape())
            .toList()
        : List.of(shape);
  }

  private static <S extends Shape> List<S> only(Class<S> kind, List<Shape> shapes) {
    return shapes.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  private static Set<JsonValue> knownValues(List<Shape> shapes) {
    Set<JsonValue> known = new LinkedHashSet<>();
    only(EnumShape.class, shapes).stream()
        .filter(EnumShape::isExtensible)
        .forEach(open -> known.addAll(open.values()));
    return known;
  }

  static boolean isObject(Shape shape) {
    return shape instanceof RecordShape || shape instanceof Shape.MapOf;
  }

  static Map<String, Property> properties(Shape object) {
    Map<String, Property> byName = new LinkedHashMap<>();
    if (object instanceof RecordShape record) {
      record.properties().stream()
          .filter(property -> !property.slot().isForbidden())
          .forEach(property -> byName.put(property.name(), property));
    }
    return byName;
  }

  static @Nullable Slot others(Shape object) {
    return object instanceof RecordShape record ? record.extras() : ((Shape.MapOf) object).values();
  }

  private static String tagOf(Shape shape, String otherwise) {
    return shape instanceof UnionShape union ? Objects.toString(union.tag(), otherwise) : otherwise;
  }

  /** Returns the values that an object's tag can have, or none when they are not listed. */
  private static Set<JsonValue> tags(Shape object, String tag) {
    if (!tag.isEmpty() && object instanceof RecordShape record) {
      for (Property property : record.properties()) {
        if (property.name().equals(tag)
            && property.slot().shape() instanceof EnumShape listed
            && !listed.isExtensible()) {
          return Set.copyOf(listed.values());
        }
      }
    }
    return Set.of();
  }

  private static boolean overlaps(Set<JsonValue> tags, Shape object, String tag) {
    Set<JsonValue> others = tags(object, tag);
    return tags.isEmpty() || others.isEmpty() || !Collections.disjoint(tags, others);
  }
}
