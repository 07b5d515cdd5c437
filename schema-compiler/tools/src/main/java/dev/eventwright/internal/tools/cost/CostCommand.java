package dev.eventwright.internal.tools.cost;

import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.compiler.report.TerminalEscapes;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Compares the two EventBridge buses' charges. */
@Command(
    name = "cost",
    sortOptions = false,
    description = "Compares a month's charges on the enhanced and the classic EventBridge bus.")
@SuppressWarnings("NullAway.Init") // picocli sets the command.
public final class CostCommand implements Callable<Integer> {
  private static final BigDecimal MIN_KB = new BigDecimal("0.001");
  private static final BigDecimal MAX_KB = BigDecimal.valueOf(1024);

  @Option(names = "--events", required = true, paramLabel = "N", description = "Events a month.")
  long events;

  @Option(names = "--size-kb", paramLabel = "KB", description = "The size of each. Default: 1.")
  BigDecimal sizeKb = BigDecimal.ONE;

  @Option(
      names = "--subscribers",
      paramLabel = "N",
      description = "How many take every event. Default: 1.")
  int subscribers = 1;

  @Option(
      names = "--retention-days",
      paramLabel = "DAYS",
      description = "How long events are kept. Default: 1.")
  int retentionDays = 1;

  @Option(
      names = "--replay",
      arity = "0..1",
      fallbackValue = "2147483647",
      paramLabel = "DAYS",
      description = "Replay that many days once, or all that is kept. Adds a classic archive.")
  int replayDays;

  @Option(
      names = "--jsonata",
      arity = "0..1",
      fallbackValue = "1",
      paramLabel = "N",
      description = "That many subscribers, or one, have a JSONata transform.")
  int jsonata;

  @Option(names = "--prices", paramLabel = "FILE", description = "Prices to use in place of ours.")
  @Nullable Path prices;

  @Spec CommandSpec command;

  @Override
  public Integer call() {
    int replayed = replayDays == Integer.MAX_VALUE ? retentionDays : replayDays;
    require(events >= 0, "--events must be 0 or more.");
    require(
        sizeKb.compareTo(MIN_KB) >= 0 && sizeKb.compareTo(MAX_KB) <= 0,
        "--size-kb must be from 0.001 to 1024, the most that a bus takes.");
    require(subscribers >= 0, "--subscribers must be 0 or more.");
    require(retentionDays >= 1 && retentionDays <= 365, "--retention-days must be from 1 to 365.");
    require(
        replayed >= 0 && replayed <= retentionDays, "--replay must be from 0 to --retention-days.");
    require(jsonata >= 0 && jsonata <= subscribers, "--jsonata must be from 0 to --subscribers.");
    require(prices == null || Files.isRegularFile(prices), prices + " is not a file.");

    MonthlyTraffic traffic =
        new MonthlyTraffic(events, sizeKb, subscribers, retentionDays, replayed, jsonata);
    Diagnostics diagnostics = new Diagnostics();
    try {
      CostEstimate.table(traffic, prices, diagnostics)
          .lines()
          .map(TerminalEscapes::line)
          .forEach(command.commandLine().getOut()::println);
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
    ReportFormat.TEXT.lines(diagnostics.sorted()).forEach(command.commandLine().getErr()::println);
    return diagnostics.hasErrors() ? 1 : 0;
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }
}
