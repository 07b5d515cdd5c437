package dev.eventwright.internal.compiler;

import dev.eventwright.internal.compiler.emit.ReleasedApis;
import dev.eventwright.internal.compiler.gate.Baseline;
import dev.eventwright.internal.compiler.gate.LockFolder;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.load.PackedContracts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A folder or jar with one service's contracts, and the event types to take from it.
 *
 * @param path its contracts folder, or the jar that its build made of that
 * @param events the event types to take, each with all its majors; none stands for all
 */
public record ContractSource(Path path, List<String> events) {
  /** Where a project keeps its own contracts, unless it says otherwise. */
  public static final Path USUAL_FOLDER = Path.of("src", "main", "events");

  public boolean takes(Contract contract) {
    return events.isEmpty()
        || events.contains(contract.eventType())
        || events.contains(contract.typeAndSource());
  }

  /** Returns the contracts of the events that are taken. */
  public List<Contract> load(Diagnostics diagnostics) throws IOException {
    if (Files.notExists(path)) {
      throw new UsageException(
          path + " does not exist. Name a folder of contracts, or the jar that holds one.");
    }
    List<Contract> all =
        Files.isDirectory(path)
            ? ContractLoader.load(path, diagnostics)
            // A jar has an external contract only if it shares a file, or another tool packed it.
            : ContractLoader.load(packed(), path + "!/" + PackedContracts.FOLDER, diagnostics)
                .stream()
                .filter(contract -> !contract.external())
                .toList();
    if (diagnostics.hasErrors()) {
      return all;
    }
    Set<String> offered =
        all.stream().map(Contract::eventType).collect(Collectors.toCollection(TreeSet::new));
    for (String event : events) {
      if (!offered.contains(event)
          && all.stream().noneMatch(one -> one.typeAndSource().equals(event))) {
        String listing = "It has " + String.join(", ", offered) + ".";
        throw new UsageException(
            "%s has no event %s. %s"
                .formatted(
                    path.getFileName(),
                    Suggestions.quote(event),
                    Suggestions.didYouMean(event, offered, listing)));
      }
    }
    return all.stream().filter(this::takes).toList();
  }

  /** Returns the Java APIs that the service's lock records. */
  public ReleasedApis lockedApis(List<Contract> loaded, Diagnostics diagnostics) {
    try {
      Baseline lock =
          Files.isDirectory(path)
              ? LockFolder.read(path, loaded, diagnostics).baseline()
              : Baseline.ofPackedLock(path, diagnostics);
      return new ReleasedApis(lock.lockedApis().byVersion(), !events.isEmpty());
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private Map<String, byte[]> packed() throws IOException {
    Map<String, byte[]> files = PackedContracts.read(path);
    if (files.isEmpty()) {
      throw new UsageException(
          "%s holds no contracts under %s. Name the jar whose classifier is \"events\"."
              .formatted(path, PackedContracts.FOLDER));
    }
    return files;
  }
}
