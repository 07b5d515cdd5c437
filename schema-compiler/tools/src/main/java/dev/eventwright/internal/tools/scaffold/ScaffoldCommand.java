package dev.eventwright.internal.tools.scaffold;

import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.tools.command.ContractsOption;
import dev.eventwright.internal.tools.command.FormatOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code scaffold} and its options. */
@Command(
    name = "scaffold",
    sortOptions = false,
    description =
        "Writes the skeleton of an event's consumer, and its test. It overwrites no file.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ScaffoldCommand implements Callable<Integer> {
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

  @Mixin ContractsOption contracts;
  @Mixin FormatOption format;

  @Option(names = "--out", paramLabel = "DIR", description = "Default: src/main/java.")
  Path sources = Path.of("src", "main", "java");

  @Option(names = "--test-out", paramLabel = "DIR", description = "Default: src/test/java.")
  Path tests = Path.of("src", "test", "java");

  @Override
  public Integer call() {
    ProducerContracts own = new ProducerContracts(contracts.folder(), List.of(), packageName);
    ScaffoldRun run = new ScaffoldRun(List.of(own), packageName, sources, tests);
    return format.print(run.write(event, className, lambda));
  }
}
