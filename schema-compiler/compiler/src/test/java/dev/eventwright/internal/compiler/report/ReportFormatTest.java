package dev.eventwright.internal.compiler.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportFormatTest {
  private record TestRule(String name, Severity severity) implements Rule {}

  private static final Rule ODD = new TestRule("ODD", Severity.WARNING);
  private static final Diagnostic BREAK =
      new Diagnostic(
          new TestRule("GONE", Severity.ERROR),
          Severity.ERROR,
          new Location("events/a.yaml", 14, 5),
          "It is gone.",
          "Keep it.",
          BreakDirection.FORWARD,
          JsonValue.parse("{\"id\":1}"));
  private static final String AWKWARD_TEXT = "a\n::error::b\r\u001b[2J ##[group] \u202e 5%0A é";
  private static final Diagnostic AWKWARD =
      ODD.at(new Location("::x,y%.yaml", 1, 2), AWKWARD_TEXT, "");

  @Test
  void textGivesThePositionWhoBreaksAndTheFix() {
    assertThat(ReportFormat.TEXT.lines(List.of(BREAK)))
        .containsExactly(
            "events/a.yaml:14:5: error GONE: It is gone.",
            "  breaks: old consumers reading new events (forward)",
            "  counter-example: {\"id\":1}",
            "  fix: Keep it.");
  }

  @Test
  void jsonHasTheLastTwoKeysOnlyWhereTheyApply() {
    Diagnostic odd = ODD.at(new Location("b.yaml", 2, 3), "It is odd.", "Even it.");
    assertThat(ReportFormat.JSON.lines(List.of(BREAK, odd)))
        .containsExactly(
            """
            {"findings":[{"rule":"GONE","severity":"error","file":"events/a.yaml","line":14,\
            "message":"It is gone. Keep it.","direction":"forward","counterexample":{"id":1}},\
            {"rule":"ODD","severity":"warning","file":"b.yaml","line":2,\
            "message":"It is odd. Even it."}]}""");
    assertThat(ReportFormat.JSON.lines(List.of())).containsExactly("{\"findings\":[]}");
  }

  @Test
  void githubGetsOneCommandForEachFinding() {
    assertThat(ReportFormat.GITHUB.lines(List.of(BREAK)))
        .containsExactly(
            "::error file=events/a.yaml,line=14,col=5,title=GONE::It is gone.%0A"
                + "  breaks: old consumers reading new events (forward)%0A"
                + "  counter-example: {\"id\":1}%0A  fix: Keep it.");
  }

  @Test
  void usersTextStaysText() {
    String escaped = "a\\n::error::b\\u000d\\u001b[2J ##\\u005bgroup] \\u202e 5";
    assertThat(ReportFormat.TEXT.lines(List.of(AWKWARD)))
        .containsExactly("\\u003a:x,y%.yaml:1:2: warning ODD: " + escaped + "%0A é");
    assertThat(ReportFormat.GITHUB.lines(List.of(AWKWARD)))
        .containsExactly(
            "::warning file=\\u003a%3Ax%2Cy%25.yaml,line=1,col=2,title=ODD::"
                + (escaped + "%250A é"));
  }

  @Test
  void escapedJsonStillReadsAsTheSameText() {
    String line = ReportFormat.JSON.lines(List.of(AWKWARD)).get(0);
    assertThat(line).doesNotContain("##[", "\u202e", "\u001b");
    JsonArray findings = (JsonArray) ((JsonObject) JsonValue.parse(line)).members().get("findings");
    assertThat(((JsonObject) findings.items().get(0)).members())
        .containsEntry("message", new JsonString(AWKWARD_TEXT));
  }
}
