package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The warnings that a project switches off or raises, in {@code eventwright.yaml}. */
public final class RuleSettings {
  private enum Level {
    OFF,
    WARNING,
    ERROR
  }

  private final Map<String, Level> levels = new HashMap<>();

  private RuleSettings() {}

  /**
   * Reads the settings among a contracts folder's files. With no such file, nothing changes.
   *
   * @param files as for {@link ContractLoader#load(Map, String, Diagnostics)}, with its prefix
   * @param knownRules the rules of every stage
   */
  public static RuleSettings read(
      Map<String, byte[]> files,
      String displayPrefix,
      Collection<? extends Rule> knownRules,
      Diagnostics diagnostics) {
    Map<String, Rule> known = new HashMap<>();
    knownRules.forEach(rule -> known.put(rule.name(), rule));
    RuleSettings settings = new RuleSettings();
    for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
      if (ContractFiles.isSettings(file.getKey())) {
        String name = ContractFiles.display(displayPrefix, file.getKey());
        for (ParsedFile.Root root :
            ParsedFile.parse(name, file.getValue(), diagnostics).documents()) {
          settings.read(root.node(), known, new LoadReporter(diagnostics));
        }
      }
    }
    return settings;
  }

  /** Returns the diagnostics with their warnings dropped or raised. An error stays an error. */
  public List<Diagnostic> apply(List<Diagnostic> diagnostics) {
    List<Diagnostic> kept = new ArrayList<>();
    for (Diagnostic diagnostic : diagnostics) {
      Level level = levels.get(diagnostic.rule().name());
      if (level == Level.ERROR) {
        kept.add(diagnostic.withSeverity(Severity.ERROR));
      } else if (level != Level.OFF || diagnostic.severity() == Severity.ERROR) {
        kept.add(diagnostic);
      }
    }
    return kept;
  }

  /** Returns whether the project has chosen this rule's level. */
  public boolean isSet(Rule rule) {
    return levels.containsKey(rule.name());
  }

  private void read(ParsedNode root, Map<String, Rule> known, LoadReporter reporter) {
    ValueReader values = new ValueReader(reporter);
    ParsedNode.Mapping file = values.mapping("eventwright.yaml", root);
    if (file == null) {
      return;
    }
    values.checkKeys("settings file", file, List.of("rules"), List.of());
    ParsedNode node = file.get("rules");
    ParsedNode.Mapping rules =
        node == null || ValueReader.isNull(node) ? null : values.mapping("rules", node);
    if (rules != null) {
      rules.members().values().forEach(member -> set(member, known, reporter));
    }
  }

  private void set(ParsedNode.Member member, Map<String, Rule> known, LoadReporter reporter) {
    String id = member.key();
    Rule rule = known.get(id);
    Level level = new ValueReader(reporter).choice(id, member.value(), Level.class);
    if (rule == null) {
      reporter.report(
          LoadRule.UNKNOWN_KEY,
          member.location(),
          Suggestions.quote(id) + " is not a rule.",
          Suggestions.didYouMean(id, known.keySet(), "Use the id that the warning shows."));
    } else if (rule.severity() == Severity.ERROR) {
      reporter.report(
          LoadRule.INVALID_VALUE,
          member.location(),
          id + " is always an error.",
          "Remove this line: only warnings can be switched off or raised.");
    } else if (level != null && levels.putIfAbsent(id, level) != null) {
      reporter.report(
          LoadRule.DUPLICATE_KEY,
          member.location(),
          id + " is set twice.",
          "Remove one of the two.");
    }
  }
}
