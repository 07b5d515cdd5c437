package dev.eventwright.internal.model.shape;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The object branches of a {@code oneOf} or {@code anyOf}, where they are different kinds of object
 * and not merely rules on one kind.
 *
 * @param tag the property whose value tells the branches apart, if there is one
 * @param branches two or more, in the order in which a reader tries them
 * @param rules the choice itself. Empty when every branch requires the tag, since no object can
 *     then match two
 */
record ObjectUnion(
    @Nullable String tag, List<ObjectUnion.Branch> branches, List<Constraint> rules) {
  static final Set<JsonType> OBJECT = Set.of(JsonType.OBJECT);

  /** More tests than this would make a reader too long, and too slow. */
  private static final int MAX_TESTED_BRANCHES = 200;

  /**
   * One kind of object.
   *
   * @param path the branch, and those inside it that were chosen
   * @param members all that such an object must meet
   */
  record Branch(List<Schema> path, ObjectMembers members, List<String> tags) {}

  /** Returns the first choice that is a union, if any is. One with a required tag comes first. */
  static Optional<ObjectUnion> find(FlatConstraints all, AllowedTypes allowedTypes) {
    Map<Constraint.Choice, List<Branch>> choices = new LinkedHashMap<>();
    for (Constraint.Choice choice : all.all(Constraint.Choice.class)) {
      List<Branch> branches = branchesOf(all.anonymous(), choice, List.of(), allowedTypes);
      if (branches.size() > 1) {
        Optional<ObjectUnion> tagged = byRequiredTag(branches, allowedTypes);
        if (tagged.isPresent()) {
          return tagged;
        }
        choices.put(choice, branches);
      }
    }
    return choices.entrySet().stream()
        .flatMap(one -> byTests(all, one.getKey(), one.getValue(), allowedTypes).stream())
        .findFirst();
  }

  /** Returns the names that this branch requires, and some other branch does not. */
  List<String> ownRequired(Branch branch) {
    return branch.members.required().stream()
        .filter(name -> !branches.stream().allMatch(one -> one.members.required().contains(name)))
        .toList();
  }

  private static List<Branch> branchesOf(
      FlatConstraints all,
      Constraint.Choice choice,
      List<Schema> above,
      AllowedTypes allowedTypes) {
    List<Branch> branches = new ArrayList<>();
    for (Schema branch : allowedTypes.liveBranches(choice, OBJECT)) {
      FlatConstraints chosen = allowedTypes.narrow(all.choose(choice, branch), OBJECT);
      List<Schema> path = Stream.concat(above.stream(), Stream.of(branch)).toList();
      branches.add(new Branch(path, new ObjectMembers(chosen, allowedTypes), List.of()));
    }
    return branches;
  }

  private static Optional<ObjectUnion> byRequiredTag(
      List<Branch> branches, AllowedTypes allowedTypes) {
    return branches.get(0).members.required().stream()
        .filter(name -> branches.stream().allMatch(one -> one.members.required().contains(name)))
        .flatMap(name -> tagged(name, branches, allowedTypes).stream())
        .filter(union -> union.branches.stream().noneMatch(one -> one.tags.isEmpty()))
        .findFirst();
  }

  private static Optional<ObjectUnion> byTests(
      FlatConstraints all,
      Constraint.Choice choice,
      List<Branch> direct,
      AllowedTypes allowedTypes) {
    ObjectMembers outer = new ObjectMembers(all, allowedTypes);
    List<Branch> branches = flattened(direct, outer, allowedTypes);
    if (branches.size() > MAX_TESTED_BRANCHES) {
      return Optional.empty();
    }
    Optional<ObjectUnion> tagged =
        branches.get(0).members.names().stream()
            .flatMap(name -> tagged(name, branches, allowedTypes).stream())
            .findFirst();
    if (tagged.isPresent()) {
      return Optional.of(new ObjectUnion(tagged.get().tag, tagged.get().branches, List.of(choice)));
    }
    // Branches that only require or limit the object's own properties are rules on one record.
    boolean addProperties =
        branches.stream().allMatch(one -> !outer.declared().containsAll(one.members.declared()));
    boolean nameAny = branches.stream().anyMatch(one -> !one.members.names().isEmpty());
    if (!(outer.isFreeForm() ? nameAny : addProperties)) {
      return Optional.empty();
    }
    return choice.exclusive()
        ? Optional.of(new ObjectUnion(null, branches, List.of(choice)))
        : overlapping(choice, branches, allowedTypes);
  }

  /** Replaces each branch that is nothing but another choice by the branches of that choice. */
  private static List<Branch> flattened(
      List<Branch> direct, ObjectMembers outer, AllowedTypes allowedTypes) {
    List<Branch> flat = new ArrayList<>(direct);
    List<Constraint.Choice> beside = outer.constraints().all(Constraint.Choice.class);
    for (int i = 0; i < flat.size() && flat.size() <= MAX_TESTED_BRANCHES; ) {
      Branch branch = flat.get(i);
      FlatConstraints own = branch.members.constraints();
      List<Constraint.Choice> inner = new ArrayList<>(own.all(Constraint.Choice.class));
      inner.removeAll(beside);
      List<Branch> parts =
          inner.size() == 1
                  && inner.get(0).exclusive()
                  && outer.declared().containsAll(branch.members.declared())
              ? branchesOf(own.anonymous(), inner.get(0), branch.path, allowedTypes)
              : List.of();
      if (parts.size() > 1) {
        flat.remove(i);
        flat.addAll(i, parts);
      } else {
        i++;
      }
    }
    return flat;
  }

  /**
   * An object can match several branches of an {@code anyOf}. It is read as the one that requires
   * most, which keeps the members of the others. Branches that require the same are parts of one
   * record, unless they are closed.
   */
  private static Optional<ObjectUnion> overlapping(
      Constraint.Choice choice, List<Branch> branches, AllowedTypes allowedTypes) {
    List<Branch> open = branches.stream().filter(one -> !one.members.isClosed()).toList();
    if (open.stream().map(one -> one.members.required()).distinct().count() < open.size()) {
      return Optional.empty();
    }
    List<Branch> ordered = new ArrayList<>();
    for (Branch branch : branches) {
      ObjectMembers keeping =
          ObjectMembers.ofOverlapping(branch.members.constraints(), choice, allowedTypes);
      ordered.add(branch.members.isClosed() ? branch : new Branch(branch.path, keeping, List.of()));
    }
    ordered.sort(Comparator.comparing(one -> -one.members.required().size()));
    return Optional.of(new ObjectUnion(null, ordered, List.of(choice)));
  }

  /** One branch may list no tags, if it rejects all those of the others. */
  private static Optional<ObjectUnion> tagged(
      String name, List<Branch> untagged, AllowedTypes allowedTypes) {
    Set<JsonValue> taken = new HashSet<>();
    List<Branch> branches = new ArrayList<>();
    List<FlatConstraints> unlisted = new ArrayList<>();
    for (Branch branch : untagged) {
      FlatConstraints tag = branch.members.member(name);
      List<JsonValue> values = allowedTypes.values(tag, AllowedTypes.NOT_NULL).orElse(List.of());
      if (values.isEmpty()) {
        unlisted.add(tag);
      } else if (allowedTypes.acceptsNull(tag)) {
        return Optional.empty();
      }
      List<String> tags = new ArrayList<>();
      for (JsonValue value : values) {
        if (!(value instanceof JsonValue.JsonString text)
            || text.value().length() > EnumShape.LONGEST_CONSTANT
            || !taken.add(text)
            || taken.size() > EnumShape.MAX_CONSTANTS) {
          return Optional.empty();
        }
        tags.add(text.value());
      }
      branches.add(new Branch(branch.path, branch.members, List.copyOf(tags)));
    }
    boolean apart =
        unlisted.isEmpty()
            || (unlisted.size() == 1
                && taken.stream().noneMatch(value -> allowedTypes.accepts(unlisted.get(0), value)));
    return apart ? Optional.of(new ObjectUnion(name, branches, List.of())) : Optional.empty();
  }
}
