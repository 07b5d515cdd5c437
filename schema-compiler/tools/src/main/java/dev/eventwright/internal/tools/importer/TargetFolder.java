package dev.eventwright.internal.tools.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.emit.JavaGenerator;
import dev.eventwright.internal.compiler.emit.ReleasedApis;
import dev.eventwright.internal.compiler.rules.ImportRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.ContractLoader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The contracts folder that an import adds to. It takes only contracts that it can load. */
final class TargetFolder {
  private final Path folder;
  private final boolean external;
  private final Diagnostics diagnostics;
  private final Map<String, byte[]> existing = new TreeMap<>();
  private final List<Contract> known;

  /** The files of each contract that is still to be imported, its own included. */
  private final Map<String, Candidate> candidates = new LinkedHashMap<>();

  private record Candidate(ImportedContract contract, String path, Map<String, byte[]> files) {}

  TargetFolder(Path folder, boolean external, Diagnostics diagnostics) {
    this.folder = folder;
    this.external = external;
    this.diagnostics = diagnostics;
    if (Files.exists(folder)) {
      CompilerRun.requireFolder(folder);
      existing.putAll(ContractLoader.readFolder(folder, diagnostics));
    }
    this.known = ContractLoader.load(existing, "", new Diagnostics());
  }

  /** Returns how many contracts {@link #write} has accepted. */
  int accepted() {
    return candidates.size();
  }

  /** Writes the contracts that fit, reports the others, and returns the number of new files. */
  int write(List<ImportedContract> contracts) throws IOException {
    place(contracts);
    dropThoseThatFail();
    Map<String, byte[]> added = newFiles();
    for (Map.Entry<String, byte[]> file : added.entrySet()) {
      Path path = folder.resolve(file.getKey());
      Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
      Files.write(path, file.getValue(), StandardOpenOption.CREATE_NEW);
    }
    return added.size();
  }

  private void place(List<ImportedContract> contracts) {
    Map<String, Set<String>> sources = new HashMap<>();
    Set<String> taken = new HashSet<>();
    known.forEach(
        one ->
            sources
                .computeIfAbsent(nameOf(one.eventType()), key -> new HashSet<>())
                .add(one.source()));
    for (ImportedContract contract : contracts) {
      sources
          .computeIfAbsent(nameOf(contract.type()), key -> new HashSet<>())
          .add(contract.source());
      contract.needs().keySet().forEach(path -> taken.add(path.toLowerCase(Locale.ROOT)));
    }
    Map<String, byte[]> planned = new HashMap<>(existing);
    for (ImportedContract contract : contracts) {
      // An event that is in the folder keeps the kind of name that it has.
      boolean bySource =
          sources.getOrDefault(nameOf(contract.type()), Set.of()).size() > 1
              && known.stream()
                  .noneMatch(
                      one ->
                          one.javaName() == null
                              && one.typeAndSource()
                                  .equals(contract.type() + "@" + contract.source()));
      String id = contract.type() + "@" + contract.source() + " " + contract.version();
      Candidate earlier = candidates.get(id);
      if (earlier == null) {
        String stem = contract.stem(bySource);
        while (!taken.add((stem + ".yaml").toLowerCase(Locale.ROOT))) {
          stem += "-event";
        }
        Map<String, byte[]> files = new TreeMap<>(contract.needs());
        files.put(stem + ".yaml", contract.text(bySource, external).getBytes(UTF_8));
        if (fits(files, planned)) {
          planned.putAll(files);
          candidates.put(id, new Candidate(contract, stem + ".yaml", files));
        }
      } else if (!earlier.contract().body().equals(contract.body())) {
        diagnostics.report(
            ImportRule.IMPORT_CONFLICT,
            contract.event().location(),
            "%s is also %s %s, with other content."
                .formatted(
                    earlier.contract().event().file().shown(), contract.type(), contract.version()),
            "Import this one by itself, with --event or --event-version.");
      }
    }
  }

  /** Types that differ only in case and separators would get one Java name. */
  private static String nameOf(String eventType) {
    return eventType.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
  }

  private boolean fits(Map<String, byte[]> files, Map<String, byte[]> planned) {
    List<String> clashes =
        files.keySet().stream()
            .filter(path -> planned.containsKey(path) || Files.exists(folder.resolve(path)))
            .filter(path -> !Arrays.equals(planned.get(path), files.get(path)))
            .toList();
    for (String path : clashes) {
      diagnostics.report(
          ImportRule.IMPORT_CONFLICT,
          Location.startOf(folder.resolve(path).toString()),
          "This file exists, and the import would give it other content.",
          "Remove it, choose another --event-version, or import into another folder.");
    }
    return clashes.isEmpty();
  }

  /** Loads the folder as it would be. An error that no new contract causes stops them all. */
  private void dropThoseThatFail() {
    while (!candidates.isEmpty()) {
      Diagnostics trial = new Diagnostics();
      Map<String, byte[]> files = new TreeMap<>(existing);
      files.putAll(newFiles());
      JavaGenerator.check(
          ContractLoader.load(files, folder.toString(), trial), ReleasedApis.NONE, trial);
      if (!trial.hasErrors()) {
        return;
      }
      Set<Candidate> failed = new HashSet<>();
      for (Diagnostic error : trial.errors()) {
        List<Candidate> causes = causesOf(error);
        failed.addAll(causes.isEmpty() ? candidates.values() : causes);
        // The file that the error is in is never written.
        diagnostics.add(
            causes.isEmpty()
                ? error
                : error
                    .rule()
                    .at(causes.get(0).contract().event().location(), error.message(), error.fix()));
      }
      candidates.values().removeAll(failed);
    }
  }

  /** Returns those whose new file holds the error, or else whose contract the error names. */
  private List<Candidate> causesOf(Diagnostic error) {
    List<Candidate> holders =
        candidates.values().stream()
            .filter(
                candidate ->
                    candidate.files().keySet().stream()
                        .anyMatch(
                            path ->
                                !existing.containsKey(path)
                                    && folder
                                        .resolve(path)
                                        .equals(Path.of(error.location().file()))))
            .toList();
    return !holders.isEmpty()
        ? holders
        : candidates.values().stream()
            .filter(candidate -> error.message().contains("/" + candidate.path() + ":"))
            .toList();
  }

  private Map<String, byte[]> newFiles() {
    Map<String, byte[]> files = new TreeMap<>();
    candidates.values().forEach(candidate -> files.putAll(candidate.files()));
    files.keySet().removeAll(existing.keySet());
    return files;
  }
}
