package dev.eventwright.internal.tools.catalog;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.command.ConsumersOption;
import dev.eventwright.internal.tools.command.FormatOption;
import dev.eventwright.internal.tools.command.KnownContractsOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code catalog} and its options. */
@SuppressWarnings("NullAway.Init") // picocli sets the required fields.
@Command(
    name = "catalog",
    sortOptions = false,
    description = "Writes one web page that shows the events.")
public final class CatalogCommand implements Callable<Integer> {
  @Mixin KnownContractsOption known = new KnownContractsOption();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write index.html into.")
  Path out;

  @Mixin ConsumersOption consumers = new ConsumersOption();

  @Option(names = "--title", paramLabel = "TEXT", description = "Default: Event catalog.")
  String title = "Event catalog";

  @Mixin FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    return format.print(run());
  }

  private RunResult run() {
    return CatalogRun.write(
        known.contracts(), known.projects(), consumers.classes(), consumers.listed(), title, out);
  }
}
