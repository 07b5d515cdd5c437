package dev.eventwright.internal.tools.command;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.report.ReportFormat;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option {@code --format}, which says how a command prints its findings. */
@SuppressWarnings("NullAway.Init") // picocli sets the command.
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "text|json|github",
      description = "How to print findings. Default: text.")
  ReportFormat format = ReportFormat.TEXT;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /** Prints the findings to standard output, and returns the exit code. */
  public int print(RunResult result) {
    return print(result, command.commandLine().getOut());
  }

  /** Prints the findings to this writer, and returns the exit code. */
  public int print(RunResult result, PrintWriter findings) {
    return CommandRunner.print(result, format, findings, command.commandLine().getErr());
  }
}
