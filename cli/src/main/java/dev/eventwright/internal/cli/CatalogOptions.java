package dev.eventwright.internal.cli;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.catalog.CatalogRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code catalog}. */
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
final class CatalogOptions {
  @Mixin KnownContractsOption known = new KnownContractsOption();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write index.html into.")
  Path out;

  @Option(
      names = "--classes",
      paramLabel = "DIR|JAR",
      description = "Compiled consumers, beyond those in each src/main/events's own project.")
  List<Path> classes = new ArrayList<>();

  @Option(
      names = "--consumers",
      paramLabel = "FILE",
      description = "A YAML list of other consumers, such as those in TypeScript.")
  @Nullable Path consumers;

  @Option(names = "--title", paramLabel = "TEXT", description = "Default: Event catalog.")
  String title = "Event catalog";

  RunResult run() {
    return CatalogRun.write(known.contracts(), known.projects(), classes, consumers, title, out);
  }
}
