package dev.eventwright.internal.tools.infra.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.output.ProjectFiles;
import dev.eventwright.internal.compiler.rules.DeploymentRule;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.YamlText;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.SettingsSection;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code infrastructure.lock}.
 *
 * @param resources by logical id
 * @param givenUp by logical id, the digests of the earlier resources whose loss was accepted
 */
record LockFile(Map<String, Resource> resources, Map<String, Set<String>> givenUp) {
  private static final String FORMAT = "1";
  private static final String HEAD =
      """
      # What is deployed. Eventwright's infra goal writes this file. Commit it.
      lockFormat: %s
      resources:
      """
          .formatted(FORMAT);
  private static final String RESTORE = "Restore the lock from version control.";

  /** Returns null, after reporting why, if the file is not a whole lock. */
  static @Nullable LockFile read(Path file, Diagnostics diagnostics) throws IOException {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(ContractLoader.BYTES_READ);
    }
    List<String> lines = new String(bytes, UTF_8).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).matches("(<{7}|={7}|>{7}).*")) {
        return refuse(
            new Location(file.toString(), i + 1, 1),
            "The lock has a merge conflict.",
            "Keep the lines of both sides. Where both have one name, keep the one that is deployed.",
            diagnostics);
      }
    }
    Diagnostics mistakes = new Diagnostics();
    SettingsSection root = SettingsSection.parse(file.toString(), bytes, "lock", mistakes);
    JsonValue format = root.json("lockFormat");
    if (format != null && !TemplateResources.text(format).equals(FORMAT)) {
      return refuse(
          root.locationOf("lockFormat"),
          "This release reads lockFormat %s, and not %s."
              .formatted(FORMAT, Suggestions.quote(TemplateResources.text(format))),
          "Upgrade Eventwright, or else restore the lock from version control.",
          diagnostics);
    }
    LockFile lock = new LockFile(new TreeMap<>(), new TreeMap<>());
    SettingsSection entries = root.section("resources", "list of resources");
    entries.keys().forEach(id -> lock.add(id, entries.section(id, "resource")));
    root.reportUnknownKeys();
    if (mistakes.hasErrors()) {
      String message = "The lock is damaged. " + mistakes.errors().get(0).message();
      return refuse(mistakes.errors().get(0).location(), message, RESTORE, diagnostics);
    }
    return format != null && root.has("resources")
        ? lock
        : refuse(root.location(), "The lock lacks lockFormat or resources.", RESTORE, diagnostics);
  }

  private static @Nullable LockFile refuse(
      Location location, String message, String fix, Diagnostics diagnostics) {
    diagnostics.report(DeploymentRule.INFRASTRUCTURE_LOCK_UNREADABLE, location, message, fix);
    return null;
  }

  private void add(String id, SettingsSection entry) {
    givenUp.put(id, new TreeSet<>(entry.texts("gaveUp").keySet()));
    String type = entry.text("type");
    if (type != null && ResourceKind.of(type) != null) {
      Map<String, String> properties = new LinkedHashMap<>();
      for (String name : ResourceKind.createOnly(type)) {
        JsonValue value = entry.json(name);
        if (value != null) {
          properties.put(name, TemplateResources.text(value));
        }
      }
      resources.put(
          id, new Resource(type, properties, entry.flag("keepsAll", false), entry.location()));
    } else if (type != null || !entry.has("gaveUp")) {
      entry.invalid("type", Suggestions.quote(id) + " has no known type.", RESTORE);
    }
  }

  boolean gaveUp(String id, Resource resource) {
    return givenUp.getOrDefault(id, Set.of()).contains(resource.digest());
  }

  /** Returns each entry as it is written, by logical id. */
  Map<String, JsonObject> entries() {
    Set<String> ids = new TreeSet<>(resources.keySet());
    ids.addAll(givenUp.keySet());
    Map<String, JsonObject> entries = new TreeMap<>();
    for (String id : ids) {
      JsonBuilder entry = new JsonBuilder();
      Resource resource = resources.get(id);
      if (resource != null) {
        entry.put("type", resource.type()).putAll(resource.properties());
        if (resource.keepsAll()) {
          entry.put("keepsAll", true);
        }
      }
      entries.put(id, entry.putUnlessEmpty("gaveUp", givenUp.getOrDefault(id, Set.of())).build());
    }
    entries.values().removeIf(entry -> entry.members().isEmpty());
    return entries;
  }

  /** Each entry has one line and a blank one before it, so git merges changes to neighbours. */
  void write(Path file) throws IOException {
    StringBuilder text = new StringBuilder(HEAD);
    entries()
        .forEach(
            (id, entry) -> {
              String line = YamlText.strict(entry::equals).write(JsonBuilder.object(id, entry));
              text.append('\n').append(line.indent(2));
            });
    ProjectFiles.writeWhole(file, text);
  }
}
