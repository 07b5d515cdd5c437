package dev.eventwright.internal.compiler.report;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Direction;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** How findings are printed. */
public enum ReportFormat {
  /** For people: the position first, as compilers have it. */
  TEXT,
  /** One JSON object on one line. Its keys never change. */
  JSON,
  /** Workflow commands, which GitHub Actions shows beside the lines of a pull request. */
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
      lines.add("  counter-example: " + finding.counterexample());
    }
    if (!finding.fix().isEmpty()) {
      lines.add("  fix: " + finding.fix());
    }
    lines.replaceAll(Printable::line);
    return lines;
  }

  private static String whoBreaks(Direction direction) {
    return switch (direction) {
      case BACKWARD -> "new consumers reading old events (backward)";
      case FORWARD -> "old consumers reading new events (forward)";
    };
  }

  private static List<String> text(Diagnostic finding) {
    List<String> lines = new ArrayList<>(explanation(finding));
    String heading = finding.location() + ": " + word(finding.severity());
    lines.set(0, Printable.line(heading) + " " + finding.rule().name() + ": " + lines.get(0));
    return lines;
  }

  private static String json(List<Diagnostic> findings) {
    JsonArray items = new JsonArray(findings.stream().map(ReportFormat::jsonItem).toList());
    return Printable.line(new JsonObject(Map.of("findings", items)).toString());
  }

  private static JsonValue jsonItem(Diagnostic finding) {
    Map<String, JsonValue> item = new LinkedHashMap<>();
    item.put("rule", new JsonString(finding.rule().name()));
    item.put("severity", new JsonString(word(finding.severity())));
    item.put("file", new JsonString(finding.location().file()));
    item.put("line", new JsonNumber(BigDecimal.valueOf(finding.location().line())));
    item.put("message", new JsonString((finding.message() + " " + finding.fix()).strip()));
    if (finding.direction() != null) {
      item.put("direction", new JsonString(word(finding.direction())));
    }
    if (finding.counterexample() != null) {
      item.put("counterexample", finding.counterexample());
    }
    return new JsonObject(item);
  }

  private static String annotation(Diagnostic finding) {
    String file = commandData(Printable.line(finding.location().file()));
    return "::%s file=%s,line=%s,col=%s,title=%s::%s"
        .formatted(
            word(finding.severity()),
            file.replace(":", "%3A").replace(",", "%2C"),
            finding.location().line(),
            finding.location().column(),
            finding.rule().name(),
            commandData(String.join("\n", explanation(finding))));
  }

  private static String commandData(String text) {
    return text.replace("%", "%25").replace("\n", "%0A");
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
