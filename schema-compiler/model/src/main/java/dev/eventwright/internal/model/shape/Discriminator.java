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
 * The required property, or tag, whose value tells the object branches of a {@code oneOf} or {@code
 * anyOf} apart. No object can match two branches, so the two keywords mean the same here.
 *
 * @param property the tag's name
 * @param branches two or more
 */
record Discriminator(String property, List<Branch> branches) {
  static final Set<JsonType> OBJECT = Set.of(JsonType.OBJECT);

  /** All that an object with one of these tags must meet. */
  record Branch(List<String> tags, ObjectMembers members) {}

  /** Returns the first choice that has a tag, if any does. */
  static Optional<Discriminator> find(FlatConstraints all, AllowedTypes allowedTypes) {
    for (Constraint.Choice choice : all.all(Constraint.Choice.class)) {
      List<ObjectMembers> objects = new ArrayList<>();
      for (Schema branch : allowedTypes.liveBranches(choice, OBJECT)) {
        FlatConstraints chosen =
            allowedTypes.narrow(all.anonymous().choose(choice, branch), OBJECT);
        objects.add(new ObjectMembers(chosen, allowedTypes));
      }
      for (String name : objects.size() < 2 ? Set.<String>of() : objects.get(0).required()) {
        Optional<Discriminator> discriminator = by(name, objects, allowedTypes);
        if (discriminator.isPresent()) {
          return discriminator;
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Discriminator> by(
      String name, List<ObjectMembers> objects, AllowedTypes allowedTypes) {
    Set<String> taken = new HashSet<>();
    List<Branch> branches = new ArrayList<>();
    for (ObjectMembers object : objects) {
      FlatConstraints tag = object.member(name);
      List<JsonValue> values = allowedTypes.values(tag, AllowedTypes.NOT_NULL).orElse(List.of());
      if (!object.required().contains(name) || values.isEmpty() || allowedTypes.acceptsNull(tag)) {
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
    return Optional.of(new Discriminator(name, branches));
  }
}
