package dev.eventwright.internal.cli.outbox;

import dev.eventwright.internal.cli.common.ListFormatOption;
import dev.eventwright.internal.cli.common.Shell;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.command.KnownContractsOption;
import dev.eventwright.internal.tools.input.KnownContracts;
import dev.eventwright.internal.tools.inspect.MessageInspector;
import dev.eventwright.jdbc.OutboxAdmin;
import dev.eventwright.jdbc.ParkedEvent;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands under {@code eventwright outbox}. Each returns its exit code. */
@Command(
    name = "outbox",
    description = "Lists, retries and discards the parked events of a JDBC outbox.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:An id was not that of a parked event",
      "2:The command could not run"
    })
public final class OutboxCommand {
  private static final int PAGE = 100;

  private final Shell shell;

  public OutboxCommand(Shell shell) {
    this.shell = shell;
  }

  @Command(
      name = "list",
      sortOptions = false,
      description = "Shows the backlog and the parked events, with sensitive fields masked.")
  int list(
      @Mixin DatabaseOptions database,
      @Mixin KnownContractsOption known,
      @Option(
              names = "--limit",
              defaultValue = "50",
              paramLabel = "N",
              description = "The most events to show. Default: 50.")
          int limit,
      @Mixin ListFormatOption format) {
    if (limit < 0) {
      throw new UsageException("--limit must not be negative.");
    }
    KnownContracts contracts = shell.contractsToShow(known);
    return database.withOutbox(
        shell.environment(),
        outbox -> {
          try (MessageInspector inspector = contracts.inspector()) {
            ParkedReport report = new ParkedReport(inspector, outbox.backlog());
            forEachParked(outbox, limit, report::add);
            if (format.isJson()) {
              report.printJson(shell.out());
            } else {
              report.printText(shell.out());
            }
          }
          return 0;
        });
  }

  @Command(
      name = "retry",
      sortOptions = false,
      description = "Has a relay try parked events again, still ahead of their keys.")
  int retry(
      @Mixin DatabaseOptions database,
      @Option(names = "--all", description = "Retry every parked event.") boolean all,
      @Parameters(paramLabel = "ID", description = "An id that list shows.")
          @Nullable List<Long> ids) {
    if (all == (ids != null)) {
      throw new UsageException("Give either ids or --all.");
    }
    return database.withOutbox(
        shell.environment(),
        outbox -> {
          List<Long> chosen = new ArrayList<>(ids == null ? List.of() : ids);
          if (all) {
            forEachParked(outbox, Integer.MAX_VALUE, parked -> chosen.add(parked.id()));
          }
          return apply(chosen, outbox::retry, "will be tried again");
        });
  }

  @Command(
      name = "discard",
      sortOptions = false,
      description = "Deletes parked or failing events for good, and lets their keys go on.")
  int discard(
      @Mixin DatabaseOptions database,
      @Parameters(paramLabel = "ID", arity = "1..*", description = "An id that list shows.")
          List<Long> ids) {
    return database.withOutbox(
        shell.environment(), outbox -> apply(ids, outbox::discard, "discarded"));
  }

  private int apply(List<Long> ids, LongPredicate change, String result) {
    int changed = 0;
    int exit = 0;
    for (long id : new LinkedHashSet<>(ids)) {
      if (change.test(id)) {
        changed++;
      } else {
        shell.err().println(id + " is not the id of a parked event.");
        exit = 1;
      }
    }
    shell.out().println(RunResult.count(changed, "event") + " " + result + ".");
    return exit;
  }

  private static void forEachParked(OutboxAdmin outbox, int limit, Consumer<ParkedEvent> action) {
    long after = 0;
    for (int left = limit; left > 0; ) {
      List<ParkedEvent> page = outbox.parked(after, Math.min(left, PAGE));
      if (page.isEmpty()) {
        return;
      }
      page.forEach(action);
      left -= page.size();
      after = page.get(page.size() - 1).id();
    }
  }
}
