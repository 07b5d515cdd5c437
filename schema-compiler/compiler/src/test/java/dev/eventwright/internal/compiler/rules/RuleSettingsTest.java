package dev.eventwright.internal.compiler.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.compiler.lint.LintRule;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.load.LoadRule;
import dev.eventwright.internal.model.load.Loaded;
import dev.eventwright.internal.model.load.RuleSettings;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleSettingsTest {
  private static final Location HERE = Location.startOf("c.yaml");

  private final Diagnostics diagnostics = new Diagnostics();

  private RuleSettings read(String yaml) {
    List<Rule> rules = new ArrayList<>(List.of(LoadRule.values()));
    rules.addAll(List.of(LintRule.values()));
    return RuleSettings.read(
        Map.of("eventwright.yaml", yaml.getBytes(StandardCharsets.UTF_8)),
        "events",
        rules,
        diagnostics);
  }

  @Test
  void dropsAndRaisesWarnings() {
    RuleSettings settings =
        read("rules: {CLOSED_OBJECT: off, SENSITIVE_NAME: Error, NO_ID_PROPERTY: warning}");
    List<Diagnostic> found =
        Stream.of(
                LintRule.CLOSED_OBJECT,
                LintRule.SENSITIVE_NAME,
                LintRule.NO_ID_PROPERTY,
                LintRule.DEEP_NESTING)
            .map(rule -> rule.at(HERE, "", ""))
            .toList();

    assertThat(diagnostics.sorted()).isEmpty();
    assertThat(settings.apply(found))
        .map(it -> it.rule() + " " + it.severity())
        .containsExactly("SENSITIVE_NAME ERROR", "NO_ID_PROPERTY WARNING", "DEEP_NESTING WARNING");
  }

  @Test
  void keepsAWarningThatItsStageRaised() {
    Diagnostic raised = LintRule.CLOSED_OBJECT.at(HERE, "", "").withSeverity(Severity.ERROR);

    assertThat(read("rules: {CLOSED_OBJECT: off}").apply(List.of(raised))).containsExactly(raised);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rules: {closed-object: off} | 1:9 UNKNOWN_KEY "closed-object" is not a rule. Did you mean "CLOSED_OBJECT"?
          rules: {REF_CYCLE: off} | 1:9 INVALID_VALUE REF_CYCLE is always an error. Remove this line: only warnings can be switched off or raised.
          rules: {NO_ID_PROPERTY: false} | 1:25 INVALID_VALUE "NO_ID_PROPERTY" cannot be "false". Use one of: off, warning, error.
          rule: {} | 1:1 UNKNOWN_KEY "rule" is not a key of a settings file. Did you mean "rules"?
          """)
  void explains(String yaml, String expected) {
    read(yaml);

    assertThat(Loaded.lines(diagnostics.sorted()))
        .containsExactly("events/eventwright.yaml:" + expected);
  }
}
