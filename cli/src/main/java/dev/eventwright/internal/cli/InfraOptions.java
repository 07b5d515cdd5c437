package dev.eventwright.internal.cli;

import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.infra.InfraRun;
import dev.eventwright.internal.tools.input.FetchedProducers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code infra}. Their defaults are those of a Maven project in this folder. */
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class InfraOptions {
  @Option(
      names = "--code",
      required = true,
      paramLabel = "JAR",
      description = "The jar that the functions run.")
  Path code;

  @Option(
      names = "--classes",
      paramLabel = "DIR",
      description = "The compiled consumers. Default: target/classes.")
  Path classes = Path.of("target", "classes");

  @Option(
      names = "--producer",
      paramLabel = "JAR",
      description =
          "Another service's contracts. Repeat it for more. Default: those of the last Maven build.")
  List<Path> producers = new ArrayList<>();

  @Option(
      names = "--settings",
      paramLabel = "FILE",
      description = "Default: src/main/infrastructure.yaml, if it exists.")
  @Nullable Path settings;

  @Option(names = "--framework", paramLabel = "sam|serverless", description = "Default: sam.")
  String framework = "sam";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder to write into. Default: target/eventwright.")
  Path out = Path.of("target", "eventwright");

  @Option(
      names = "--previous",
      paramLabel = "FILE",
      description = "The template that is deployed. Default: the one written last.")
  @Nullable Path previous;

  RunResult run(Path contracts) {
    List<Path> sourceRoots = List.of(Path.of("src", "main", "java"));
    List<Path> libraries =
        producers.isEmpty()
            ? new FetchedProducers(Path.of("target"))
                .read().stream().map(ContractSource::path).toList()
            : producers;
    return new InfraRun(
            Path.of(""), contracts, libraries, classes, sourceRoots, settings, code, null)
        .write(framework, out, previous, Instant.now());
  }
}
