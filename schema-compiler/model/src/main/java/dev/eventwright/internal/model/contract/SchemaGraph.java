package dev.eventwright.internal.model.contract;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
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

  private static Set<Schema> closure(
      Collection<Schema> roots, Function<Constraint, List<Schema>> follow) {
    Set<Schema> reached = new LinkedHashSet<>(roots);
    Deque<Schema> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      for (Constraint constraint : waiting.remove().constraints()) {
        for (Schema child : follow.apply(constraint)) {
          if (reached.add(child)) {
            waiting.add(child);
          }
        }
      }
    }
    return reached;
  }
}
