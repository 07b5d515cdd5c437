package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.ImportRule;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.YamlText;
import dev.eventwright.internal.model.load.ExternalSchemaFile;
import dev.eventwright.internal.model.load.LoadRule;
import dev.eventwright.internal.tools.importer.EventLinker.LinkedEvent;
import dev.eventwright.internal.tools.importer.SchemaFiles.Reason;
import dev.eventwright.internal.tools.importer.SchemaFiles.SchemaFile;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Works out which contracts an import writes. A schema is put inside its contract unchanged. A file
 * that others refer to is copied instead, at the same relative path, so that no reference to it has
 * to change.
 */
final class ImportPlanner {
  /** Keys of which a schema in a folder needs one. Other tools' files have "dependencies" too. */
  private static final List<String> EVIDENT =
      List.of("type", "properties", "required", "allOf", "anyOf", "oneOf", "$ref", "openapi");

  private final SchemaFiles schemas;
  private final ContractHeader chosen;
  private final Diagnostics diagnostics;
  private final Path root;
  private final Map<String, byte[]> sources = new HashMap<>();
  private final Map<String, JsonObject> remote = new HashMap<>();
  private final Map<String, SharedSchemas> sharedByFile = new HashMap<>();
  private final Map<String, byte[]> sharedBytes = new HashMap<>();

  /** The files that are accounted for, whether as events, as parts of them, or by a finding. */
  private final Set<String> used = new HashSet<>();

  /** Prepares an import. The keys that the user chose outrank what the files say. */
  ImportPlanner(SchemaFiles schemas, ContractHeader chosen, Diagnostics diagnostics) {
    this.schemas = schemas;
    this.chosen = chosen;
    this.diagnostics = diagnostics;
    this.root = schemas.root();
  }

  /** Returns the contracts of the events that have no error. */
  List<ImportedContract> plan() {
    List<EventSchema> found = findEvents();
    List<LinkedEvent> linked =
        EventLinker.link(found, filesToLoad(found), root, this::pathOf, diagnostics);
    Set<String> parts = new HashSet<>();
    linked.forEach(event -> parts.addAll(otherFilesOf(event)));
    List<LinkedEvent> events =
        linked.stream()
            .filter(
                it ->
                    it.event().message() != null
                        || schemas.reasonFor(it.event().file()) == Reason.NAMED
                        || !parts.contains(pathOf(it.event().file())))
            .toList();
    if (events.isEmpty() && diagnostics.sorted().isEmpty()) {
      throw new UsageException(
          "No file is an event's schema, or each is part of another. Name the files that are events.");
    }
    findSharedSchemas(events);
    used.addAll(parts);
    reportUnused();

    List<ImportedContract> contracts = new ArrayList<>();
    for (LinkedEvent event : events) {
      ContractHeader keys = chosen.or(event.event().keys());
      if (keys.source() != null && keys.transport() != null) {
        contracts.add(contract(event, keys, parts));
      }
    }
    events.forEach(event -> requireKeys(event.event(), contracts.isEmpty()));
    return contracts;
  }

  private List<EventSchema> findEvents() {
    List<EventSchema> events = new ArrayList<>();
    List<AsyncApiMessage> messages = new ArrayList<>();
    for (SchemaFile file : schemas.all()) {
      Reason reason = schemas.reasonFor(file);
      Place place = new Place(schemas, file, "");
      boolean isDocument = AsyncApiDocument.isDocument(place);
      if (schemas.isBroken(file)) {
        used.add(pathOf(file));
      } else if (reason == Reason.NAMED
          || (reason == Reason.IN_FOLDER && (isDocument || !schemas.isMentioned(file)))) {
        List<AsyncApiMessage> own = AsyncApiDocument.messagesIn(place);
        boolean maySchema =
            !isDocument
                && own.isEmpty()
                && (reason == Reason.NAMED
                    || EVIDENT.stream().anyMatch(place.members()::containsKey));
        List<EventSchema> plain = maySchema ? EventSchema.in(file) : List.of();
        messages.addAll(own);
        events.addAll(plain);
        if (!own.isEmpty() || !plain.isEmpty()) {
          used.add(pathOf(file));
        } else if (reason == Reason.NAMED) {
          diagnostics.report(
              ImportRule.IMPORT_NOT_A_SCHEMA,
              Location.startOf(file.shown()),
              "This is not one JSON Schema for an object, a registry document with one event, or AsyncAPI with a message.",
              "Name the schema of the event. A sample event or a contract is none.");
        }
      }
    }
    events.addAll(MessageEvents.of(messages, diagnostics));
    return events;
  }

