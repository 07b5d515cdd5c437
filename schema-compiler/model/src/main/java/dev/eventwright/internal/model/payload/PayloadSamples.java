package dev.eventwright.internal.model.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.solver.RandomValues;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Draws random valid payloads for a contract, among those that its generated code can write. */
public final class PayloadSamples {
  private final Schema writer;
  private final List<JsonValue> examples;

  /** Prepares to draw the payloads of this contract. */
  public PayloadSamples(Contract contract) {
    writer = WireSchemas.of(contract.payload()).writer();
    Set<JsonValue> parts = new LinkedHashSet<>();
    contract.examples().forEach(example -> addWithParts(example.value(), parts));
    for (Schema schema : SchemaGraph.reachableFrom(List.of(contract.payload()))) {
      schema.annotations().examples().forEach(example -> addWithParts(example, parts));
    }
    examples = List.copyOf(parts);
  }

  /**
   * Prepares to draw from the schema that a generated contract carries.
   *
   * @throws IllegalArgumentException if this version of the compiler cannot read it
   */
  public static PayloadSamples ofSchema(String schema) {
    String contract =
        """
        {"eventType":"Any.Sampled","eventVersion":"1.0.0","source":"samples","transport":"sqs",
         "payload":%s}"""
            .formatted(schema);
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> loaded =
        ContractLoader.load(Map.of("schema.json", contract.getBytes(UTF_8)), "", diagnostics);
    if (loaded.isEmpty()) {
      throw new IllegalArgumentException(
          "The contract's schema cannot be read. " + diagnostics.sorted().get(0).message());
    }
    return new PayloadSamples(loaded.get(0));
  }

  /** Returns a payload, unless none was found. Equal seeds give equal payloads. */
  public Optional<JsonValue> draw(Random random) {
    JsonValue known = RandomValues.sample(writer, true, examples, random);
    return known != null && new SchemaEvaluator().accepts(writer, known)
        ? Optional.of(known)
        : Optional.ofNullable(RandomValues.sample(writer, false, examples, random));
  }

  private static void addWithParts(JsonValue value, Set<JsonValue> parts) {
    parts.add(value);
    if (value instanceof JsonObject object) {
      object.members().values().forEach(member -> addWithParts(member, parts));
    } else if (value instanceof JsonArray array) {
      array.items().forEach(item -> addWithParts(item, parts));
    }
  }
}
