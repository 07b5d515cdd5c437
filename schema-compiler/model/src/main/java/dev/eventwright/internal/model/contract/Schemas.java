package dev.eventwright.internal.model.contract;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Walks the graph of schemas. */
public final class Schemas {
  private Schemas() {}

  /** Returns every schema that a constraint applies, in place or nested. */
  public static List<Schema> children(Constraint constraint) {
    // No constraint has both.
    List<Schema> inPlace = constraint.inPlace();
    return inPlace.isEmpty() ? constraint.nested() : inPlace;
  }

  /** Returns the given schemas and all that they reach, each once, nearest first. */
  public static Set<Schema> reachableFrom(Collection<Schema> roots) {
    Set<Schema> reached = new LinkedHashSet<>(roots);
    Deque<Schema> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      for (Constraint constraint : waiting.remove().constraints()) {
        for (Schema child : children(constraint)) {
          if (reached.add(child)) {
            waiting.add(child);
          }
        }
      }
    }
    return reached;
  }
}
