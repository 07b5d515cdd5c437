package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.contract.Waiver;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Severity;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.ArrayList;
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

  /** A waiver as one release holds it. */
  private record Released(Waiver waiver, Version version) {}

  private final List<Waiver> own;
  private final Compatibility promise;
  private final List<Released> released = new ArrayList<>();

  /** The first release of each waiver, by its text. Another direction makes no new waiver. */
  private final Map<List<String>, Version> releasedIn = new HashMap<>();

  /** The finding that each waiver has covered. */
  private final Map<Waiver, List<?>> used = new HashMap<>();

  private final Set<Waiver> ambiguous = new HashSet<>();

  WaiverTracker(Contract contract, MajorVersion major) {
    own = contract.waivers();
    promise = contract.compatibility();
    for (Release release : major.predecessorsOf(contract)) {
      for (Waiver waiver : release.contract().waivers()) {
        released.add(new Released(waiver, release.version()));
        releasedIn.put(text(waiver), release.version());
      }
    }
  }

  /** Returns the owner's reason for accepting a change that has no direction, if there is one. */
  Optional<String> reasonFor(Change change, Version since) {
    return reasonFor(change, since, List.of());
  }

  /**
   * Returns the owner's reason for accepting a change since a release, if there is one. A new
   * waiver that names no direction covers nothing if it could mean either. A released one covers
   * both, as it did when it was released.
   *
   * @param all the changes since that release
   */
  Optional<String> reasonFor(Change change, Version since, List<Change> all) {
    // A warning concerns the newest release alone, even one that already had the waiver.
    boolean lasts =
        change.brokenRule().severity() == Severity.WARNING
            && change.rule() != GateRule.JAVA_API_CHANGED;
    for (Waiver waiver : own) {
      if (names(waiver, change) && (lasts || !releasedIn.containsKey(text(waiver)))) {
        boolean meansAnother =
            all.stream()
                .filter(other -> other.direction() != change.direction() && other.breaks(promise))
                .anyMatch(other -> names(waiver, other));
        if (!meansAnother
            && used.computeIfAbsent(waiver, first -> change.identity()).equals(change.identity())) {
          return Optional.of(waiver.reason());
        }
        ambiguous.add(waiver);
      }
    }
    return released.stream()
        .filter(spent -> names(spent.waiver(), change))
        .filter(spent -> since.compareTo(firstRelease(spent)) < 0)
        .map(spent -> spent.waiver().reason())
        .min(Comparator.naturalOrder());
  }

  /** Returns why the contract's waiver for this change does not cover it, if it has one. */
  Optional<String> whyNotCovered(Change change) {
    for (Waiver waiver : own) {
      if (names(waiver, change)) {
        Version spent = releasedIn.get(text(waiver));
        return Optional.of(
            spent != null
                ? "Its waiver was used by " + spent + ": a new break needs a new reason."
                : "Its waiver fits a break in each direction, and may cover only one. Give it"
                    + " direction: backward or direction: forward.");
      }
    }
    return Optional.empty();
  }

  private Version firstRelease(Released spent) {
    return releasedIn.getOrDefault(text(spent.waiver()), spent.version());
  }

  private static boolean names(Waiver waiver, Change change) {
    return waiver.rule().equals(change.brokenRule().name())
        && waiver.path().equals(change.path())
        && (waiver.direction() == null || waiver.direction() == change.direction());
  }

  /** Reports the waivers that can never apply and, if asked, those that did not. */
  void review(boolean reportsUnused, Diagnostics diagnostics) {
    for (Waiver waiver : own) {
      GateRule rule = RULES.get(waiver.rule());
      BreakDirection direction = waiver.direction();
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
          && !used.containsKey(waiver)
          && !ambiguous.contains(waiver)
          && !releasedIn.containsKey(text(waiver))) {
        diagnostics.report(
            GateRule.WAIVER_UNUSED,
            waiver.location(),
            "No %s%s finding has the path %s."
                .formatted(
                    direction == null ? "" : NameWords.word(direction) + " ",
                    rule,
                    Suggestions.quote(waiver.path())),
            "Copy the rule, the path and the direction from the finding, or remove the waiver.");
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
