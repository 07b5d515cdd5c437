package dev.eventwright.robustness;

import static com.example.everything.OrderCreated.CONTRACT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.everything.OrderCreated;
import com.fasterxml.jackson.databind.JsonNode;
import dev.eventwright.InvalidEventException;
import dev.eventwright.Violation;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.nio.file.Path;
import java.util.List;

/**
 * The generated codec throws only {@link InvalidEventException}, agrees with another parser and
 * with the schema's interpreter, and reads back what it writes.
 */
final class PayloadCheck implements Target.Check {
  private final Schema schema =
      ContractLoader.load(Path.of("src/main/events"), new Diagnostics()).get(0).payload();

  @Override
  public void accept(byte[] json) {
    JsonNode tree = PlainJson.parse(json);
    if (tree != null) {
      roundRatio(tree);
    }
    OrderCreated order;
    try {
      order = CONTRACT.fromJson(json);
    } catch (InvalidEventException invalid) {
      if (tree != null && invalid.violations().stream().noneMatch(PayloadCheck::isOurOwnLimit)) {
        assertFalse(isValid(tree), () -> "valid, but refused: " + invalid.violations());
      }
      return;
    }
    assertTrue(PlainJson.isWellFormed(json), "not JSON, but accepted");
    assertTrue(tree == null || isValid(tree), "invalid, but accepted");
    writesBack(order);
  }

  /** The interpreter is exact, but the contract's one double is checked as it is held. */
  private static void roundRatio(JsonNode tree) {
    JsonNode ratio = tree.at("/numbers/ratio");
    if (ratio.isNumber() && Double.isFinite(ratio.doubleValue())) {
      tree.withObject("/numbers").put("ratio", ratio.doubleValue());
    }
  }

  private void writesBack(OrderCreated order) {
    byte[] written;
    try {
      written = CONTRACT.toJson(order);
    } catch (InvalidEventException invalid) {
      List<Violation> violations = invalid.violations();
      assertTrue(
          violations.stream().allMatch(violation -> violation.pointer().startsWith("/ambiguous/")),
          () -> "read, but not written: " + violations);
      return;
    }
    OrderCreated again = CONTRACT.fromJson(written);
    assertEquals(order, again);
    assertEquals(order.hashCode(), again.hashCode());
  }

  private boolean isValid(JsonNode tree) {
    return new SchemaEvaluator().accepts(schema, PlainJson.toValue(tree));
  }

  private static boolean isOurOwnLimit(Violation violation) {
    return violation.rule().equals("limit") || violation.rule().equals("range");
  }
}
