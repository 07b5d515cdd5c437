package dev.eventwright.internal.tools.importer;

import dev.eventwright.Transport;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.emit.JavaGenerator;
import dev.eventwright.internal.compiler.rules.ImportRule;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.tools.input.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds contracts to a folder: all of them or none, and never over a file that is there. */
public final class ImportRun {
  private final Path contracts;
  private final ContractHeader chosen;

  /** Prepares a run. A key that is not null outranks what the files say. */
  public ImportRun(
      Path contracts,
      @Nullable String eventType,
      @Nullable String eventVersion,
      @Nullable String source,
      @Nullable Transport transport) {
    if (eventVersion != null && ContractLoader.parseVersion(eventVersion).isEmpty()) {
      throw new UsageException("--event-version takes major.minor.patch, such as 1.0.0.");
    }
    this.contracts = contracts;
    this.chosen = new ContractHeader(eventType, eventVersion, source, transport);
  }

  /** Imports files, and the schemas in folders. */
  public RunResult importFrom(List<Path> inputs) {
    try {
      Diagnostics diagnostics = new Diagnostics();
      SchemaFiles schemas = new SchemaFiles(diagnostics);
      for (Path input : inputs) {
        for (Path file : InputFiles.in(input, ContractLoader::reads)) {
          schemas.add(file, !Files.isDirectory(input));
        }
      }
      ImportPlanner.Plan plan = new ImportPlanner(schemas, chosen, diagnostics).plan();
      Map<String, byte[]> added =
          diagnostics.hasErrors() ? Map.of() : newAmong(plan.files(), diagnostics);
      RunResult checked =
          RunResult.of(diagnostics.sorted(), "", "Nothing is written: the import has");
      if (checked.failed()) {
        return checked;
      }
      for (Map.Entry<String, byte[]> file : added.entrySet()) {
        Path path = contracts.resolve(file.getKey());
        Files.createDirectories(Objects.requireNonNull(path.toAbsolutePath().getParent()));
        Files.write(path, file.getValue(), StandardOpenOption.CREATE_NEW);
      }
      return RunResult.of(
          checked.findings(),
          "Imported %s into %s: %s written. Review them, and run check."
              .formatted(
                  RunResult.count(plan.contracts(), "contract"),
                  contracts,
                  RunResult.count(added.size(), "file")));
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  /**
   * Returns the files that the folder lacks, and reports the errors that it would have with them.
   */
  private Map<String, byte[]> newAmong(Map<String, byte[]> files, Diagnostics diagnostics) {
    Diagnostics trial = new Diagnostics();
    Map<String, byte[]> folder = new TreeMap<>();
    if (Files.exists(contracts)) {
      CompilerRun.requireFolder(contracts);
      folder.putAll(ContractLoader.readFolder(contracts, trial));
    }
    Map<String, byte[]> added = new TreeMap<>();
    files.forEach(
        (path, bytes) -> {
          if (!Files.exists(contracts.resolve(path))) {
            added.put(path, bytes);
          } else if (!Arrays.equals(folder.get(path), bytes)) {
            diagnostics.report(
                ImportRule.IMPORT_CONFLICT,
                Location.startOf(contracts.resolve(path).toString()),
                "This file exists, and the import would give it other content.",
                "Remove it, choose another --event-version, or import into another folder.");
          }
        });
    folder.putAll(added);
    JavaGenerator.check(ContractLoader.load(folder, contracts.toString(), trial), trial);
    trial.errors().forEach(diagnostics::add);
    return added;
  }
}
