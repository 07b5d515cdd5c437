package dev.eventwright.internal.tools.command;

import dev.eventwright.internal.compiler.ContractSource;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option {@code --contracts} of the commands that work on one service's contracts. */
public final class ContractsOption {
  @Option(
      names = "--contracts",
      paramLabel = "DIR",
      description = "The contracts folder. Default: src/main/events.")
  Path folder = ContractSource.USUAL_FOLDER;

  /** Returns the contracts folder. */
  public Path folder() {
    return folder;
  }
}
