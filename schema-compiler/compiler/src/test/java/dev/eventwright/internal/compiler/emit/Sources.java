package dev.eventwright.internal.compiler.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the generator makes of a folder of contracts, in the package {@code events}. */
public record Sources(
    List<Contract> contracts, Map<String, String> files, List<Diagnostic> findings) {
  public static Sources of(Map<String, String> folder) {
    Map<String, byte[]> bytes = new TreeMap<>();
    folder.forEach((path, text) -> bytes.put(path, text.getBytes(UTF_8)));
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> contracts = ContractLoader.load(bytes, "", diagnostics);
    Map<String, String> files =
        JavaGenerator.generate(contracts, ReleasedApis.NONE, "events", diagnostics);
    return new Sources(contracts, files, diagnostics.sorted());
  }

  static Sources of(String... contracts) {
    return of(Map.of("events.yaml", String.join("\n---\n", contracts)));
  }

  /** Returns a contract whose payload starts on line 6. */
  public static String contract(String eventType, String payload) {
    return "eventType: %s\neventVersion: 1.0.0\nsource: shop\ntransport: sqs\npayload:\n%s"
        .formatted(eventType, payload.indent(2));
  }

  /** Returns a contract whose payload is an object with these properties, from line 8 on. */
  static String withProperties(String eventType, String properties) {
    return contract(eventType, "type: object\nproperties:\n" + properties.indent(2));
  }

  String source(String type) {
    return files.get("events/" + type + ".java");
  }

  List<String> types() {
    return files.keySet().stream().map(path -> path.replaceAll("events/|\\.java", "")).toList();
  }

  /** Returns each finding as its line, rule and message. */
  List<String> reported() {
    return findings.stream()
        .map(found -> found.location().line() + " " + found.rule().name() + ": " + found.message())
        .toList();
  }
}
