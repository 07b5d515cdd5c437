package dev.eventwright.internal.tools.scaffold;

import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.tools.command.CommandRunner;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code init} and its options. */
@Command(
    name = "init",
    sortOptions = false,
    description = "Writes a Maven project with a contract, a handler and a passing test.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InitCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "The project's folder. No file is overwritten.")
  Path folder;

  @Option(names = "--group-id", paramLabel = "ID", description = "Default: com.example.")
  String groupId = "com.example";

  @Option(names = "--artifact-id", paramLabel = "ID", description = "Default: the folder's name.")
  @Nullable String artifactId;

  @Spec CommandSpec command;

  private final String version;

  /** Creates the command. New projects depend on this version of Eventwright. */
  public InitCommand(String version) {
    this.version = version;
  }

  @Override
  public Integer call() {
    CommandLine console = command.commandLine();
    return CommandRunner.print(
        InitRun.write(folder, groupId, artifactId, version),
        ReportFormat.TEXT,
        console.getOut(),
        console.getErr());
  }
}
