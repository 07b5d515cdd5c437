package dev.eventwright.internal.compiler.report;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.ShortJson;
import java.util.ArrayList;
import java.util.List;

/** The formats in which diagnostics are printed. */
public enum ReportFormat {
  /** For people: the position first, as compilers have it. */
  TEXT,
  /** One JSON object on one line. Its keys never change. */
  JSON,
  /**
   * <a
   * href="https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands">Workflow
   * commands</a>, which GitHub Actions shows beside the lines of a pull request.
   */
  GITHUB;

  /** Returns the lines to print. */
  public List<String> lines(List<Diagnostic> findings) {
    return switch (this) {
      case TEXT -> findings.stream().flatMap(finding -> text(finding).stream()).toList();
      case JSON -> List.of(json(findings));
      case GITHUB -> findings.stream().map(ReportFormat::annotation).toList();
    };
  }

  /** Returns what a finding says, without its position, severity and rule. */
  public static List<String> explanation(Diagnostic finding) {
    List<String> lines = new ArrayList<>();
    lines.add(finding.message());
    if (finding.direction() != null) {
      lines.add("  breaks: " + whoBreaks(finding.direction()));
    }
    if (finding.counterexample() != null) {
      lines.add("  counter-example: " + ShortJson.of(finding.counterexample()));
    }
    if (!finding.fix().isEmpty()) {
      lines.add("  fix: " + finding.fix());
    }
    lines.replaceAll(TerminalEscapes::line);
    return lines;
  }

  private static String whoBreaks(BreakDirection direction) {
    return switch (direction) {
      case BACKWARD -> "new consumers reading old events (backward)";
      case FORWARD -> "old consumers reading new events (forward)";
    };
  }

  private static List<String> text(Diagnostic finding) {
    List<String> lines = new ArrayList<>(explanation(finding));
    String heading = finding.location() + ": " + NameWords.word(finding.severity());
    lines.set(0, TerminalEscapes.line(heading) + " " + finding.rule().name() + ": " + lines.get(0));
    return lines;
  }

  private static String json(List<Diagnostic> findings) {
    List<JsonValue> items = findings.stream().map(ReportFormat::jsonItem).toList();
    return TerminalEscapes.line(JsonBuilder.object("findings", items).toString());
  }

  private static JsonValue jsonItem(Diagnostic finding) {
    return new JsonBuilder()
        .put("rule", finding.rule().name())
        .put("severity", NameWords.word(finding.severity()))
        .put("file", finding.location().file())
        .put("line", finding.location().line())
        .put("message", (finding.message() + " " + finding.fix()).strip())
        .put("direction", finding.direction() == null ? null : NameWords.word(finding.direction()))
        .put("counterexample", finding.counterexample())
        .build();
  }

  private static String annotation(Diagnostic finding) {
    String file = commandData(TerminalEscapes.line(finding.location().file()));
    return "::%s file=%s,line=%s,col=%s,title=%s::%s"
        .formatted(
            NameWords.word(finding.severity()),
            file.replace(":", "%3A").replace(",", "%2C"),
            finding.location().line(),
            finding.location().column(),
            finding.rule().name(),
            commandData(String.join("\n", explanation(finding))));
  }

  private static String commandData(String text) {
    return text.replace("%", "%25").replace("\n", "%0A");
  }
}
