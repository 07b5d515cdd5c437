package dev.eventwright.internal.tools.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.output.ContentHash;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.json.IndentedJson;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.SettingsSection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Writes and reads {@code producers.json}, in which a Maven build lists its producers' jars for the
 * command line. The command line cannot resolve them itself, so it refuses a list that is older
 * than the POM.
 */
public final class FetchedProducers {
  private FetchedProducers() {}

  /**
   * Replaces the list.
   *
   * @param poms the project's POM and its parents, which the producers were read from
   */
  public static void write(Path buildFolder, List<ProducerContracts> producers, List<Path> poms) {
    Path file = fileIn(buildFolder);
    try {
      List<JsonValue> digests = new ArrayList<>();
      for (Path pom : poms) {
        digests.add(JsonBuilder.object("file", pom.toAbsolutePath(), "digest", digestOf(pom)));
      }
      List<JsonObject> jars =
          producers.stream()
              .map(
                  it ->
                      JsonBuilder.object(
                          "jar", it.contracts().toAbsolutePath(), "events", it.events()))
              .toList();
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.writeString(
          file, IndentedJson.write(JsonBuilder.object("producers", jars, "poms", digests)));
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  /** Returns the producers of a project's last Maven build, in the order of its POM. */
  public static List<ContractSource> read(Path project) {
    Path file = fileIn(project.resolve("target"));
    try {
      boolean expected = listsProducers(project.resolve("pom.xml"));
      if (!Files.isRegularFile(file)) {
        if (expected) {
          throw refusal(file, "is missing");
        }
        return List.of();
      }
      Diagnostics diagnostics = new Diagnostics();
      SettingsSection list = SettingsSection.read(file, "list of producers", diagnostics);
      List<ContractSource> sources =
          list.items("producers").stream()
              .map(
                  it ->
                      new ContractSource(
                          pathAt(it, "jar"), List.copyOf(it.texts("events").keySet())))
              .toList();
      boolean stale = (expected || !sources.isEmpty()) && hasChanged(list.items("poms"));
      if (stale
          || diagnostics.hasErrors()
          || !sources.stream().map(ContractSource::path).allMatch(Files::isRegularFile)) {
        throw refusal(file, "is out of date");
      }
      return sources;
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private static boolean listsProducers(Path pom) throws IOException {
    if (!Files.isRegularFile(pom)) {
      return false;
    }
    String text = Files.readString(pom, ISO_8859_1);
    return text.contains("eventwright-maven-plugin") && text.contains("<producer>");
  }

  private static boolean hasChanged(List<SettingsSection> poms) throws IOException {
    for (SettingsSection pom : poms) {
      Path file = pathAt(pom, "file");
      if (!Files.isRegularFile(file) || !digestOf(file).equals(pom.text("digest"))) {
        return true;
      }
    }
    return false;
  }

  private static String digestOf(Path pom) throws IOException {
    return ContentHash.ofText(Files.readString(pom, ISO_8859_1));
  }

  private static Path pathAt(SettingsSection entry, String key) {
    return Path.of(Objects.toString(entry.lines(key), ""));
  }

  private static Path fileIn(Path buildFolder) {
    return buildFolder.resolve("eventwright").resolve("producers.json");
  }

  private static UsageException refusal(Path file, String problem) {
    return new UsageException(
        "%s %s, so the producers' contracts are unknown. Run `mvn generate-sources`."
            .formatted(file, problem));
  }
}
