package dev.eventwright.internal.model.contract;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks a graph that may have cycles, and paths too long for recursion. */
public final class Reachable {
  private Reachable() {}

  /** Returns the roots and all that they lead to, each once, nearest first. */
  public static <T> Set<T> from(Collection<T> roots, Function<T, Collection<T>> next) {
    Set<T> reached = new LinkedHashSet<>(roots);
    List<T> inTurn = new ArrayList<>(reached);
    for (int i = 0; i < inTurn.size(); i++) {
      for (T node : next.apply(inTurn.get(i))) {
        if (reached.add(node)) {
          inTurn.add(node);
        }
      }
    }
    return reached;
  }
}
