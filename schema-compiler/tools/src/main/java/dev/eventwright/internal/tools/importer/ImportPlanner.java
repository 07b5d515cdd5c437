package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.Transport;
import dev.eventwright.internal.compiler.output.GeneratedFiles;
import dev.eventwright.internal.compiler.rules.ImportRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.SchemaGraph;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.YamlText;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.tools.importer.SchemaFiles.Reason;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Works out which files an import writes. A schema is put inside its contract unchanged. A schema
 * that others refer to is copied instead, at the same relative path, so that no reference has to
 * change.
 */
public final class ImportPlanner {
  /** Each file's bytes, by its path below the contracts folder, and how many are contracts. */
  public record Plan(Map<String, byte[]> files, int contracts) {}

  /** An event, its loaded schema, and the other files that it refers to. */
  private record LoadedEvent(EventSchema event, Schema payload, Set<String> reached) {}

  /** A contract, and the file that it comes from. */
  private record PlannedContract(JsonObject contract, String file) {}

  private final SchemaFiles schemas;
  private final ContractHeader chosen;
  private final Diagnostics diagnostics;
  private final Path root;
  private final Map<String, byte[]> sources = new HashMap<>();
  private final Map<String, byte[]> planned = new TreeMap<>();
  private final Map<String, PlannedContract> contracts = new HashMap<>();
  private final Set<String> takenPaths = new HashSet<>();

  /** Prepares an import. The keys that the user chose outrank what the files say. */
  public ImportPlanner(SchemaFiles schemas, ContractHeader chosen, Diagnostics diagnostics) {
    this.schemas = schemas;
    this.chosen = chosen;
    this.diagnostics = diagnostics;
    this.root = schemas.root();
    schemas.all().forEach(file -> sources.put(pathOf(file), file.bytes()));
  }

  /** Returns the files to write. Discard them if an error was reported. */
  public Plan plan() {
    List<LoadedEvent> linked = diagnostics.hasErrors() ? List.of() : link(findEvents());
    if (diagnostics.hasErrors()) {
      return new Plan(Map.of(), 0);
    }
    Set<String> shared = new HashSet<>();
    linked.forEach(event -> shared.addAll(event.reached()));
    List<LoadedEvent> events =
        linked.stream()
            .filter(
                it ->
                    schemas.reasonFor(it.event().file()) == Reason.NAMED
                        || !shared.contains(pathOf(it.event().file())))
            .toList();
    if (events.isEmpty()) {
      throw new UsageException(
          "No file is an event's schema, or each is part of another. Name the files that are events.");
    }
    for (LoadedEvent event : events) {
      event.reached().forEach(this::copy);
      if (event.event().pointer().isEmpty() && schemas.isMentioned(event.event().file())) {
        copy(pathOf(event.event().file()));
      }
    }
    Set<String> used = new HashSet<>(planned.keySet());
    events.forEach(event -> used.add(pathOf(event.event().file())));
    for (SchemaFile file : schemas.all()) {
      if (!used.contains(pathOf(file)) && schemas.reasonFor(file) == Reason.IN_FOLDER) {
        diagnostics.report(
            ImportRule.IMPORT_SKIPPED,
            Location.startOf(file.shown()),
            "This file is not imported: it is neither an event's schema nor a part of one.",
            "If it is an event's schema, name the file itself.");
      }
    }
    events.forEach(this::addContract);
    return new Plan(planned, contracts.size());
  }

  private List<EventSchema> findEvents() {
    List<EventSchema> events = new ArrayList<>();
    for (SchemaFile file : schemas.all()) {
      Reason reason = schemas.reasonFor(file);
      if (reason == Reason.NAMED || (reason == Reason.IN_FOLDER && !schemas.isMentioned(file))) {
        List<EventSchema> found = EventSchema.in(file);
        events.addAll(found);
        if (found.isEmpty() && reason == Reason.NAMED) {
          diagnostics.report(
              ImportRule.IMPORT_NOT_A_SCHEMA,
              Location.startOf(file.shown()),
              "This is not one JSON Schema for an object, nor a registry document with one event.",
              "Name the schema of the event. A sample event, a contract or an AsyncAPI file is none.");
        }
      }
    }
    return events;
  }

  /**
   * Loads the files at their original paths, so that each error points into the user's own file.
   */
  private List<LoadedEvent> link(List<EventSchema> events) {
    Map<String, byte[]> trial = new HashMap<>();
    for (SchemaFile file : schemas.all()) {
      JsonObject document = file.document();
      // A sample event beside the schemas would pass for a broken contract.
      if (schemas.isMentioned(file)
          || (document != null
              && !document.members().containsKey("payload")
              && !document.members().containsKey("eventType"))) {
        trial.put(pathOf(file), file.bytes());
      }
    }
    Map<String, EventSchema> byStandIn = new HashMap<>();
    for (EventSchema event : events) {
      String name = String.format(Locale.ROOT, "import-%06d", byStandIn.size());
      byStandIn.put(name, event);
      JsonObject payload = referenceTo(pathOf(event.file()), event.pointer());
      JsonObject standIn =
          keys(new ContractHeader(name, null, name, Transport.SQS)).put("payload", payload).build();
      trial.put(name + ".json", standIn.toString().getBytes(UTF_8));
    }
    Diagnostics found = new Diagnostics();
    List<Contract> loaded = ContractLoader.load(trial, SchemaFiles.shown(root), found);
    for (Diagnostic finding : found.errors()) {
      EventSchema event = byStandIn.get(finding.location().file().replaceAll(".*/|\\.json$", ""));
      if (!events.isEmpty()) {
        diagnostics.add(
            event == null
                ? finding
                : finding
                    .rule()
                    .at(Location.startOf(event.file().shown()), finding.message(), finding.fix()));
      }
    }
    return loaded.stream()
        .filter(standIn -> byStandIn.containsKey(standIn.eventType()))
        .map(
            standIn ->
                linked(
                    Objects.requireNonNull(byStandIn.get(standIn.eventType())), standIn.payload()))
        .toList();
  }

