package dev.eventwright.internal.compiler.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.eventwright.EnvelopeFormat;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Waiver;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.json.IndentedJson;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.write.MatchWriter;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one file of the lock: a released contract version, with its references resolved.
 */
final class LockEntry {
  /** Raised when older builds would misread an entry. Every earlier format stays readable. */
  private static final JsonValue FORMAT = new JsonNumber(BigDecimal.ONE);

  private static final String RESTORE =
      "Restore the file from version control. After a merge conflict, take the side that is"
          + " released, and give the other change a new version.";

  private LockEntry() {}

  static String write(Contract contract, GeneratedApi java) {
    return IndentedJson.write(
        new JsonBuilder()
            .put("lockFormat", FORMAT)
            .put("contract", keys(contract))
            .put("javaRoot", java.isExact() ? java.root() : null)
            .put("java", java.types())
            .build());
  }

  /**
   * Returns the release, or reports why the file holds none.
   *
   * @param loaded contracts by their id. An entry for one that has not changed since need not be
   *     loaded again.
   */
  static Optional<Release> read(
      String file, byte[] bytes, Map<String, Contract> loaded, Diagnostics diagnostics) {
    Location location = Location.startOf(file);
    boolean tooLarge = bytes.length >= ContractLoader.BYTES_READ;
    Map<String, JsonValue> entry = JsonPaths.members(tooLarge ? null : parse(bytes));
    JsonValue format = entry.get("lockFormat");
    if (format instanceof JsonNumber && !format.equals(FORMAT)) {
      diagnostics.report(
          GateRule.LOCK_UNREADABLE,
          location,
          "This lock entry has format %s, and this Eventwright reads %s.".formatted(format, FORMAT),
          "Upgrade Eventwright.");
      return Optional.empty();
    }
    String problem = tooLarge ? "It is larger than 8 MiB." : "It is not the JSON that lock writes.";
    if (FORMAT.equals(format) && entry.get("contract") instanceof JsonObject keys) {
      Diagnostics loading = new Diagnostics();
      Optional<Contract> contract = unchanged(keys, loaded).or(() -> load(keys, loading));
      if (contract.isPresent()) {

        return Optional.of(new Release(contract.get().at(location), api(contract.get(), entry)));
      }
      problem =
          loading.sorted().stream()
              .filter(finding -> finding.severity() == Severity.ERROR)
              .map(Diagnostic::message)
              .findFirst()
              .orElse(problem);
    }
    diagnostics.report(
        GateRule.LOCK_UNREADABLE, location, "This lock entry cannot be read. " + problem, RESTORE);
    return Optional.empty();
  }

  private static Optional<Contract> unchanged(JsonObject keys, Map<String, Contract> loaded) {
    return keys.members().get("eventType") instanceof JsonString type
            && keys.members().get("source") instanceof JsonString source
            && keys.members().get("eventVersion") instanceof JsonString version
        ? Optional.ofNullable(
                loaded.get(type.value() + "@" + source.value() + " " + version.value()))
            .filter(contract -> keys(contract).equals(keys))
        : Optional.empty();
  }

  private static Optional<Contract> load(JsonObject keys, Diagnostics diagnostics) {
    Map<String, byte[]> files = Map.of("entry.json", keys.toString().getBytes(UTF_8));
    return ContractLoader.load(files, "", diagnostics).stream().findFirst();
  }

  static JsonObject keys(Contract contract) {
    EnvelopeFormat envelope = contract.declaredEnvelope();
    JsonBuilder keys =
        new JsonBuilder()
            .put("eventType", contract.eventType())
            .put("eventVersion", contract.version().toString())
            .put("source", contract.source())
            .put("transport", NameWords.word(contract.transport()))
            .put("envelope", envelope == null ? null : NameWords.word(envelope))
            .put("match", MatchWriter.toJson(contract.match()))
            .putIfTrue("external", contract.external())
            .put("compatibility", NameWords.word(contract.compatibility()))
            .put("description", contract.description())
            .put("owner", contract.owner())
            .put("javaName", contract.javaName())
            .put("wireVersion", contract.wireVersion())
            .put("orderingKey", contract.orderingKey())
            .put("deprecated", contract.deprecated());
    if ("".equals(contract.deprecated())) {
      keys.put("deprecated", true);
    }
    return keys.putUnlessEmpty("idempotencyKey", contract.idempotencyKey())
        .putUnlessEmpty("waivers", contract.waivers().stream().map(LockEntry::waiver).toList())
        .put("payload", SchemaWriter.writeForLock(contract.payload()))
        .build();
  }

  private static JsonValue waiver(Waiver waiver) {
    BreakDirection direction = waiver.direction();
    return new JsonBuilder()
        .put("rule", waiver.rule())
        .put("path", waiver.path())
        .put("direction", direction == null ? null : NameWords.word(direction))
        .put("reason", waiver.reason())
        .build();
  }

  private static GeneratedApi api(Contract contract, Map<String, JsonValue> entry) {
    Map<String, Map<String, String>> types = new LinkedHashMap<>();
    for (Map.Entry<String, JsonValue> type : JsonPaths.members(entry.get("java")).entrySet()) {
      Map<String, String> declared = new LinkedHashMap<>();
      for (Map.Entry<String, JsonValue> member : JsonPaths.members(type.getValue()).entrySet()) {
        if (member.getValue() instanceof JsonString text) {
          declared.put(member.getKey(), text.value());
        }
      }
      types.put(type.getKey(), declared);
    }
    return GeneratedApi.stored(
        contract, entry.get("javaRoot") instanceof JsonString root ? root.value() : null, types);
  }

  private static @Nullable JsonValue parse(byte[] bytes) {
    try (JsonParser parser = Json.FACTORY.createParser(bytes)) {
      parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
      JsonValue value = parser.nextToken() == null ? null : JsonTrees.read(parser);
      return parser.nextToken() == null ? value : null;
    } catch (IOException malformed) {
      return null;
    }
  }
}
