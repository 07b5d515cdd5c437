package dev.eventwright.internal.cli;

import dev.eventwright.internal.compiler.Producer;
import dev.eventwright.internal.tools.scaffold.ScaffoldRun;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** Starts a consumer. */
@Command(
    name = "scaffold",
    sortOptions = false,
    description =
        "Writes the skeleton of an event's consumer, and its test. It overwrites no file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ScaffoldCommand implements Callable<Integer> {
  @Option(names = "--event", paramLabel = "TYPE", description = "The event to handle.")
  @Nullable String event;

  @Option(
      names = "--package",
      required = true,
      paramLabel = "NAME",
      description = "The Java package of the generated types.")
  String packageName;

  @Option(
      names = "--class",
      paramLabel = "NAME",
      description = "The consumer. Default: <Event>Consumer, in the package above --package.")
  @Nullable String className;

  @Option(names = "--lambda", description = "Give it the Lambda trigger of the event's transport.")
  boolean lambda;

  @Mixin Commands.Common common;

  @Option(names = "--out", paramLabel = "DIR", description = "Default: src/main/java.")
  Path sources = Path.of("src", "main", "java");

  @Option(names = "--test-out", paramLabel = "DIR", description = "Default: src/test/java.")
  Path tests = Path.of("src", "test", "java");

  @ParentCommand Commands parent;

  @Override
  public Integer call() {
    Producer contracts = new Producer(common.contracts, List.of(), packageName);
    ScaffoldRun run = new ScaffoldRun(List.of(contracts), packageName, sources, tests);
    return parent.print(run.write(event, className, lambda), common.findings.format);
  }
}