  private LoadedEvent linked(EventSchema event, Schema payload) {
    Set<String> reached = new TreeSet<>();
    for (Schema schema : SchemaGraph.reachableFrom(List.of(payload))) {
      if (schema.origin().shared()) {
        reached.add(schema.origin().file());
      }
    }
    reached.remove(pathOf(event.file()));
    return new LoadedEvent(event, payload, reached);
  }

  private void copy(String path) {
    planned.put(path, Objects.requireNonNull(sources.get(path)));
    takenPaths.add(path.toLowerCase(Locale.ROOT));
  }

  private void addContract(LoadedEvent linked) {
    EventSchema event = linked.event();
    ContractHeader keys = chosen.or(event.keys());
    if (keys.source() == null || keys.transport() == null) {
      String missing =
          keys.source() != null
              ? "--transport"
              : keys.transport() != null ? "--source" : "--source and --transport";
      throw new UsageException(
          "%s does not say all that a contract needs. Add %s."
              .formatted(event.file().shown(), missing));
    }
    JsonObject contract = contract(keys, linked);
    String type = Objects.requireNonNull(keys.eventType());
    String version = versionOf(keys);
    PlannedContract earlier =
        contracts.putIfAbsent(
            type + " " + version, new PlannedContract(contract, event.file().shown()));
    if (earlier == null) {
      String source = pathOf(event.file());
      boolean alone = linked.reached().isEmpty() && !planned.containsKey(source);
      String folder = alone ? "" : source.substring(0, source.lastIndexOf('/') + 1);
      String stem = folder + slug(type) + (version.equals("1.0.0") ? "" : "-" + version);
      while (!takenPaths.add((stem + ".yaml").toLowerCase(Locale.ROOT))) {
        stem += "-event";
      }
      planned.put(stem + ".yaml", YamlText.READABLE.write(contract).getBytes(UTF_8));
    } else if (!earlier.contract().equals(contract)) {
      diagnostics.report(
          ImportRule.IMPORT_CONFLICT,
          Location.startOf(event.file().shown()),
          "%s is also %s %s, with other content.".formatted(earlier.file(), type, version),
          "Import this one by itself, with --event or --event-version.");
    }
  }

  /** The schema's description, and those of its examples that are valid, become the contract's. */
  private JsonObject contract(ContractHeader keys, LoadedEvent linked) {
    EventSchema event = linked.event();
    Map<String, JsonValue> schema = new LinkedHashMap<>(event.standingAlone().members());
    String description =
        schema.remove("description") instanceof JsonString text && !text.value().isBlank()
            ? text.value().strip()
            : null;
    schema
        .keySet()
        .removeAll(
            List.of("x-event-type", "x-event-version", "x-event-source", "x-event-transport"));
    schema.remove("$comment", new JsonString(GeneratedFiles.NOTICE));
    SchemaEvaluator evaluator = new SchemaEvaluator();
    Map<Boolean, List<JsonValue>> byValidity =
        (schema.remove("examples") instanceof JsonArray list ? list.items() : List.<JsonValue>of())
            .stream()
                .collect(
                    Collectors.partitioningBy(
                        example ->
                            example instanceof JsonObject
                                && evaluator.accepts(linked.payload(), example)));
    JsonBuilder inline = new JsonBuilder();
    schema.forEach(inline::put);
    inline.putUnlessEmpty("examples", byValidity.getOrDefault(false, List.of()));
    boolean copied = planned.containsKey(pathOf(event.file()));
    return keys(keys)
        .put("description", description)
        .put(
            "payload",
            copied
                ? referenceTo(String.valueOf(event.file().path().getFileName()), event.pointer())
                : inline.build())
        .putUnlessEmpty("examples", byValidity.getOrDefault(true, List.of()))
        .build();
  }

  private static JsonBuilder keys(ContractHeader keys) {
    return new JsonBuilder()
        .put("eventType", keys.eventType())
        .put("eventVersion", versionOf(keys))
        .put("source", keys.source())
        .put("transport", String.valueOf(keys.transport()).toLowerCase(Locale.ROOT));
  }

  private static String versionOf(ContractHeader keys) {
    return ContractLoader.parseVersion(Objects.toString(keys.eventVersion(), "1"))
        .orElseThrow()
        .toString();
  }

  private static JsonObject referenceTo(String path, String pointer) {
    return new JsonBuilder().put("$ref", EventSchema.reference(path, pointer)).build();
  }

  /** {@code Order.StatusChanged} gives {@code order-status-changed}. */
  private static String slug(String eventType) {
    String words =
        eventType
            .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "-")
            .replaceAll("[^A-Za-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    String slug = words.substring(0, Math.min(words.length(), 100)).toLowerCase(Locale.ROOT);
    return slug.isEmpty() || slug.equals("eventwright") ? "event" : slug;
  }

  /** Returns the path as the loader knows it: relative, and in Unicode's composed form. */
  private String pathOf(SchemaFile file) {
    return Normalizer.normalize(
        root.relativize(file.path()).toString().replace('\\', '/'), Normalizer.Form.NFC);
  }
}
