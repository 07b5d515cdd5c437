package dev.eventwright.internal.tools.importer;

import dev.eventwright.EnvelopeFormat;
import dev.eventwright.Transport;
import dev.eventwright.internal.tools.command.ContractsOption;
import dev.eventwright.internal.tools.command.FormatOption;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code import} and its options. Each option outranks what a file says. */
@Command(
    name = "import",
    sortOptions = false,
    description = "Writes contracts from JSON Schema, AsyncAPI and registry files.")
public final class ImportCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE|DIR",
      description = "JSON Schema or AsyncAPI files, or EventBridge registry documents.")
  List<Path> inputs = List.of();

  @Option(names = "--source", paramLabel = "NAME", description = "The service that publishes them.")
  @Nullable String source;

  @Option(
      names = "--transport",
      paramLabel = "NAME",
      description = "eventbridge, sns, sqs, rabbitmq or dynamodb.")
  @Nullable Transport transport;

  @Option(
      names = "--envelope",
      paramLabel = "NAME",
      description = "eventwright, compact, cloudevents or none. Default: what the file describes.")
  @Nullable EnvelopeFormat envelope;

  @Option(
      names = "--event",
      paramLabel = "TYPE",
      description = "Default: the schema's title, else the file's name.")
  @Nullable String eventType;

  @Option(
      names = "--event-version",
      paramLabel = "VERSION",
      description = "Default: the one in its id or its file's name, else 1.0.0.")
  @Nullable String eventVersion;

  @Option(
      names = "--external",
      description = "Someone else publishes them. Default: only AWS's own events.")
  boolean external;

  @Mixin ContractsOption contracts = new ContractsOption();
  @Mixin FormatOption format = new FormatOption();

  @Override
  public Integer call() {
    ContractHeader header =
        new ContractHeader(eventType, eventVersion, source, transport, envelope);
    return format.print(new ImportRun(contracts.folder(), header, external).importFrom(inputs));
  }
}
