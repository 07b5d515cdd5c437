package dev.eventwright.internal.tools.importer;

import dev.eventwright.EnvelopeFormat;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.Transport;
import dev.eventwright.internal.compiler.output.GeneratedFiles;
import dev.eventwright.internal.compiler.rules.ImportRule;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.json.YamlText;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.tools.importer.EventLinker.LinkedEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A contract that an import would write.
 *
 * @param folder its folder below the contracts folder, empty or with a slash at its end
 * @param keys all four are known
 * @param body its other keys
 * @param needs the files that it refers to, by their paths below the contracts folder
 */
record ImportedContract(
    EventSchema event,
    String folder,
    ContractHeader keys,
    JsonObject body,
    Map<String, byte[]> needs) {

  /**
   * Returns the keys after the first four. The schema's description, and those of its examples that
   * are valid, become the contract's.
   *
   * @param reference what stands for the schema, if that is in a file of its own
   */
  static JsonObject bodyOf(
      LinkedEvent linked,
      JsonObject standingAlone,
      @Nullable String reference,
      Diagnostics diagnostics) {
    Map<String, JsonValue> schema = new LinkedHashMap<>(standingAlone.members());
    AsyncApiMessage message = linked.event().message();
    JsonObject own = message == null ? JsonBuilder.object() : message.optionalKeys();
    JsonBuilder body = new JsonBuilder();
    if (!own.members().containsKey("description")
        && schema.remove("description") instanceof JsonString text
        && !text.value().isBlank()) {
      body.put("description", text.value().strip());
    }
    JsonValue match = schema.remove("x-event-match");
    schema
        .keySet()
        .removeAll(
            List.of(
                "x-event-type",
                "x-event-version",
                "x-event-source",
                "x-event-transport",
                "x-event-envelope"));
    schema.remove("$comment", new JsonString(GeneratedFiles.NOTICE));

    SchemaEvaluator evaluator = new SchemaEvaluator();
    Predicate<JsonValue> isValid =
        example -> example instanceof JsonObject && evaluator.accepts(linked.payload(), example);
    List<JsonValue> inside = JsonPaths.items(schema.remove("examples"));
    JsonBuilder inline =
        new JsonBuilder()
            .putAll(schema)
            .putUnlessEmpty("examples", inside.stream().filter(isValid.negate()).toList());
    if (message != null && !linked.event().examples().stream().allMatch(isValid)) {
      diagnostics.report(
          ImportRule.IMPORT_SKIPPED,
          linked.event().location(),
          "An example of %s is not imported: its own schema rejects it."
              .formatted(Suggestions.quote(message.name())),
          "Add it to the contract's examples, and check will say what is wrong.");
    }
    Stream<JsonValue> examples =
        Stream.of(
                linked.event().examples().stream(),
                inside.stream(),
                Stream.ofNullable(schema.get("example")))
            .flatMap(some -> some);
    return body.put("match", match)
        .putAll(own.members())
        .put("payload", reference == null ? inline.build() : JsonBuilder.object("$ref", reference))
        .putUnlessEmpty("examples", examples.filter(isValid).distinct().toList())
        .build();
  }

  String type() {
    return Objects.requireNonNull(keys.eventType());
  }

  String source() {
    return Objects.requireNonNull(keys.source());
  }

  String version() {
    return ContractLoader.parseVersion(Objects.toString(keys.eventVersion(), "1"))
        .orElseThrow()
        .toString();
  }

  /**
   * Returns its path without an ending.
   *
   * @param bySource whether its source must tell it from another event of its type
   */
  String stem(boolean bySource) {
    return folder
        + ContractHeader.slug(name(bySource))
        + (version().equals("1.0.0") ? "" : "-" + version());
  }

  String text(boolean bySource, boolean external) {
    String javaName =
        Stream.of(name(true).split("[^\\p{L}\\p{N}]+", -1))
            .filter(word -> !word.isEmpty())
            .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
            .collect(Collectors.joining())
            .replaceFirst("^(?=\\p{N})", "Event");
    // A table's item has no envelope to name, and a bus names the type of a bare payload itself.
    EnvelopeFormat envelope = keys.transport() == Transport.DYNAMODB ? null : keys.envelope();
    Map<String, JsonValue> rest = new LinkedHashMap<>(body.members());
    if (envelope != EnvelopeFormat.NONE || keys.transport() == Transport.EVENTBRIDGE) {
      rest.remove("match");
    }
    return YamlText.READABLE.write(
        new JsonBuilder()
            .put("eventType", type())
            .put("eventVersion", version())
            .put("source", source())
            .put("transport", String.valueOf(keys.transport()).toLowerCase(Locale.ROOT))
            .put("envelope", envelope == null ? null : envelope.name().toLowerCase(Locale.ROOT))
            // EventBridge keeps these sources for AWS and its partners.
            .putIfTrue("external", external || source().startsWith("aws."))
            .put("javaName", bySource ? javaName : null)
            .putAll(rest)
            .build());
  }

  private String name(boolean bySource) {
    return bySource ? source().replaceFirst("^aws\\.", "") + " " + type() : type();
  }
}
