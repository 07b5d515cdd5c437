package dev.eventwright.internal.model.contract;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Finds the schemas that can be reached from others, through references and subschemas. */
public final class SchemaGraph {
  private SchemaGraph() {}

  /** Returns every schema that a constraint applies, in place or nested. */
  public static List<Schema> children(Constraint constraint) {
    // No constraint has both.
    List<Schema> inPlace = constraint.inPlace();
    return inPlace.isEmpty() ? constraint.nested() : inPlace;
  }

  /**
   * Returns the given schemas and all that may apply to the same value, such as a choice's
   * branches.
   */
  public static Set<Schema> withInPlace(Collection<Schema> roots) {
    return closure(roots, Constraint::inPlace);
  }

  /**
   * Returns the given schemas and all that always apply with them: {@code $ref} and {@code allOf}.
   */
  public static Set<Schema> withAllOf(Collection<Schema> roots) {
    return closure(
        roots,
        rule ->
            rule instanceof Constraint.Ref || rule instanceof Constraint.AllOf
                ? rule.inPlace()
                : List.of());
  }

  /** Returns the given schemas and all that they reach, each once, nearest first. */
  public static Set<Schema> reachableFrom(Collection<Schema> roots) {
    return closure(roots, SchemaGraph::children);
  }

  /** Returns the targets, and those of the schemas that reach one. */
  public static Set<Schema> leadingTo(Collection<Schema> targets, Collection<Schema> schemas) {
    Map<Schema, List<Schema>> parents = new HashMap<>();
    for (Schema schema : schemas) {
      for (Schema child : below(schema, SchemaGraph::children)) {
        parents.computeIfAbsent(child, unused -> new ArrayList<>()).add(schema);
      }
    }
    return Reachable.from(targets, schema -> parents.getOrDefault(schema, List.of()));
  }

  /** Returns the constraints that stand in these schemas themselves. */
  public static List<Constraint> constraintsOf(Collection<Schema> schemas) {
    return constraintsOf(schemas, Constraint.class);
  }

  /** Returns those of one kind. */
  public static <C extends Constraint> List<C> constraintsOf(
      Collection<Schema> schemas, Class<C> kind) {
    List<C> found = new ArrayList<>();
    for (Schema schema : schemas) {
      for (Constraint constraint : schema.constraints()) {
        if (kind.isInstance(constraint)) {
          found.add(kind.cast(constraint));
        }
      }
    }
    return found;
  }

  /** Returns the given schemas, and those that the chosen parts of their constraints lead to. */
  public static Set<Schema> closure(
      Collection<Schema> roots, Function<Constraint, List<Schema>> follow) {
    return Reachable.from(roots, schema -> below(schema, follow));
  }

  private static List<Schema> below(Schema schema, Function<Constraint, List<Schema>> follow) {
    List<Schema> found = new ArrayList<>();
    for (Constraint constraint : schema.constraints()) {
      found.addAll(follow.apply(constraint));
    }
    return found;
  }
}
