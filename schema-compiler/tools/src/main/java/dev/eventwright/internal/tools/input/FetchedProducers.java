package dev.eventwright.internal.tools.input;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.Fields;
import dev.eventwright.internal.model.json.IndentedJson;
import dev.eventwright.internal.model.load.SettingsSection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * The note of its producers' jars that a Maven build leaves for the command line, which can neither
 * read a POM nor fetch an artifact.
 */
public final class FetchedProducers {
  private final Path file;

  /** Names the note in a project's build folder, which is usually {@code target}. */
  public FetchedProducers(Path buildFolder) {
    file = buildFolder.resolve("eventwright").resolve("producers.json");
  }

  /** Replaces the note. With no producers there is none. */
  public void write(List<ProducerContracts> producers) {
    try {
      if (producers.isEmpty()) {
        Files.deleteIfExists(file);
        return;
      }
      Fields note =
          new Fields()
              .put(
                  "producers",
                  producers.stream().map(producer -> entry(producer).toJson()).toList());
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.writeString(file, IndentedJson.write(note.toJson()));
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private static Fields entry(ProducerContracts producer) {
    return new Fields()
        .put("jar", producer.contracts().toAbsolutePath().toString())
        .put("events", producer.events().stream().map(JsonString::new).toList());
  }

  /** Returns what the last build took, in the order of its POM. */
  public List<ContractSource> read() {
    if (!Files.isRegularFile(file)) {
      return List.of();
    }
    Diagnostics diagnostics = new Diagnostics();
    List<ContractSource> sources;
    try {
      sources =
          SettingsSection.read(file, "list of producers", diagnostics).items("producers").stream()
              .map(
                  entry ->
                      new ContractSource(
                          Path.of(Objects.toString(entry.lines("jar"), "")),
                          List.copyOf(entry.texts("events").keySet())))
              .toList();
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
    if (diagnostics.hasErrors()
        || !sources.stream().map(ContractSource::path).allMatch(Files::isRegularFile)) {
      throw new UsageException(file + " is out of date. Run `mvn generate-sources`.");
    }
    return sources;
  }
}
