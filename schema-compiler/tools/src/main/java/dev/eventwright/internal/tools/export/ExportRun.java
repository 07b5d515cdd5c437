package dev.eventwright.internal.tools.export;

import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.compiler.emit.ReleasedApis;
import dev.eventwright.internal.compiler.emit.TypeNames;
import dev.eventwright.internal.compiler.output.OutputFolder;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.input.KnownContracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exports the newest contract of each major version as AsyncAPI, JSON Schema or TypeScript. */
public final class ExportRun {
  private final KnownContracts contracts;
  private final Path out;

  /** Prepares a run. Call one of its commands. */
  public ExportRun(KnownContracts contracts, Path out) {
    for (ContractSource source : contracts.sources()) {
      if (out.toAbsolutePath().normalize().startsWith(source.path().toAbsolutePath().normalize())) {
        throw new UsageException(
            out
                + " is inside the contracts folder, where builds would read the export. Name another.");
      }
    }
    this.contracts = contracts;
    this.out = out;
  }

  /** Writes {@code asyncapi.yaml}. With no title, the events' source is the title. */
  public RunResult asyncApi(@Nullable String title, String version) {
    return write(-1, names -> Map.of("asyncapi.yaml", AsyncApiWriter.write(names, title, version)));
  }

  /** Writes a JSON Schema for each payload. */
  public RunResult jsonSchema() {
    return write(-2, JsonSchemaWriter::write);
  }

  /** Writes {@code events.ts}. */
  public RunResult typeScript() {
    return write(-3, names -> Map.of("events.ts", TypeScriptWriter.write(names)));
  }

  /** The slot names the export's own list of files in the folder, so that several can share it. */
  private RunResult write(int slot, Function<TypeNames, Map<String, String>> form) {
    return contracts.ifValid(loaded -> write(loaded, slot, form));
  }

  private RunResult write(
      List<Contract> loaded, int slot, Function<TypeNames, Map<String, String>> form) {
    Diagnostics naming = new Diagnostics();
    Map<Contract, GeneratedApi> locked = new HashMap<>();
    contracts
        .sources()
        .forEach(source -> locked.putAll(source.lockedApis(loaded, naming).byVersion()));
    TypeNames names = TypeNames.of(loaded, new ReleasedApis(locked, false), naming);
    if (naming.hasErrors()) {
      return RunResult.of(naming.errors(), "");
    }
    Map<String, String> files = form.apply(names);
    Path first = contracts.sources().get(0).path();
    OutputFolder output =
        Files.isDirectory(first)
            ? new OutputFolder(out, first, slot, null)
            : OutputFolder.forProducers(out, "export " + slot, null);
    try {
      output.write(files, List.of());
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
    Path written = files.size() == 1 ? out.resolve(files.keySet().iterator().next()) : out;
    String events = RunResult.count(names.events().size(), "event");
    return RunResult.of(List.of(), "Exported %s to %s.".formatted(events, written));
  }
}
