package dev.eventwright.internal.cli;

import dev.eventwright.internal.BundledFiles;
import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.ProducersRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.command.ConsumersOption;
import dev.eventwright.internal.tools.command.ContractsOption;
import dev.eventwright.internal.tools.command.FormatOption;
import dev.eventwright.internal.tools.consumers.ConsumerReview;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The root command, with the subcommands that run the compiler. Each returns its exit code. */
@Command(
    name = "eventwright",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = CompilerCommands.Version.class,
    sortOptions = false,
    description = "Checks event contracts, and generates Java from them.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:No errors", "1:The contracts have errors", "2:The command could not run"})
final class CompilerCommands {
  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;

  CompilerCommands(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    this.environment = environment;
    this.out = out;
    this.err = err;
  }

  @Command(name = "generate", description = "Checks the contracts, then writes their Java sources.")
  int generate(
      @Mixin CommonOptions common,
      @Option(
              names = "--out",
              required = true,
              paramLabel = "DIR",
              description = "The source root to write into.")
          Path folder,
      @Option(
              names = "--package",
              required = true,
              paramLabel = "NAME",
              description = "The Java package of the generated types.")
          String packageName,
      @Mixin BaselineOption baseline,
      @Mixin FrozenOption frozen,
      @Mixin ProducerOptions producerOptions) {
    if (producerOptions.producer != null) {
      if (baseline.text != null || !common.contracts.folder().equals(ContractSource.USUAL_FOLDER)) {
        throw new UsageException(
            "--producer stands in place of --contracts, and no gate runs on it. Leave out --contracts and --against.");
      }
      ProducerContracts producer =
          new ProducerContracts(producerOptions.producer, producerOptions.events, packageName);
      RunResult result = new ProducersRun(List.of(producer)).generate(folder, packageName);
      return common.format.print(result);
    }
    if (!producerOptions.events.isEmpty()) {
      throw new UsageException("--event picks among a producer's contracts. Add --producer JAR.");
    }
    CompilerRun run =
        new CompilerRun(common.contracts.folder(), baseline.against(), isFrozen(frozen));
    return common.format.print(run.generate(folder, packageName, 0));
  }

  @Command(name = "pack", description = "Checks the contracts, then packs them for consumers.")
  int pack(
      @Mixin CommonOptions common,
      @Option(
              names = "--out",
              required = true,
              paramLabel = "JAR",
              description = "The jar to write.")
          Path jar,
      @Mixin BaselineOption baseline,
      @Mixin FrozenOption frozen) {
    CompilerRun run =
        new CompilerRun(common.contracts.folder(), baseline.against(), isFrozen(frozen));
    return common.format.print(run.pack(jar));
  }

  @Command(name = "check", description = "Checks the contracts and their compatibility.")
  int check(
      @Mixin CommonOptions common,
      @Mixin BaselineOption baseline,
      @Mixin FrozenOption frozen,
      @Mixin ConsumersOption consumers) {
    CompilerRun run =
        new CompilerRun(common.contracts.folder(), baseline.against(), isFrozen(frozen));
    return common.format.print(review(common, baseline, consumers).addToCheck(run.check()));
  }

  @Command(name = "lock", description = "Records the current versions in events.lock.")
  int lock(@Mixin CommonOptions common) {
    return common.format.print(
        new CompilerRun(common.contracts.folder(), BaselineSource.LOCK, false).lock());
  }

  @Command(name = "diff", description = "Prints what changed, as Markdown for a pull request.")
  int diff(
      @Mixin CommonOptions common,
      @Mixin BaselineOption baseline,
      @Mixin ConsumersOption consumers) {
    CompilerRun run = new CompilerRun(common.contracts.folder(), baseline.against(), false);
    RunResult result = review(common, baseline, consumers).addToDiff(run.diff());
    out.print(result.markdown());
    out.flush();
    return common.format.print(result, err);
  }

  private static ConsumerReview review(
      CommonOptions common, BaselineOption baseline, ConsumersOption consumers) {
    return new ConsumerReview(
        common.contracts.folder(), baseline.against(), consumers.classes(), consumers.listed());
  }

  private boolean isFrozen(FrozenOption option) {
    return option.frozen != null ? option.frozen : CompilerRun.frozenByDefault(environment);
  }

  static final class CommonOptions {
    @Mixin ContractsOption contracts = new ContractsOption();
    @Mixin FormatOption format = new FormatOption();
  }

  static final class BaselineOption {
    @Option(
        names = "--against",
        paramLabel = "DIR|JAR|git:REF",
        description = "What to compare with, in place of events.lock.")
    @Nullable String text;

    BaselineSource against() {
      return text == null ? BaselineSource.LOCK : BaselineSource.parse(text, Path.of(""));
    }
  }

  static final class ProducerOptions {
    @Option(
        names = "--producer",
        paramLabel = "JAR|DIR",
        description = "Another service's contracts, in place of --contracts. No gate runs on them.")
    @Nullable Path producer;

    @Option(
        names = "--event",
        paramLabel = "TYPE",
        description = "An event to take from the producer. Repeat it for more. Default: all.")
    List<String> events = new ArrayList<>();
  }

  static final class FrozenOption {
    @Option(
        names = "--frozen",
        negatable = true,
        description = "Whether a version that is not locked is an error. Default: when CI is set.")
    @Nullable Boolean frozen;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"eventwright " + number()};
    }

    static String number() {
      return BundledFiles.text(Version.class, "version.txt").strip();
    }
  }
}
