package dev.eventwright.internal.compiler;

import dev.eventwright.internal.compiler.gate.GateRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.load.LoadRule;
import dev.eventwright.internal.model.load.RuleSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Decides what becomes of each warning, by whose contract it is about. */
final class WarningReview {
  private static final int PLACES_SHOWN = 5;

  private static final Set<Rule> NEAR_MISSES =
      Set.of(LoadRule.MISSPELT_KEYWORD, LoadRule.MISSPELT_FORMAT);

  /** The loader's warnings about how a schema is written. The lint has its own. */
  private static final Set<Rule> STYLE =
      Set.of(
          LoadRule.MISSPELT_KEYWORD,
          LoadRule.MISSPELT_FORMAT,
          LoadRule.MISPLACED_PROPERTY,
          LoadRule.KEYWORD_WITHOUT_EFFECT,
          LoadRule.REF_SIBLING_SKIPPED,
          LoadRule.SUSPECT_PATTERN);

  private WarningReview() {}

  /**
   * Applies the project's settings. Then drops the style warnings of external contracts, makes an
   * error of a near miss in a draft, and joins the warnings of one contract and rule.
   */
  static List<Diagnostic> apply(
      List<Diagnostic> findings,
      List<Contract> contracts,
      RuleSettings settings,
      Predicate<Contract> isDraft) {
    List<Diagnostic> warnings = findings.stream().filter(WarningReview::isReviewed).toList();
    FindingOwners owners = new FindingOwners(warnings.isEmpty() ? List.of() : contracts, warnings);
    List<Diagnostic> wanted =
        findings.stream()
            .filter(finding -> !STYLE.contains(finding.rule()) || !areExternal(owners.of(finding)))
            .toList();

    Map<Object, List<Diagnostic>> groups = new LinkedHashMap<>();
    for (Diagnostic finding : new LinkedHashSet<>(settings.apply(wanted))) {
      Set<Contract> about = owners.of(finding);
      boolean raised =
          NEAR_MISSES.contains(finding.rule())
              && !settings.isSet(finding.rule())
              && about.stream().anyMatch(one -> !one.external() && isDraft.test(one));
      Diagnostic kept = raised ? finding.withSeverity(Severity.ERROR) : finding;
      Object group =
          isReviewed(kept) && !about.isEmpty()
              ? List.of(kept.rule(), about.iterator().next().id())
              : kept;
      groups.computeIfAbsent(group, key -> new ArrayList<>()).add(kept);
    }
    return groups.values().stream().map(WarningReview::joined).toList();
  }

  /** Each of the gate's warnings is a change that locking accepts, so each stays in full. */
  private static boolean isReviewed(Diagnostic finding) {
    return finding.severity() == Severity.WARNING && !(finding.rule() instanceof GateRule);
  }

  private static boolean areExternal(Set<Contract> owners) {
    return !owners.isEmpty() && owners.stream().allMatch(Contract::external);
  }

  private static Diagnostic joined(List<Diagnostic> alike) {
    Diagnostic first = alike.get(0);
    int others = alike.size() - 1;
    if (others == 0) {
      return first;
    }
    String places =
        alike.stream()
            .skip(1)
            .limit(PLACES_SHOWN)
            .map(Diagnostic::location)
            .map(
                at ->
                    at.file().equals(first.location().file())
                        ? at.line() + ":" + at.column()
                        : at.toString())
            .collect(Collectors.joining(", "));
    String message =
        "%s This contract has %s more like it, at %s%s."
            .formatted(
                first.message(), others, places, others > PLACES_SHOWN ? " and elsewhere" : "");
    return first.rule().at(first.location(), message, first.fix());
  }
}
