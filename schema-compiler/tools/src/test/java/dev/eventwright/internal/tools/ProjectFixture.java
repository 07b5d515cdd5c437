package dev.eventwright.internal.tools;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.tools.command.CommandRunner;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;

/** A project folder to run commands on. In arguments and output, {@code ~} stands for it. */
public abstract class ProjectFixture {
  protected static final String ORDER =
      """
      eventType: Order.Created
      eventVersion: 1.0.0
      source: orders
      transport: sqs
      payload:
        type: object
        required: [orderId, total]
        properties:
          orderId: { type: string }
          total: { type: number }
      """;

  @TempDir protected Path project;

  /** The exit code and the output of one command. */
  public record Call(int exit, String out, String err) {
    /** The position, severity and rule of each finding. */
    public List<String> headings() {
      return out.lines()
          .filter(line -> !line.startsWith(" "))
          .map(line -> line.replaceFirst("( [A-Z_]+): .*", "$1"))
          .toList();
    }
  }

  protected Call run(String arguments) {
    String[] args =
        Arrays.stream(arguments.split(" "))
            .filter(argument -> !argument.isEmpty())
            .map(argument -> argument.replace("~", project.toString()))
            .toArray(String[]::new);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit = execute(new PrintWriter(out), new PrintWriter(err), args);
    return new Call(exit, portable(out), portable(err));
  }

  protected int execute(PrintWriter out, PrintWriter err, String... args) {
    return CommandRunner.run(
        CommandSpec.create().name("eventwright"),
        ToolCommands.all("1.2.3", buckets -> null),
        out,
        err,
        args);
  }

  protected RunResult generate() {
    return compiler("events").generate(project.resolve("out"), "shop", 0);
  }

  protected RunResult lock() {
    return compiler("events").lock();
  }

  private CompilerRun compiler(String contracts) {
    return new CompilerRun(project.resolve(contracts), BaselineSource.LOCK, false);
  }

  protected void put(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), text);
  }

  protected String contract(String name) throws IOException {
    return Files.readString(project.resolve("events").resolve(name));
  }

  private String portable(StringWriter printed) {
    return printed.toString().replace(project.toString(), "~").replace("\r\n", "\n");
  }
}
