package dev.eventwright.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.cli.dlq.DlqCommand;
import dev.eventwright.internal.compiler.report.Printable;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.spi.ToolProvider;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, as a program and as a tool that other builds call in process. */
public final class EventwrightTool implements ToolProvider {
  private static final int WRONG_CALL = 2;

  private final Map<String, String> environment;

  /** Creates the tool. The service loader calls this. */
  public EventwrightTool() {
    this(System.getenv());
  }

  EventwrightTool(Map<String, String> environment) {
    this.environment = environment;
  }

  /** Runs one command, and ends the process with its exit code. */
  public static void main(String[] args) {
    // The brokers' clients log through SLF4J, which would warn that it has no provider.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.exit(new EventwrightTool().run(out, err, args));
  }

  @Override
  public String name() {
    return "eventwright";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Commands(environment, out, err))
          .addSubcommand(new InitCommand())
          .addSubcommand(new ScaffoldCommand())
          .addSubcommand(new CostCommand(out, err))
          .addSubcommand(new DlqCommand(environment, out, err))
          .setOut(out)
          .setErr(err)
          .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setParameterExceptionHandler((mistake, arguments) -> wrongArguments(mistake))
          .setExecutionExceptionHandler(EventwrightTool::couldNotRun)
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int wrongArguments(ParameterException mistake) {
    CommandLine command = mistake.getCommandLine();
    PrintWriter err = command.getErr();
    err.println("eventwright: " + Printable.line(String.valueOf(mistake.getMessage())));
    UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("Run `" + command.getCommandSpec().qualifiedName() + " --help` for the usage.");
    return WRONG_CALL;
  }

  private static int couldNotRun(Exception failure, CommandLine command, ParseResult parsed) {
    PrintWriter err = command.getErr();
    if (failure instanceof UsageException) {
      err.println("eventwright: " + Printable.line(String.valueOf(failure.getMessage())));
    } else {
      err.println("eventwright: This is a bug in Eventwright. Please report it, with this trace:");
      failure.printStackTrace(err);
    }
    return WRONG_CALL;
  }
}
