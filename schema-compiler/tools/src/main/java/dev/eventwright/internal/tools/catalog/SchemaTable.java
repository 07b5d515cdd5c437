package dev.eventwright.internal.tools.catalog;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.tools.inspect.MaskedExamples;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Numbers the schemas, and describes each once. The page unfolds them as a reader asks, so its size
 * does not depend on how often a schema is used, or on whether it is recursive.
 */
final class SchemaTable {
  private final Map<Schema, Integer> numbers = new HashMap<>();
  private final Map<JsonValue, Integer> leaves = new HashMap<>();
  private final Deque<Schema> waiting = new ArrayDeque<>();
  private final List<JsonValue> rows = new ArrayList<>();

  private final MaskedExamples examples;

  SchemaTable(MaskedExamples examples) {
    this.examples = examples;
  }

  /** Returns the number of the schema's row. */
  JsonValue numberOf(Schema schema) {
    return new JsonNumber(BigDecimal.valueOf(numbers.computeIfAbsent(schema, this::add)));
  }

  /** Returns the rows of the schemas that have a number, and of all that they reach. */
  List<JsonValue> rows() {
    while (!waiting.isEmpty()) {
      Schema schema = waiting.remove();
      rows.set(Objects.requireNonNull(numbers.get(schema)), describe(schema));
    }
    return rows;
  }

  private int add(Schema schema) {
    if (schema.constraints().stream().allMatch(rule -> SchemaGraph.children(rule).isEmpty())) {
      return leaves.computeIfAbsent(describe(schema), this::append);
    }
    waiting.add(schema);
    return append(new JsonValue.JsonNull());
  }

  private JsonValue describe(Schema schema) {
    return SchemaDescription.of(schema, examples.of(schema), this::numberOf);
  }

  private int append(JsonValue row) {
    rows.add(row);
    return rows.size() - 1;
  }
}
