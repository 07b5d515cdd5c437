package dev.eventwright.internal.compiler.examples;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.json.JsonPaths;
import java.util.List;

/** Validates the {@code examples} of contracts. A build with none never loads the validator. */
public final class ExampleChecks {
  private static final int MAX_PROBLEMS_SHOWN = 10;

  private ExampleChecks() {}

  /** Reports each example that its contract's payload schema rejects. */
  public static void check(List<Contract> contracts, Diagnostics diagnostics) {
    for (Contract contract : contracts) {
      if (contract.examples().isEmpty()) {
        continue;
      }
      IndependentValidator validator = IndependentValidator.of(contract.payload());
      for (Contract.Example example : contract.examples()) {
        for (Verdict.Problem problem : problems(contract, validator, example.value())) {
          report(contract, example, problem, diagnostics);
        }
      }
    }
  }

  private static List<Verdict.Problem> problems(
      Contract contract, IndependentValidator validator, JsonValue example) {
    if (!(example instanceof JsonObject)) {
      return List.of(new Verdict.Problem("", "it is not an object"));
    }
    Verdict verdict = validator.verdict(example);
    if (verdict.outcome() == Verdict.Outcome.UNKNOWN) {
      // The model's own evaluator knows every keyword, but cannot say which one is broken.
      return new SchemaEvaluator().accepts(contract.payload(), example)
          ? List.of()
          : List.of(new Verdict.Problem("", ""));
    }
    return verdict.problems().stream().limit(MAX_PROBLEMS_SHOWN).toList();
  }

  private static void report(
      Contract contract,
      Contract.Example example,
      Verdict.Problem problem,
      Diagnostics diagnostics) {
    Contract.Example wrong = example;
    StringBuilder pointer = new StringBuilder();
    for (String step : JsonPaths.steps(problem.pointer())) {
      String name = nameIn(wrong, step);
      wrong = wrong.parts().getOrDefault(name, wrong);
      pointer.append(JsonPaths.append("", name));
    }
    String detail =
        (pointer.isEmpty() ? "" : " at " + pointer)
            + (problem.message().isEmpty() ? "" : ": " + problem.message());
    diagnostics.report(
        ExampleRule.INVALID_EXAMPLE,
        wrong.location(),
        "This example is not a valid %s payload%s."
            .formatted(contract, detail.replaceAll("\\R|\\p{Cntrl}", " ")),
        "Correct the example or the schema. An example is the payload alone, with no envelope.");
  }

  /** everit escapes quotes and backslashes too, and a name once more for each level of causes. */
  private static String nameIn(Contract.Example parent, String step) {
    String name = step.replaceAll("\\\\([\"\\\\])", "$1");
    if (parent.parts().containsKey(name)) {
      return name;
    }
    String unescaped = JsonPaths.steps("/" + name).get(0);
    return unescaped.equals(step) ? name : nameIn(parent, unescaped);
  }
}
