package dev.eventwright.internal.cli;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.validate.ValidateRun;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code validate}. */
final class ValidateOptions {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR|-",
      description = "Captured messages, as JSON or JSON Lines. - is standard input.")
  List<Path> inputs = List.of();

  @Mixin KnownContractsOption known = new KnownContractsOption();

  @Option(
      names = "--event",
      paramLabel = "TYPE[@MAJOR]",
      description = "Take each message for a bare payload of this event.")
  @Nullable String event;

  @Option(names = "--skip-unknown", description = "Pass over event types that have no contract.")
  boolean skipUnknown;

  RunResult run() {
    return new ValidateRun(known.contracts(), event, skipUnknown).validate(inputs, System.in);
  }
}
