package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses and caches the shapes of a set of contracts. A definition in a shared schema gets one
 * shape for all of them. Not thread-safe.
 */
public final class Shapes {
  /** Intersections of recursive schemas can multiply without bound. */
  private static final int MAX_TYPES_PER_CONTRACT = 5000;

  /** What makes two named shapes the same type. */
  record Key(Class<? extends NamedShape> kind, List<?> identity) {}

  final Diagnostics diagnostics;
  final AllowedTypes allowedTypes = new AllowedTypes();
  final Map<Key, NamedShape> shared = new HashMap<>();

  private final Map<Schema, NamedShape> roots = new HashMap<>();
  private final Deque<Runnable> unfinished = new ArrayDeque<>();
  private final List<NamedShape> created = new ArrayList<>();

  /** Starts with no shapes. Problems go to the given diagnostics. */
  public Shapes(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Returns the shape of a contract's payload: a record, or a union of records. */
  public NamedShape of(Contract contract) {
    return of(contract.payload());
  }

  /** Returns the shape of a payload. Whatever else its schema allows, a payload is an object. */
  public NamedShape of(Schema payload) {
    NamedShape root = roots.get(payload);
    if (root == null) {
      root = ShapeChooser.root(this, payload);
      finish(payload);
      roots.put(payload, root);
    }
    return root;
  }

  /** Notes a new type. Its members are worked out later, which is what lets types be recursive. */
  void add(NamedShape shape, Runnable definition) {
    created.add(shape);
    unfinished.add(definition);
  }

  boolean isFull() {
    return created.size() > MAX_TYPES_PER_CONTRACT;
  }

  private void finish(Schema payload) {
    while (!unfinished.isEmpty()) {
      unfinished.remove().run();
    }
    if (isFull()) {
      diagnostics.report(
          ShapeRule.TOO_LARGE_FOR_JAVA,
          payload.location(),
          "The payload needs more than 5,000 Java types.",
          "Split the event, or leave parts of it as free-form objects.");
    }
    new DefaultValueChecks(diagnostics).dropUnusable(created);
    created.clear();
  }
}
