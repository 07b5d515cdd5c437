package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A choice of objects that one required property tells apart. No object can match two branches, so
 * {@code anyOf} and {@code oneOf} mean the same here.
 *
 * @param property the tag's name
 * @param branches two or more
 */
record Tagging(String property, List<Branch> branches) {
  static final Set<JsonType> OBJECT = Set.of(JsonType.OBJECT);

  /** All that an object with one of these tags must meet. */
  record Branch(List<String> tags, Members members) {}

  /** Returns the first choice that has a tag, if any does. */
  static Optional<Tagging> find(Conjunction all, Possibilities possibilities) {
    for (Constraint.Choice choice : all.all(Constraint.Choice.class)) {
      List<Members> objects = new ArrayList<>();
      for (Schema branch : possibilities.liveBranches(choice, OBJECT)) {
        Conjunction chosen = possibilities.narrow(all.anonymous().choose(choice, branch), OBJECT);
        objects.add(new Members(chosen, possibilities));
      }
      for (String name : objects.size() < 2 ? Set.<String>of() : objects.get(0).required()) {
        Optional<Tagging> tagging = by(name, objects, possibilities);
        if (tagging.isPresent()) {
          return tagging;
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Tagging> by(
      String name, List<Members> objects, Possibilities possibilities) {
    Set<String> taken = new HashSet<>();
    List<Branch> branches = new ArrayList<>();
    for (Members object : objects) {
      Conjunction tag = object.member(name);
      List<JsonValue> values = possibilities.values(tag, Possibilities.NOT_NULL).orElse(List.of());
      if (!object.required().contains(name) || values.isEmpty() || possibilities.acceptsNull(tag)) {
        return Optional.empty();
      }
      List<String> tags = new ArrayList<>();
      for (JsonValue value : values) {
        if (!(value instanceof JsonValue.JsonString text)
            || text.value().length() > EnumShape.LONGEST_CONSTANT
            || !taken.add(text.value())
            || taken.size() > EnumShape.MAX_CONSTANTS) {
          return Optional.empty();
        }
        tags.add(text.value());
      }
      branches.add(new Branch(List.copyOf(tags), object));
    }
    return Optional.of(new Tagging(name, branches));
  }
}
