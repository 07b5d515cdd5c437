package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.write.SchemaNumbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cuts two versions of a payload down to the members that differ, so that a proof costs as much as
 * the edit and not as much as the schema.
 *
 * <p>Where no rule ties an object's members to each other, each is compatible or not by itself, and
 * one that both versions declare alike is. So if the parts are compatible, the payloads are. Any
 * other schema, such as one with {@code oneOf} or {@code uniqueItems}, stays whole.
 */
final class ChangedMembers {
  /** Keeps the stack short. What is deeper stays whole. */
  private static final int MAX_DEPTH = 40;

  /** The older and the newer version of a schema. */
  record Pair(Schema before, Schema after) {}

  private final SchemaNumbers numbers = new SchemaNumbers();
  private final Map<Pair, Pair> parts = new HashMap<>();
  private boolean leftOutAny;

  private ChangedMembers() {}

  /** Returns the two payloads without their unchanged members, if they have any. */
  static Optional<Pair> of(Schema old, Schema payload) {
    ChangedMembers walk = new ChangedMembers();
    Pair part = walk.partOf(new Pair(old, payload), 0);
    return walk.leftOutAny ? Optional.of(part) : Optional.empty();
  }

  private Pair partOf(Pair whole, int depth) {
    // A pair that recurs inside itself stays whole there.
    Pair part = parts.putIfAbsent(whole, whole);
    if (part == null) {
      part = depth == MAX_DEPTH ? whole : cut(whole, depth + 1);
      parts.put(whole, part);
    }
    return part;
  }

  private Pair cut(Pair whole, int depth) {
    Constraint before = contentOf(whole.before());
    Constraint after = contentOf(whole.after());
    if (before instanceof Constraint.Ref was && after instanceof Constraint.Ref now) {
      Pair target = partOf(new Pair(was.target(), now.target()), depth);
      return new Pair(
          with(whole.before(), new Constraint.Ref(was.location(), target.before()), Set.of()),
          with(whole.after(), new Constraint.Ref(now.location(), target.after()), Set.of()));
    } else if (before instanceof Constraint.Items was && after instanceof Constraint.Items now) {
      Pair item = partOf(new Pair(was.nested().get(0), now.nested().get(0)), depth);
      return new Pair(
          withItems(whole.before(), item.before()), withItems(whole.after(), item.after()));
    } else if (before instanceof Constraint.Properties was
        && after instanceof Constraint.Properties now) {
      return cutObjects(whole, was, now, depth);
    }
    return whole;
  }

  private Pair cutObjects(
      Pair whole, Constraint.Properties was, Constraint.Properties now, int depth) {
    Map<String, Schema> before = new LinkedHashMap<>(was.named());
    Map<String, Schema> after = new LinkedHashMap<>(now.named());
    Set<String> requiredBefore = requiredBy(whole.before());
    Set<String> requiredAfter = requiredBy(whole.after());
    Set<String> unchanged = new HashSet<>();
    for (Map.Entry<String, Schema> member : was.named().entrySet()) {
      String name = member.getKey();
      Schema later = now.named().get(name);
      if (later == null) {
        continue;
      }
      if (requiredBefore.contains(name) != requiredAfter.contains(name)
          || !numbers.areAlike(member.getValue(), later)) {
        Pair part = partOf(new Pair(member.getValue(), later), depth);
        before.put(name, part.before());
        after.put(name, part.after());
      } else if (unchanged.isEmpty()) {
        // An object with no properties would be a map, so one name stays.
        Constraint flag = new Constraint.Types(later.location(), Set.of(JsonType.BOOLEAN));
        Schema standIn = Schema.of(later.location(), List.of(flag));
        before.put(name, standIn);
        after.put(name, standIn);
        unchanged.add(name);
      } else {
        before.remove(name);
        after.remove(name);
        unchanged.add(name);
      }
    }
    leftOutAny |= !unchanged.isEmpty();
    return new Pair(
        with(whole.before(), withNamed(was, before), unchanged),
        with(whole.after(), withNamed(now, after), unchanged));
  }

  /** Returns the one constraint that leads inside the value, if nothing else depends on that. */
  private static @Nullable Constraint contentOf(Schema schema) {
    List<Constraint> others = new ArrayList<>(schema.constraints());
    others.removeIf(
        rule ->
            rule instanceof Constraint.Types
                || rule instanceof Constraint.Required
                || (rule instanceof Constraint.Size size && size.of() == JsonType.ARRAY));
    // Whether a default is valid depends on every member.
    if (others.size() != 1 || schema.annotations().defaultValue() != null) {
      return null;
    }
    Constraint content = others.get(0);
    boolean plain =
        (content instanceof Constraint.Ref && schema.constraints().size() == 1)
            || (content instanceof Constraint.Items items
                && items.prefix().isEmpty()
                && items.rest() != null)
            || (content instanceof Constraint.Properties object && object.patterns().isEmpty());
    return plain ? content : null;
  }

  private static Set<String> requiredBy(Schema schema) {
    Set<String> names = new HashSet<>();
    SchemaGraph.constraintsOf(List.of(schema), Constraint.Required.class)
        .forEach(required -> names.addAll(required.names()));
    return names;
  }

  private static Constraint withNamed(Constraint.Properties object, Map<String, Schema> named) {
    return new Constraint.Properties(object.location(), named, Map.of(), object.additional());
  }

  private static Schema withItems(Schema array, Schema item) {
    return with(array, new Constraint.Items(array.location(), List.of(), item), Set.of());
  }

  /** Returns a copy of the schema with other content, which does not require these names. */
  private static Schema with(Schema schema, Constraint content, Set<String> leftOut) {
    List<Constraint> rules = new ArrayList<>();
    for (Constraint rule : schema.constraints()) {
      if (rule instanceof Constraint.Required required) {
        List<String> names = new ArrayList<>(required.names());
        names.removeAll(leftOut);
        rules.add(new Constraint.Required(rule.location(), names));
      } else {
        rules.add(rule.getClass() == content.getClass() ? content : rule);
      }
    }
    Schema copy = new Schema(schema.location(), schema.origin(), schema.annotations());
    copy.define(rules);
    return copy;
  }
}
