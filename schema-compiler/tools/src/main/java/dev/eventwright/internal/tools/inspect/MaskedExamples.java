package dev.eventwright.internal.tools.inspect;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.sensitive.PayloadMask;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Returns the examples of contracts and their schemas without sensitive values, for the files that
 * the catalog and the exports publish.
 */
public final class MaskedExamples {
  private final boolean mustBeValid;
  private final SchemaEvaluator evaluator = new SchemaEvaluator();

  /** The schemas that describe a sensitive value, or a part of one, anywhere that they are used. */
  private final Set<Schema> hidden = new HashSet<>();

  /** For each schema with something sensitive inside it, the positions at which it is used. */
  private final Map<Schema, List<PayloadPosition>> positions = new HashMap<>();

  private MaskedExamples(Collection<Contract> contracts, boolean mustBeValid) {
    this.mustBeValid = mustBeValid;
    contracts.forEach(contract -> search(PayloadPosition.of(contract.payload())));
  }

  /** Gives examples with {@code ***} in place of each sensitive value. */
  public static MaskedExamples forReading(Collection<Contract> contracts) {
    return new MaskedExamples(contracts, false);
  }

  /** Also leaves out an example that masking made invalid, since other tools check examples. */
  public static MaskedExamples forExport(Collection<Contract> contracts) {
    return new MaskedExamples(contracts, true);
  }

  /** Returns the examples that stand beside the contract's payload. */
  public List<JsonValue> of(Contract contract) {
    return mask(
        contract.payload(), contract.examples().stream().map(Contract.Example::value).toList());
  }

  /** Returns the examples of one schema in these contracts. */
  public List<JsonValue> of(Schema schema) {
    return mask(schema, schema.annotations().examples());
  }

  private List<JsonValue> mask(Schema schema, List<JsonValue> examples) {
    if (hidden.contains(schema)) {
      return List.of();
    }
    List<JsonValue> shown = new ArrayList<>();
    for (JsonValue example : examples) {
      JsonValue masked = example;
      for (PayloadPosition position : positions.getOrDefault(schema, List.of())) {
        masked = PayloadMask.apply(position, masked);
      }
      if (!mustBeValid || masked.equals(example) || evaluator.accepts(schema, masked)) {
        shown.add(masked);
      }
    }
    return shown;
  }

  private void search(PayloadPosition root) {
    Set<PayloadPosition> seen = new HashSet<>(Set.of(root));
    Deque<PayloadPosition> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      PayloadPosition position = waiting.remove();
      if (position.isSensitive() || position.hasSensitiveNames()) {
        hidden.addAll(SchemaGraph.reachableFrom(position.schemas()));
      } else if (position.holdsSensitive()) {
        position
            .schemas()
            .forEach(
                schema ->
                    positions.computeIfAbsent(schema, key -> new ArrayList<>()).add(position));
        Stream.concat(
                position.namedSteps().stream().map(position::step),
                Stream.of(position.otherSteps()))
            .filter(seen::add)
            .forEach(waiting::add);
      }
    }
  }
}
