package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.JsonType;
import dev.eventwright.internal.model.contract.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sorts an array's constraints into what describes every item, and the rest. */
final class ArrayItems {
  private final FlatConstraints all;
  private final AllowedTypes allowedTypes;
  private final List<Constraint.Items> uniform;

  ArrayItems(FlatConstraints all, AllowedTypes allowedTypes) {
    this.all = all;
    this.allowedTypes = allowedTypes;
    this.uniform =
        all.all(Constraint.Items.class).stream().filter(items -> items.prefix().isEmpty()).toList();
  }

  /**
   * Returns what every item meets. In a tuple, or a choice of arrays, that is one of several
   * schemas.
   */
  FlatConstraints each() {
    List<Schema> schemas = uniform.stream().flatMap(items -> items.nested().stream()).toList();
    List<Schema> alternatives = schemas.isEmpty() ? alternatives(all) : List.of();
    return alternatives.isEmpty()
        ? FlatConstraints.of(schemas, all.location())
        : FlatConstraints.ofAny(alternatives, all.location());
  }

  /** Returns the constraints that reading item by item does not check. */
  List<Constraint> others() {
    List<Constraint> others = new ArrayList<>(all.about(JsonType.ARRAY));
    others.removeAll(uniform);
    return others;
  }

  /** Returns a tuple that any items may follow. */
  Optional<Constraint.Items> openTuple() {
    return all.all(Constraint.Items.class).stream()
        .filter(items -> !coversAll(items, all))
        .findFirst();
  }

  /** Returns schemas of which every item meets one, or none if an item can be anything. */
  private List<Schema> alternatives(FlatConstraints array) {
    for (Constraint.Items items : array.all(Constraint.Items.class)) {
      if (coversAll(items, array)
          && items.nested().stream().noneMatch(one -> one.constraints().isEmpty())) {
        return items.nested();
      }
    }
    for (Constraint.Choice choice : array.all(Constraint.Choice.class)) {
      List<List<Schema>> ofBranches =
          allowedTypes.liveBranches(choice, Set.of(JsonType.ARRAY)).stream()
              .map(branch -> FlatConstraints.of(List.of(branch), branch.location()))
              .map(
                  branch ->
                      branch.all(Constraint.Choice.class).isEmpty()
                          ? alternatives(branch)
                          : List.<Schema>of())
              .toList();
      if (ofBranches.stream().noneMatch(List::isEmpty)) {
        return ofBranches.stream().flatMap(List::stream).toList();
      }
    }
    return List.of();
  }

  private static boolean coversAll(Constraint.Items items, FlatConstraints array) {
    return items.rest() != null
        || array.all(Constraint.Size.class).stream()
            .anyMatch(
                size ->
                    size.of() == JsonType.ARRAY
                        && size.upper()
                        && size.limit() <= items.prefix().size());
  }
}
