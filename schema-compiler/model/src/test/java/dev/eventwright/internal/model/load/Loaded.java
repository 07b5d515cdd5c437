package dev.eventwright.internal.model.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The result of loading files that a test gives as text. */
public record Loaded(List<Contract> contracts, Diagnostics diagnostics) {
  /** A contract's keys but for the payload, on lines 1 to 4. */
  public static final String HEAD =
      "eventType: Order.Created\neventVersion: 1.0.0\nsource: orders\ntransport: sqs\n";

  /** Loads paths, each followed by its content. */
  public static Loaded files(String... pathsAndContents) {
    Map<String, byte[]> files = new HashMap<>();
    for (int i = 0; i < pathsAndContents.length; i += 2) {
      files.put(pathsAndContents[i], pathsAndContents[i + 1].getBytes(StandardCharsets.UTF_8));
    }
    return of(files);
  }

  static Loaded of(Map<String, byte[]> files) {
    Diagnostics diagnostics = new Diagnostics();
    return new Loaded(ContractLoader.load(files, "", diagnostics), diagnostics);
  }

  /** Loads {@code s.yaml} as the schema of the payload's property {@code v}, with other files. */
  public static Loaded schema(String yaml, String... others) {
    List<String> files = new ArrayList<>(List.of(others));
    files.addAll(List.of("s.yaml", yaml));
    files.addAll(List.of("c.yaml", HEAD + "payload: {properties: {v: {$ref: s.yaml}}}"));
    return files(files.toArray(String[]::new));
  }

  /** Returns each finding on a line. */
  public static List<String> lines(List<Diagnostic> diagnostics) {
    return diagnostics.stream()
        .map(it -> it.location() + " " + it.rule() + " " + it.message() + " " + it.fix())
        .toList();
  }

  /** Returns each finding in full. */
  public List<String> findings() {
    return lines(diagnostics.sorted());
  }

  /** Returns each finding's position and rule. */
  public List<String> rules() {
    return diagnostics.sorted().stream().map(it -> it.location() + " " + it.rule()).toList();
  }

  /** Returns the one contract, which must have loaded with no error. */
  public Contract contract() {
    assertThat(diagnostics.hasErrors()).as("errors in %s", findings()).isFalse();
    assertThat(contracts).hasSize(1);
    return contracts.get(0);
  }

  /** Returns the schema that {@link #schema} loaded. */
  public Schema value() {
    Schema property = contract().payload().constraints().get(0).nested().get(0);
    return property.constraints().get(0).inPlace().get(0);
  }

  /** Returns whether that schema accepts the JSON. */
  public boolean accepts(String json) {
    return new SchemaEvaluator().accepts(value(), JsonValue.parse(json));
  }
}
