package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives each object variant of a union its name, and the key that it has in every version. */
final class ObjectVariants {
  private ObjectVariants() {}

  static List<UnionShape.Variant> of(ObjectUnion union, Function<ObjectMembers, Slot> slotOf) {
    List<ObjectUnion.Branch> branches = union.branches();
    Map<String, Long> titles = tally(branches, ObjectVariants::title);
    Map<String, Long> references = tally(branches, ObjectVariants::referenceName);
    Map<String, Long> keys = tally(branches, branch -> key(union, branch));
    Map<String, Integer> seen = new HashMap<>();
    List<UnionShape.Variant> variants = new ArrayList<>();
    for (ObjectUnion.Branch branch : branches) {
      String name = title(branch);
      if (name.isEmpty() || titles.getOrDefault(name, 0L) > 1) {
        name = referenceName(branch);
      }
      if (name.isEmpty() || references.getOrDefault(name, 0L) > 1) {
        name = madeUpName(union, branch);
      }
      String key = key(union, branch);
      if (keys.getOrDefault(key, 0L) > 1) {
        key += " " + seen.merge(key, 1, Integer::sum);
      }
      List<Schema> tests = union.rules().isEmpty() ? List.of() : branch.path();
      variants.add(
          new UnionShape.Variant(
              key, JsonType.OBJECT, branch.tags(), tests, name, slotOf.apply(branch.members())));
    }
    return variants;
  }

  /** No minor changes what a branch requires, so that identifies one that has no tag. */
  private static String key(ObjectUnion union, ObjectUnion.Branch branch) {
    return branch.tags().isEmpty()
        ? "requires " + new TreeSet<>(union.ownRequired(branch))
        : branch.tags().get(0);
  }

  /** A title that reads as a sentence makes no name. */
  private static String title(ObjectUnion.Branch branch) {
    String title = last(branch).annotations().title();
    return title == null || title.strip().split("\\s+", -1).length > 4 ? "" : title;
  }

  private static String referenceName(ObjectUnion.Branch branch) {
    List<Schema> targets =
        SchemaGraph.constraintsOf(
                SchemaGraph.withAllOf(List.of(last(branch))), Constraint.Ref.class)
            .stream()
            .map(Constraint.Ref::target)
            .toList();
    return targets.isEmpty()
        ? ""
        : Objects.requireNonNullElse(
            targets.get(0).annotations().javaName(),
            targets.get(0).origin().name().replaceFirst("(?i)[._-]schema$", ""));
  }

  private static String madeUpName(ObjectUnion union, ObjectUnion.Branch branch) {
    if (!branch.tags().isEmpty()) {
      return branch.tags().get(0);
    }
    return onlyIn(branch, union, ObjectMembers::required)
        .or(() -> onlyIn(branch, union, ObjectMembers::declared))
        .or(() -> union.ownRequired(branch).stream().findFirst())
        .map(name -> "with " + name)
        .orElse("Other");
  }

  private static Optional<String> onlyIn(
      ObjectUnion.Branch branch, ObjectUnion union, Function<ObjectMembers, Set<String>> names) {
    return names.apply(branch.members()).stream()
        .filter(
            name ->
                union.branches().stream()
                        .filter(one -> names.apply(one.members()).contains(name))
                        .count()
                    == 1)
        .findFirst();
  }

  private static Schema last(ObjectUnion.Branch branch) {
    return branch.path().get(branch.path().size() - 1);
  }

  private static Map<String, Long> tally(
      List<ObjectUnion.Branch> branches, Function<ObjectUnion.Branch, String> word) {
    return branches.stream().collect(Collectors.groupingBy(word, Collectors.counting()));
  }
}
