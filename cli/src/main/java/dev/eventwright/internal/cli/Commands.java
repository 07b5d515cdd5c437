package dev.eventwright.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.compiler.Against;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.ContractSource;
import dev.eventwright.internal.compiler.Producer;
import dev.eventwright.internal.compiler.ProducersRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.report.Printable;
import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The commands and their options. Each returns its exit code. */
@Command(
    name = "eventwright",
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Commands.Version.class,
    sortOptions = false,
    description = "Checks event contracts, and generates Java from them.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {"0:No errors", "1:The contracts have errors", "2:The command could not run"})
final class Commands {
  private final Map<String, String> environment;
  private final PrintWriter out;
  private final PrintWriter err;

  Commands(Map<String, String> environment, PrintWriter out, PrintWriter err) {
    this.environment = environment;
    this.out = out;
    this.err = err;
  }

  @Command(name = "generate", description = "Checks the contracts, then writes their Java sources.")
  int generate(
      @Mixin Common common,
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
      @Mixin Baseline baseline,
      @Mixin Frozen frozen,
      @Mixin Taken taken) {
    if (taken.producer != null) {
      if (baseline.text != null || !common.contracts.equals(ContractSource.USUAL_FOLDER)) {
        throw new UsageException(
            "--producer stands in place of --contracts, and no gate runs on it. Leave out --contracts and --against.");
      }
      Producer producer = new Producer(taken.producer, taken.events, packageName);
      RunResult result = new ProducersRun(List.of(producer)).generate(folder, packageName);
      return print(result, common.findings.format, out);
    }
    if (!taken.events.isEmpty()) {
      throw new UsageException("--event picks among a producer's contracts. Add --producer JAR.");
    }
    CompilerRun run = new CompilerRun(common.contracts, baseline.against(), isFrozen(frozen));
    return print(run.generate(folder, packageName, 0), common.findings.format, out);
  }

  @Command(name = "pack", description = "Checks the contracts, then packs them for consumers.")
  int pack(
      @Mixin Common common,
      @Option(
              names = "--out",
              required = true,
              paramLabel = "JAR",
              description = "The jar to write.")
          Path jar,
      @Mixin Baseline baseline,
      @Mixin Frozen frozen) {
    CompilerRun run = new CompilerRun(common.contracts, baseline.against(), isFrozen(frozen));
    return print(run.pack(jar), common.findings.format, out);
  }

  @Command(name = "check", description = "Checks the contracts and their compatibility.")
  int check(@Mixin Common common, @Mixin Baseline baseline, @Mixin Frozen frozen) {
    CompilerRun run = new CompilerRun(common.contracts, baseline.against(), isFrozen(frozen));
    return print(run.check(), common.findings.format, out);
  }

  @Command(name = "lock", description = "Records the current versions in events.lock.")
  int lock(@Mixin Common common) {
    return print(
        new CompilerRun(common.contracts, Against.LOCK, false).lock(), common.findings.format, out);
  }

  @Command(name = "diff", description = "Prints what changed, as Markdown for a pull request.")
  int diff(@Mixin Common common, @Mixin Baseline baseline) {
    RunResult result = new CompilerRun(common.contracts, baseline.against(), false).diff();
    out.print(result.markdown());
    return print(result, common.findings.format, err);
  }

  @Command(name = "catalog", description = "Writes one web page that shows the events.")
  int catalog(@Mixin CatalogOptions options, @Mixin Findings findings) {
    return print(options.run(), findings.format, out);
  }

  @Command(name = "infra", description = "Writes the AWS resources of the compiled consumers.")
  int infra(@Mixin Common common, @Mixin InfraOptions options) {
    return print(options.run(common.contracts), common.findings.format, out);
  }

  @Command(name = "export", description = "Writes the contracts for other tools and languages.")
  int export(@Mixin ExportOptions options, @Mixin Findings findings) {
    return print(options.run(), findings.format, out);
  }

  @Command(name = "import", description = "Writes contracts from JSON Schema and registry files.")
  int importSchemas(@Mixin Common common, @Mixin ImportOptions options) {
    return print(options.run(common.contracts), common.findings.format, out);
  }

  @Command(name = "validate", description = "Checks captured messages against the contracts.")
  int validate(@Mixin ValidateOptions options, @Mixin Findings findings) {
    return print(options.run(), findings.format, out);
  }

  private boolean isFrozen(Frozen option) {
    return option.frozen != null ? option.frozen : CompilerRun.frozenByDefault(environment);
  }

  int print(RunResult result, ReportFormat format) {
    return print(result, format, out);
  }

  private int print(RunResult result, ReportFormat format, PrintWriter findings) {
    format.lines(result.findings()).forEach(findings::println);
    out.flush();
    err.println(Printable.line(result.summary()));
    return result.failed() ? 1 : 0;
  }

  static final class Common {
    @Option(
        names = "--contracts",
        paramLabel = "DIR",
        description = "The contracts folder. Default: src/main/events.")
    Path contracts = ContractSource.USUAL_FOLDER;

    @Mixin Findings findings = new Findings();
  }

  static final class Findings {
    @Option(
        names = "--format",
        paramLabel = "text|json|github",
        description = "How to print findings. Default: text.")
    ReportFormat format = ReportFormat.TEXT;
  }

  static final class Baseline {
    @Option(
        names = "--against",
        paramLabel = "DIR|JAR|git:REF",
        description = "What to compare with, in place of events.lock.")
    @Nullable String text;

    Against against() {
      return text == null ? Against.LOCK : Against.parse(text, Path.of(""));
    }
  }

  static final class Taken {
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

  static final class Frozen {
    @Option(
        names = "--frozen",
        negatable = true,
        description = "Whether a version that is not locked is an error. Default: when CI is set.")
    @Nullable Boolean frozen;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      return new String[] {"eventwright " + number()};
    }

    static String number() throws IOException {
      try (InputStream in =
          Objects.requireNonNull(Version.class.getResourceAsStream("version.txt"))) {
        return new String(in.readAllBytes(), UTF_8).strip();
      }
    }
  }
}
