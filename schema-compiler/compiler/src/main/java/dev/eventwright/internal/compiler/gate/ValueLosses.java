package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.shape.NamedShape;
import dev.eventwright.internal.model.shape.Property;
import dev.eventwright.internal.model.shape.RecordShape;
import dev.eventwright.internal.model.shape.Shape;
import dev.eventwright.internal.model.shape.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the places where a newer reader accepts a payload, and keeps less of it than the older one
 * did. Whether a valid payload reaches such a place is left to the solver.
 */
final class ValueLosses {
  private static final int MAX_LOSSES = 100;

  /**
   * A loss, if a payload shows it.
   *
   * @param payloads those that would show it
   * @param declared whether the older version declares each property on the way. If not, only what
   *     its producers may send counts, so that a new optional object is no loss.
   * @param closed whether the newer version rejects the members, where it might have skipped them
   */
  record Candidate(Change change, Schema payloads, boolean declared, boolean closed) {}

  private record Pair(PayloadQuery place, Shape before, Shape after, boolean declared) {}

  private final Deque<Pair> waiting = new ArrayDeque<>();
  private final Set<List<?>> compared = new HashSet<>();
  private final List<Candidate> found = new ArrayList<>();

  private ValueLosses() {}

  static List<Candidate> between(NamedShape before, NamedShape after) {
    ValueLosses walk = new ValueLosses();
    PayloadQuery root = PayloadQuery.root(after.source().notes().location());
    walk.waiting.add(new Pair(root, before, after, true));
    while (!walk.waiting.isEmpty() && walk.found.size() < MAX_LOSSES) {
      walk.compare(walk.waiting.remove());
    }
    return walk.found;
  }

  private void compare(Pair pair) {
    if (pair.after() instanceof NamedShape
        && !compared.add(List.of(pair.before(), pair.after(), pair.declared()))) {
      return;
    }
    List<Shape> after = PropertyChanges.variants(pair.after());
    for (Shape old : PropertyChanges.variants(pair.before())) {
      Shape items = old instanceof Shape.ListOf list ? list.items().shape() : asOpen(old);
      for (Shape shape : after) {
        if (items != null && shape instanceof Shape.ListOf list) {
          waiting.add(new Pair(pair.place().item(), items, list.items().shape(), pair.declared()));
        }
      }
      if (old instanceof Shape.Any || PropertyChanges.isObject(old)) {
        compareObjects(pair, old, PropertyChanges.heirs(old, pair.before(), pair.after()));
      }
    }
  }

  private void compareObjects(Pair pair, Shape old, List<Shape> heirs) {
    Map<String, Property> before = PropertyChanges.properties(old);
    Shape kept = othersOf(old);
    for (Shape heir : heirs) {
      Map<String, Property> after = PropertyChanges.properties(heir);
      PayloadQuery place = pair.place().in(old).in(heir);
      for (Property property : after.values()) {
        PayloadQuery member = place.member(property.name());
        Property was = before.get(property.name());
        if (was != null) {
          waiting.add(
              new Pair(member, was.slot().shape(), property.slot().shape(), pair.declared()));
          compareNulls(member, was, property, pair.declared());
        } else if (kept != null) {
          waiting.add(new Pair(member, kept, property.slot().shape(), false));
        }
      }
      Set<String> names = new HashSet<>(before.keySet());
      names.addAll(after.keySet());
      Shape stillKept = othersOf(heir);
      if (kept != null && stillKept != null) {
        waiting.add(new Pair(place.otherMember(names), kept, stillKept, pair.declared()));
      } else if (stillKept == null && heir instanceof RecordShape record) {
        Location location = record.source().notes().location();
        if (kept != null) {
          String what =
              (record.isClosed() ? "reject" : "drop")
                  + " the members that they do not declare, which old ones keep";
          Change change = change(GateRule.MEMBERS_DROPPED, place, what, location);
          Schema payloads = place.otherMember(names).holdingAnything();
          found.add(new Candidate(change, payloads, pair.declared(), record.isClosed()));
        }
        for (String name : before.keySet()) {
          if (!after.containsKey(name) && !(pair.declared() && isRemoved(name, heirs))) {
            PayloadQuery member = place.member(name);
            String what = "drop this property, which old ones keep";
            Change change = change(GateRule.MEMBERS_DROPPED, member, what, location);
            found.add(new Candidate(change, member.holdingAnything(), pair.declared(), false));
          }
        }
      }
    }
  }

  /** {@link PropertyChanges} reports those. */
  private static boolean isRemoved(String name, List<Shape> heirs) {
    return heirs.stream().noneMatch(heir -> PropertyChanges.properties(heir).containsKey(name));
  }

  private void compareNulls(
      PayloadQuery member, Property old, Property property, boolean declared) {
    if (!old.alwaysWritten()
        && tellsNullFromAbsent(old)
        && property.slot().nullable()
        && !tellsNullFromAbsent(property)) {
      String what = "read null as absent, which old ones tell apart";
      Change change = change(GateRule.NULL_LOST, member, what, property.notes().location());
      found.add(new Candidate(change, member.holding(new JsonValue.JsonNull()), declared, false));
    }
  }

  private static boolean tellsNullFromAbsent(Property property) {
    return property.keepsNull()
        || property.alwaysWritten()
        || property.slot().shape() instanceof Shape.Any;
  }

  private static Change change(GateRule rule, PayloadQuery place, String what, Location location) {
    String path = place.path();
    String text = Change.whatConsumersDo(path, BreakDirection.BACKWARD, what);
    return new Change(rule, path, BreakDirection.BACKWARD, text, location, null);
  }

  /** Returns the shape in which an object keeps its undeclared members, if it does. */
  private static @Nullable Shape othersOf(Shape object) {
    if (object instanceof Shape.Any) {
      return asOpen(object);
    }
    Slot others = PropertyChanges.others(object);
    return others == null ? null : others.shape();
  }

  /** A {@code JsonValue} keeps all that is inside it. */
  private static @Nullable Shape asOpen(Shape shape) {
    return shape instanceof Shape.Any ? new Shape.Any(List.of()) : null;
  }
}
