package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import dev.eventwright.internal.model.solver.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lists the positions that two payload schemas both describe, whatever Java types they get. A
 * schema that is used in several places is listed once, at the place nearest to the root.
 */
final class PositionPairs {
  /** Branches of recursive schemas can combine in more ways than could be listed. */
  private static final int MAX_PAIRS = 50_000;

  /** One position, in the older and in the newer version. */
  static final class Pair {
    final String path;
    final PayloadPosition before;
    final PayloadPosition after;

    /** Whether the newer version masks something that holds this position. */
    final boolean insideSensitive;

    /** Every name and tuple index of either version, with null where one has no schema for it. */
    final Map<String, @Nullable Pair> named = new LinkedHashMap<>();

    /** The position of all other members and items. */
    @Nullable Pair others;

    private Pair(
        String path, PayloadPosition before, PayloadPosition after, boolean insideSensitive) {
      this.path = path;
      this.before = before;
      this.after = after;
      this.insideSensitive = insideSensitive;
    }
  }

  private final List<Pair> pairs = new ArrayList<>();
  private final Map<List<?>, Pair> known = new HashMap<>();

  private PositionPairs() {}

  /** Returns the pairs, the root first. */
  static List<Pair> of(Schema old, Schema payload) {
    PositionPairs walk = new PositionPairs();
    walk.add(new Pair("", PayloadPosition.of(old), PayloadPosition.of(payload), false));
    for (int i = 0; i < walk.pairs.size() && i < MAX_PAIRS; i++) {
      walk.enter(walk.pairs.get(i));
    }
    return walk.pairs;
  }

  private void enter(Pair pair) {
    Set<String> steps = new LinkedHashSet<>(pair.after.namedSteps());
    steps.addAll(pair.before.namedSteps());
    for (String step : steps) {
      pair.named.put(step, below(pair, step, pair.before.step(step), pair.after.step(step)));
    }
    pair.others = below(pair, Rejection.ANY, pair.before.otherSteps(), pair.after.otherSteps());
  }

  private @Nullable Pair below(
      Pair parent, String step, PayloadPosition before, PayloadPosition after) {
    if (before.schemas().isEmpty() || after.schemas().isEmpty()) {
      return null;
    }
    boolean masked = parent.insideSensitive || parent.after.isSensitive();
    return add(new Pair(JsonPaths.append(parent.path, step), before, after, masked));
  }

  private Pair add(Pair pair) {
    return known.computeIfAbsent(
        List.of(pair.before, pair.after, pair.insideSensitive),
        unused -> {
          pairs.add(pair);
          return pair;
        });
  }
}
