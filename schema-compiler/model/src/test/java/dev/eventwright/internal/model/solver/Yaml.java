package dev.eventwright.internal.model.solver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.Loaded;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Schemas of any type, and tables about them. */
final class Yaml {
  private Yaml() {}

  static Schema schema(String yaml) {
    String contract = Loaded.HEAD + "payload: {properties: {v: {$ref: v.yaml}}}";
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> loaded =
        ContractLoader.load(
            Map.of("c.yaml", contract.getBytes(UTF_8), "v.yaml", yaml.getBytes(UTF_8)),
            "",
            diagnostics);
    assertThat(loaded).as("%s: %s", yaml, diagnostics.sorted()).hasSize(1);
    return ((Constraint.Properties) loaded.get(0).payload().constraints().get(0)).named().get("v");
  }

  /** Checks that each row, {@code question => answer}, has the answer that the function gives. */
  static void assertTable(String rows, UnaryOperator<String> answer) {
    List<String> wrong = new ArrayList<>();
    for (String row : rows.lines().toList()) {
      String[] cells = row.split(" => ");
      String given = answer.apply(cells[0]);
      if (!given.equals(cells[1])) {
        wrong.add(row + ", but was " + given + "\n");
      }
    }
    assertThat(wrong).isEmpty();
  }
}
