package dev.eventwright.internal.tools.command;

import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.tools.input.KnownContracts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option {@code --contracts} of the commands that read the contracts of several services. */
public final class KnownContractsOption {
  private static final Path HERE = Path.of("");

  @Option(
      names = "--contracts",
      paramLabel = "DIR|JAR",
      description = {
        "A service's contracts. Repeat it for more.",
        "Default: src/main/events, and the producers of the last Maven build."
      })
  List<Path> paths = new ArrayList<>();

  /** Returns the contracts that are named, or else those of the project in this folder. */
  public KnownContracts contracts() {
    return paths.isEmpty() ? KnownContracts.ofProject(HERE) : KnownContracts.in(paths);
  }

  /** Returns the folders of the projects whose own contracts these are. */
  public List<Path> projects() {
    return paths.isEmpty()
        ? List.of(HERE)
        : paths.stream()
            .filter(path -> path.toAbsolutePath().normalize().endsWith(ContractSource.USUAL_FOLDER))
            .map(path -> path.resolve("../../.."))
            .toList();
  }
}