  private Map<String, byte[]> filesToLoad(List<EventSchema> events) {
    Map<String, SchemaFile> withMessages = new HashMap<>();
    events.stream()
        .filter(event -> event.message() != null)
        .forEach(event -> withMessages.put(pathOf(event.file()), event.file()));
    for (SchemaFile file : schemas.all()) {
      JsonObject document = file.document();
      // A sample event beside the schemas would pass for a broken contract.
      if (schemas.isMentioned(file)
          || withMessages.containsKey(pathOf(file))
          || (document != null && ExternalSchemaFile.isSchema(document))) {
        sources.put(pathOf(file), file.bytes());
      }
    }
    remote.putAll(RemoteSchemas.standInsFor(withMessages.values(), schemas.all()));
    remote.forEach(
        (path, schema) -> sources.put(path, YamlText.READABLE.write(schema).getBytes(UTF_8)));
    return sources;
  }

  private void findSharedSchemas(List<LinkedEvent> events) {
    Set<SchemaOrigin> payloads = new HashSet<>();
    List<SchemaOrigin> shared = new ArrayList<>();
    for (LinkedEvent linked : events) {
      SchemaFile file = linked.event().file();
      if (linked.event().message() != null) {
        sharedByFile.computeIfAbsent(
            pathOf(file), path -> new SharedSchemas(file, schemas.isMentioned(file)));
        if (!payloads.add(linked.payload().origin())) {
          shared.add(linked.payload().origin());
        }
      }
      shared.addAll(linked.targets());
    }
    for (SchemaOrigin origin : shared) {
      SharedSchemas ofFile = sharedByFile.get(origin.file());
      if (ofFile != null) {
        ofFile.add(origin.pointer());
      }
    }
  }

  private void reportUnused() {
    for (SchemaFile file : schemas.all()) {
      if (!used.contains(pathOf(file))
          && schemas.reasonFor(file) == Reason.IN_FOLDER
          && !schemas.isMentioned(file)) {
        diagnostics.report(
            ImportRule.IMPORT_SKIPPED,
            Location.startOf(file.shown()),
            "This file is not imported: it is neither an event's schema nor a part of one.",
            "If it is an event's schema, name the file itself.");
      }
    }
  }

  private void requireKeys(EventSchema event, boolean allLackThem) {
    ContractHeader keys = chosen.or(event.keys());
    if (keys.source() != null && keys.transport() != null) {
      return;
    }
    String missing =
        keys.source() != null
            ? "--transport"
            : keys.transport() != null ? "--source" : "--source and --transport";
    if (allLackThem) {
      throw new UsageException(
          "%s does not say all that a contract needs. Add %s."
              .formatted(event.file().shown(), missing));
    }
    diagnostics.report(
        LoadRule.MISSING_KEY,
        Location.startOf(event.file().shown()),
        "This file does not say all that a contract needs.",
        "Import it by itself, with " + missing + ".");
  }

  private ImportedContract contract(LinkedEvent linked, ContractHeader keys, Set<String> parts) {
    EventSchema event = linked.event();
    String own = pathOf(event.file());
    String folder = own.substring(0, own.lastIndexOf('/') + 1);
    Map<String, byte[]> needs = new TreeMap<>();
    for (String path : otherFilesOf(linked)) {
      needs.put(path, Objects.requireNonNull(sources.get(path)));
      reportIfRemote(path, event);
    }

    SharedSchemas shared = event.message() == null ? null : sharedByFile.get(own);
    String name =
        shared == null ? String.valueOf(event.file().path().getFileName()) : shared.fileName();
    boolean apart =
        shared != null
            ? shared.covers(event.pointer())
            : parts.contains(own)
                || (event.pointer().isEmpty() && schemas.isMentioned(event.file()));
    if (shared != null
        && (apart || linked.targets().stream().anyMatch(it -> it.file().equals(own)))) {
      needs.put(folder + name, sharedBytes.computeIfAbsent(own, path -> shared.bytes()));
    } else if (apart) {
      needs.put(own, event.file().bytes());
    }
    JsonObject body =
        ImportedContract.bodyOf(
            linked,
            shared == null ? event.standingAlone() : shared.inline(event.pointer()),
            apart ? EventSchema.reference(name, event.pointer()) : null,
            diagnostics);
    return new ImportedContract(event, needs.isEmpty() ? "" : folder, keys, body, needs);
  }

  private void reportIfRemote(String path, EventSchema event) {
    JsonObject standIn = remote.get(path);
    if (standIn != null) {
      diagnostics.report(
          ImportRule.IMPORT_SKIPPED,
          event.location(),
          "%s is not downloaded, so any value passes in its place."
              .formatted(standIn.members().get("$id")),
          "To get its types, save it as " + path + " in the contracts folder, with that $id.");
    }
  }

  private Set<String> otherFilesOf(LinkedEvent linked) {
    Set<String> files =
        linked.targets().stream()
            .map(SchemaOrigin::file)
            .collect(Collectors.toCollection(TreeSet::new));
    files.remove(pathOf(linked.event().file()));
    return files;
  }

  /** Returns the path as the loader knows it: relative, and in Unicode's composed form. */
  private String pathOf(SchemaFile file) {
    return Normalizer.normalize(
        root.relativize(file.path()).toString().replace('\\', '/'), Normalizer.Form.NFC);
  }
}
