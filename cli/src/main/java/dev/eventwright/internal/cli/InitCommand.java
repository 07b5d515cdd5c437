package dev.eventwright.internal.cli;

import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.tools.scaffold.InitRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Starts a project. */
@Command(
    name = "init",
    sortOptions = false,
    description = "Writes a Maven project with a contract, a handler and a passing test.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InitCommand implements Callable<Integer> {
  @Parameters(paramLabel = "DIR", description = "The project's folder. No file is overwritten.")
  Path folder;

  @Option(names = "--group-id", paramLabel = "ID", description = "Default: com.example.")
  String groupId = "com.example";

  @Option(names = "--artifact-id", paramLabel = "ID", description = "Default: the folder's name.")
  @Nullable String artifactId;

  @ParentCommand Commands parent;

  @Override
  public Integer call() throws IOException {
    return parent.print(
        InitRun.write(folder, groupId, artifactId, Commands.Version.number()), ReportFormat.TEXT);
  }
}
