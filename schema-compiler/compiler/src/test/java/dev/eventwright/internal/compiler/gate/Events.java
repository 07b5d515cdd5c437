package dev.eventwright.internal.compiler.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A contracts folder on disk, and the commands that a user runs on it. */
record Events(Path folder) {
  /** Returns an Order.Created whose payload is on line 5, with further keys after it. */
  static String order(String version, String payload, String... keys) {
    return "eventType: Order.Created\neventVersion: %s\nsource: shop\ntransport: sqs\npayload: %s\n%s"
        .formatted(version, payload, String.join("\n", keys));
  }

  static String object(String properties) {
    return "{type: object, properties: {" + properties + "}}";
  }

  /** Returns the gate's findings, and any other error. */
  static List<Diagnostic> findings(RunResult result) {
    return result.findings().stream()
        .filter(found -> found.rule() instanceof GateRule || found.severity() == Severity.ERROR)
        .toList();
  }

  static List<String> rules(RunResult result) {
    return findings(result).stream().map(found -> found.rule().name()).toList();
  }

  Events write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text);
    return this;
  }

  Events edit(String version, String payload, String... keys) throws IOException {
    return write("order.yaml", order(version, payload, keys));
  }

  Events release(String version, String payload, String... keys) throws IOException {
    RunResult result = edit(version, payload, keys).lock();
    assertThat(result.failed()).as(printed(result)).isFalse();
    return this;
  }

  Path entry(String version) {
    return folder.resolve("events.lock/Order.Created-" + version + ".lock");
  }

  RunResult lock() {
    return new CompilerRun(folder, BaselineSource.LOCK, false).lock();
  }

  RunResult check() {
    return new CompilerRun(folder, BaselineSource.LOCK, false).check();
  }

  RunResult checkFrozen(BaselineSource against) {
    return new CompilerRun(folder, against, true).check();
  }

  String diff() {
    return new CompilerRun(folder, BaselineSource.LOCK, false).diff().markdown();
  }

  /** Returns the findings as the command line prints them, with paths below the folder. */
  String printed(RunResult result) {
    return ReportFormat.TEXT.lines(findings(result)).stream()
        .map(line -> line.replace(folder + "/", "").replace(folder + "\\", "") + "\n")
        .collect(Collectors.joining());
  }
}
