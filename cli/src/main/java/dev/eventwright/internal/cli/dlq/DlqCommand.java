package dev.eventwright.internal.cli.dlq;

import dev.eventwright.Timing;
import dev.eventwright.internal.cli.common.ListFormatOption;
import dev.eventwright.internal.cli.common.Shell;
import dev.eventwright.internal.cli.dlq.file.ExportWriter;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.command.KnownContractsOption;
import dev.eventwright.internal.tools.command.LargeEventsOption;
import dev.eventwright.internal.tools.input.KnownContracts;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The commands under {@code eventwright dlq}. Each returns its exit code. */
@Command(
    name = "dlq",
    description = "Lists, exports and deletes dead letters, and sends them back to their consumer.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:Letters that matched were left or not reached, or the export has errors",
      "2:The command could not run"
    })
public final class DlqCommand {
  private static final String FILE = "The new file for the letters. It is not masked.";

  private final Shell shell;

  public DlqCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(
      name = "list",
      sortOptions = false,
      description = "Groups a queue's dead letters by type, version and cause, and consumes none.")
  int list(
      @Mixin Selection selection,
      @Mixin RedriveOptions redrive,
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
      @Mixin ListFormatOption format) {
    KnownContracts contracts = shell.contractsToShow(selection.known);
    ListJob.Settings settings = new ListJob.Settings(examples, showsErrors, format.isJson());
    Map<String, RedriveTarget> targets = redrive.targets();
    try (DlqRun run = new DlqRun(shell, selection, contracts, !redrive.unchecked)) {
      LetterSource source = redrive.open(run, false);
      if (source == null) {
        return 1;
      }
      run.feed(source, new ListJob(new RedrivePlanner(source, targets), settings), targets);
      return 0;
    }
  }

  @Command(
      name = "redrive",
      sortOptions = false,
      description = "Sends each dead letter to the one consumer that failed, and then deletes it.")
  int redrive(
      @Mixin Selection selection,
      @Mixin RedriveOptions redrive,
      @Mixin DryRunOption dry,
      @Option(
              names = "--rate",
              defaultValue = "100",
              paramLabel = "N",
              description = "The most letters to send in a second. Default: 100.")
          int rate,
      @Mixin LimitOption limit) {
    if (rate < 1) {
      throw new UsageException("--rate must be at least 1.");
    }
    RedriveJob.Settings settings = new RedriveJob.Settings(dry.run, rate, limit.most());
    KnownContracts contracts = selection.known.contracts();
    if (contracts.sources().isEmpty() && !redrive.unchecked) {
      throw new UsageException(
          "There are no contracts to check the letters against. Name their folder with --contracts, or pass --no-validate.");
    }
    Map<String, RedriveTarget> targets = redrive.targets();
    try (DlqRun run = new DlqRun(shell, selection, contracts, !redrive.unchecked)) {
      LetterSource source = redrive.open(run, true);
      if (source == null) {
        return 1;
      }
      if (redrive.file != null && !dry.run) {
        // A record that cannot be written must stop the run before it sends.
        source.delete(List.of());
      }
      RedrivePlanner planner = new RedrivePlanner(source, targets);
      return run.feed(source, new RedriveJob(planner, settings, Timing.system()), targets);
    }
  }

  @Command(
      name = "export",
      sortOptions = false,
      description = "Copies dead letters to a file, and consumes none.")
  int export(
      @Mixin Selection selection,
      @Option(names = "--out", required = true, paramLabel = "FILE", description = FILE) Path file,
      @Mixin LimitOption limit) {
    return toFile(selection, new ExportJob.Settings(file, false, limit.most()), false);
  }

  @Command(
      name = "delete",
      sortOptions = false,
      description = "Moves dead letters to a file. Each is deleted only once it is on the disk.")
  int delete(
      @Mixin Selection selection,
      @Option(names = "--out", required = true, paramLabel = "FILE", description = FILE) Path file,
      @Option(names = "--all", description = "Delete every letter. Otherwise give a filter.")
          boolean all,
      @Option(names = "--yes", description = "Really delete. Without it, this is a dry run.")
          boolean confirmed,
      @Mixin DryRunOption dry,
      @Mixin LimitOption limit) {
    if (all != selection.filter.isEmpty()) {
      throw new UsageException("Give either a filter, such as --id or --cause, or --all.");
    }
    return toFile(
        selection, new ExportJob.Settings(file, true, limit.most()), dry.run || !confirmed);
  }

  private int toFile(Selection selection, ExportJob.Settings settings, boolean dryRun) {
    // A dry run creates the file too, to fail as the real one would. Left empty, it is removed.
    try (DlqRun run = new DlqRun(shell, selection, selection.known.contracts(), false);
        ExportWriter writer = new ExportWriter(settings.file())) {
      LetterSource source = run.openQueue();
      return run.feed(source, new ExportJob(source, dryRun ? null : writer, settings), Map.of());
    }
  }

  /** Which letters a command is about. */
  static final class Selection {
    @Mixin QueueOptions queue = new QueueOptions();
    @Mixin LetterFilter filter = new LetterFilter();
    @Mixin KnownContractsOption known = new KnownContractsOption();
    @Mixin LargeEventsOption largeEvents = new LargeEventsOption();
  }

  /** What a redrive takes, and {@code list} too, since it shows what a redrive would do. */
  static final class RedriveOptions {
    @Option(
        names = "--from",
        paramLabel = "FILE",
        description = "In place of --queue: an export, which may have been repaired.")
    @Nullable Path file;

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

    @Nullable LetterSource open(DlqRun run, boolean toSend) {
      return file == null ? run.openQueue() : run.openFile(file, toSend);
    }

    Map<String, RedriveTarget> targets() {
      Map<String, RedriveTarget> targets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      to.forEach((consumer, target) -> targets.put(consumer.strip(), RedriveTarget.typed(target)));
      return targets;
    }
  }

  static final class DryRunOption {
    @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
    boolean run;
  }

  static final class LimitOption {
    @Option(names = "--limit", paramLabel = "N", description = "Stop after trying this many.")
    long limit = Long.MAX_VALUE;

    long most() {
      if (limit < 1) {
        throw new UsageException("--limit must be at least 1.");
      }
      return limit;
    }
  }
}
