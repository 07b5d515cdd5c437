package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.contract.Waiver;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which breaking changes a contract's waivers excuse. A waiver covers only the releases
 * before the one that introduced it. It goes on covering those even after it is removed from the
 * contract.
 */
final class WaiverTracker {
  private static final Map<String, GateRule> RULES =
      Stream.of(GateRule.values()).collect(Collectors.toMap(GateRule::name, rule -> rule));

  private final List<Waiver> own;

  /** The first release of each waiver, by its text. */
  private final Map<List<String>, Version> releasedIn = new HashMap<>();

  private final Set<Waiver> used = new HashSet<>();

  WaiverTracker(Contract contract, MajorVersion major) {
    own = contract.waivers();
    for (Release release : major.predecessorsOf(contract)) {
      release.contract().waivers().forEach(w -> releasedIn.put(text(w), release.version()));
    }
  }

  /** Returns the owner's reason for accepting a change since a release, if there is one. */
  Optional<String> reasonFor(Change change, Version since) {
    List<String> finding = List.of(change.brokenRule().name(), change.path());
    // A warning concerns the newest release alone, even one that already had the waiver.
    boolean lasts = change.brokenRule().severity() == Severity.WARNING;
    for (Waiver waiver : own) {
      if (text(waiver).subList(0, 2).equals(finding)
          && (lasts || !releasedIn.containsKey(text(waiver)))) {
        used.add(waiver);
        return Optional.of(waiver.reason());
      }
    }
    return releasedIn.entrySet().stream()
        .filter(spent -> spent.getKey().subList(0, 2).equals(finding))
        .filter(spent -> since.compareTo(spent.getValue()) < 0)
        .map(spent -> spent.getKey().get(2))
        .min(Comparator.naturalOrder());
  }

  /** Returns the release that used up a waiver which would otherwise cover this change. */
  Optional<Version> spentOn(Change change) {
    return own.stream()
        .filter(w -> w.rule().equals(change.brokenRule().name()) && w.path().equals(change.path()))
        .flatMap(waiver -> Stream.ofNullable(releasedIn.get(text(waiver))))
        .findFirst();
  }

  /** Reports the waivers that can never apply and, if asked, those that did not. */
  void review(boolean reportsUnused, Diagnostics diagnostics) {
    for (Waiver waiver : own) {
      GateRule rule = RULES.get(waiver.rule());
      if (rule == null || !rule.isWaivable()) {
        String problem = rule == null ? " is not a rule of the gate." : " cannot be waived.";
        diagnostics.report(
            GateRule.WAIVER_INVALID,
            waiver.location(),
            Suggestions.quote(waiver.rule()) + problem,
            rule == null
                ? Suggestions.didYouMean(
                    waiver.rule(), RULES.keySet(), "Use the id that the finding shows.")
                : "Remove the waiver, and follow the finding's fix.");
      } else if (reportsUnused
          && rule != GateRule.MAJOR_REMOVED
          && !used.contains(waiver)
          && !releasedIn.containsKey(text(waiver))) {
        diagnostics.report(
            GateRule.WAIVER_UNUSED,
            waiver.location(),
            "No %s finding has the path %s.".formatted(rule, Suggestions.quote(waiver.path())),
            "Copy the rule and the path from the finding, or remove the waiver.");
      }
    }
  }

  /** Returns whether any version of the event, released or not, waives the loss of a major. */
  static boolean coverRemovalOf(MajorVersion removed) {
    return removed.family.values().stream()
        .flatMap(
            major ->
                Stream.concat(
                    major.current.values().stream(),
                    major.released.values().stream().map(Release::contract)))
        .flatMap(contract -> contract.waivers().stream())
        .anyMatch(
            waiver ->
                waiver.rule().equals(GateRule.MAJOR_REMOVED.name())
                    && waiver.path().equals(removed.label()));
  }

  private static List<String> text(Waiver waiver) {
    return List.of(waiver.rule(), waiver.path(), waiver.reason());
  }
}
