package dev.eventwright.internal.cli.dlq;

import dev.eventwright.Timing;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.command.KnownContractsOption;
import dev.eventwright.internal.tools.input.KnownContracts;
import dev.eventwright.internal.tools.inspect.MessageInspector;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands under {@code eventwright dlq}. Each returns its exit code. */
@Command(
    name = "dlq",
    description = "Lists dead letters, and sends them back to the consumer that failed.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:A redrive left letters that matched, or did not reach them all",
      "2:The command could not run"
    })
public final class DlqCommand {

  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;

  enum Format {
    TEXT,
    JSON
  }

  public DlqCommand(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    this.environment = environment;
    this.out = out;
    this.err = err;
  }

  @Command(
      name = "list",
      sortOptions = false,
      description = "Groups a queue's dead letters by type, version and cause, and consumes none.")
  int list(
      @Mixin Common common,
      @Option(
              names = "--examples",
              defaultValue = "1",
              paramLabel = "N",
              description = "How many letters of each group to show. Default: 1.")
          int examples,
      @Option(
              names = "--show-errors",
              description = "Show every error message, though it may quote a sensitive value.")
          boolean showsErrors,
      @Option(
              names = "--format",
              defaultValue = "text",
              paramLabel = "text|json",
              description = "Default: text.")
          Format format) {
    KnownContracts contracts = common.known.contracts();
    if (contracts.sources().isEmpty()) {
      err.println("With no contracts, no payload is shown or checked. Name them with --contracts.");
    }
    ListJob.Settings settings = new ListJob.Settings(examples, showsErrors, format == Format.JSON);
    run(common, contracts, planner -> new ListJob(planner, settings));
    return 0;
  }

  @Command(
      name = "redrive",
      sortOptions = false,
      description = "Sends each dead letter to the one consumer that failed, and then deletes it.")
  int redrive(
      @Mixin Common common,
      @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
          boolean dryRun,
      @Option(
              names = "--rate",
              defaultValue = "100",
              paramLabel = "N",
              description = "The most letters to send in a second. Default: 100.")
          int rate,
      @Option(names = "--limit", paramLabel = "N", description = "Stop after trying this many.")
          @Nullable Long limit) {
    if (rate < 1 || (limit != null && limit < 1)) {
      throw new UsageException((rate < 1 ? "--rate" : "--limit") + " must be at least 1.");
    }
    KnownContracts contracts = common.known.contracts();
    if (contracts.sources().isEmpty() && !common.unchecked) {
      throw new UsageException(
          "There are no contracts to check the letters against. Name their folder with --contracts, or pass --no-validate.");
    }
    RedriveJob.Settings settings =
        new RedriveJob.Settings(dryRun, rate, limit == null ? Long.MAX_VALUE : limit);
    return run(common, contracts, planner -> new RedriveJob(planner, settings, Timing.system()));
  }

  private int run(
      Common common, KnownContracts contracts, Function<RedrivePlanner, LetterJob> newJob) {
    Map<String, RedriveTarget> targets = common.targets();
    boolean validates = !common.unchecked && !contracts.sources().isEmpty();
    if (common.queue.rabbitMq != null && common.filter.hasTimes()) {
      throw new UsageException(
          "RabbitMQ does not say when a letter came. Leave out --since and --until.");
    }
    try (ShutdownRequest stop = new ShutdownRequest();
        MessageInspector inspector = contracts.inspector();
        LetterSource source = common.queue.open(environment)) {
      return new JobRunner(
              source,
              new LetterValidator(inspector, validates),
              common.filter,
              targets.keySet(),
              err)
          .of(newJob.apply(new RedrivePlanner(source, targets)), stop, out);
    } catch (ServiceException e) {
      throw new UsageException(String.valueOf(e.getMessage()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UsageException("The command was interrupted.");
    }
  }

  static final class Common {
    @Mixin QueueOptions queue = new QueueOptions();
    @Mixin LetterFilter filter = new LetterFilter();

    @Mixin KnownContractsOption known = new KnownContractsOption();

    @Option(
        names = "--no-validate",
        description = "Also send what today's contracts refuse or do not know.")
    boolean unchecked;

    @Option(
        names = "--to",
        paramLabel = "CONSUMER=TARGET",
        description =
            "Where that consumer's letters go: queue:NAME, function:NAME, a URL or an ARN.")
    Map<String, String> to = new LinkedHashMap<>();

    Map<String, RedriveTarget> targets() {
      Map<String, RedriveTarget> targets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      to.forEach((consumer, target) -> targets.put(consumer.strip(), RedriveTarget.typed(target)));
      return targets;
    }
  }
}
