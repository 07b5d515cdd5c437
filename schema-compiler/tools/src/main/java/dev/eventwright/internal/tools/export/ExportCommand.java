package dev.eventwright.internal.tools.export;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.command.FormatOption;
import dev.eventwright.internal.tools.command.KnownContractsOption;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code export} and its options. */
@Command(
    name = "export",
    sortOptions = false,
    description = "Writes the contracts for other tools and languages.")
public final class ExportCommand implements Callable<Integer> {
  @Parameters(paramLabel = "asyncapi|json-schema|typescript", description = "What to write.")
  String form = "";

  @Mixin KnownContractsOption known = new KnownContractsOption();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write into.")
  Path out = Path.of("");

  @Option(
      names = "--title",
      paramLabel = "TEXT",
      description = "AsyncAPI's info.title. Default: the events' source.")
  @Nullable String title;

  @Option(
      names = "--api-version",
      paramLabel = "TEXT",
      description = "AsyncAPI's info.version. Default: 1.0.0.")
  String apiVersion = "1.0.0";

  @Mixin FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    return format.print(run());
  }

  private RunResult run() {
    ExportRun run = new ExportRun(known.contracts(), out);
    return switch (form.toLowerCase(Locale.ROOT)) {
      case "asyncapi" -> run.asyncApi(title, apiVersion);
      case "json-schema" -> run.jsonSchema();
      case "typescript" -> run.typeScript();
      default ->
          throw new UsageException(
              "There is no export named %s. Choose asyncapi, json-schema or typescript."
                  .formatted(form));
    };
  }
}
