package dev.eventwright.internal.tools.input;

import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.examples.ExampleChecks;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.SharedTypes;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.inspect.MessageInspector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The contracts of one service or many, for a command that only reads them. The gate, the lint and
 * all warnings are left to each service's own build.
 */
public record KnownContracts(List<ContractSource> sources) {
  /** Returns all the contracts in these folders and jars. */
  public static KnownContracts in(List<Path> paths) {
    return new KnownContracts(
        paths.stream().map(path -> new ContractSource(path, List.of())).toList());
  }

  /**
   * Returns a project's own contracts, and those that its last Maven build took. It may have
   * neither.
   */
  public static KnownContracts ofProject(Path project) {
    List<ContractSource> sources = new ArrayList<>();
    Path own = project.resolve(ContractSource.USUAL_FOLDER);
    if (Files.exists(own)) {
      sources.add(new ContractSource(own, List.of()));
    }
    sources.addAll(FetchedProducers.read(project));
    return new KnownContracts(sources);
  }

  /**
   * Returns an inspector of messages. Throws {@link UsageException} unless every contract loads.
   */
  public MessageInspector inspector() {
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> contracts = load(diagnostics);
    if (diagnostics.hasErrors()) {
      throw new UsageException(
          "The contracts have errors, the first at %s. Run `eventwright check` to see them."
              .formatted(diagnostics.errors().get(0).location()));
    }
    return new MessageInspector(contracts);
  }

  /** Runs a task on the contracts, unless they or their examples have errors. */
  public RunResult ifValid(Function<List<Contract>, RunResult> task) {
    requireAny();
    Diagnostics diagnostics = new Diagnostics();
    List<Contract> contracts = load(diagnostics);
    ExampleChecks.check(contracts, diagnostics);
    return diagnostics.hasErrors() ? RunResult.of(diagnostics.errors(), "") : task.apply(contracts);
  }

  public void requireAny() {
    if (sources.isEmpty()) {
      throw new UsageException(
          ContractSource.USUAL_FOLDER
              + " does not exist. Name the contracts with --contracts or, if the POM lists producers, run `mvn generate-sources` first.");
    }
  }

  /** Of two contracts with one type, source and version, the earlier source's counts. */
  private List<Contract> load(Diagnostics diagnostics) {
    List<Contract> all = new ArrayList<>();
    try {
      for (ContractSource source : sources) {
        all.addAll(source.load(diagnostics));
      }
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
    return SharedTypes.merge(all);
  }
}
