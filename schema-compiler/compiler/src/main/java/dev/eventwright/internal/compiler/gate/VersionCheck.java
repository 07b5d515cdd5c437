package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks one version in the contracts folder against every version before it in its major. */
final class VersionCheck {
  private static final int VERSIONS_SHOWN = 4;

  /**
   * A breaking change and the versions that it breaks. It is described against the newest of them.
   */
  private record Break(Change change, List<Version> hurt) {}

  private final Contract contract;
  private final MajorVersion major;
  private final WaiverTracker waivers;
  private final Diagnostics diagnostics;
  private final Map<List<?>, Break> breaks = new LinkedHashMap<>();
  private @Nullable Diagnostic missingBump;

  VersionCheck(Contract contract, MajorVersion major, Diagnostics diagnostics) {
    this.contract = contract;
    this.major = major;
    this.waivers = new WaiverTracker(contract, major);
    this.diagnostics = diagnostics;
  }

  void run() {
    List<Release> predecessors = major.predecessorsOf(contract);
    predecessors.forEach(release -> compareWith(release.contract(), release.view(contract)));
    if (!breaks.isEmpty()) {
      breaks.values().forEach(this::report);
    } else if (missingBump != null) {
      diagnostics.add(missingBump);
    }
    // Only the newest version generates code. Its warnings are left out when there is a break.
    if (!predecessors.isEmpty() && contract.version().equals(major.current.lastKey())) {
      Release last = predecessors.get(0);
      for (Change change : ContractChanges.toWarnOf(last, contract)) {
        if (waivers.reasonFor(change, last.version()).isEmpty() && breaks.isEmpty()) {
          warn(change, last.version());
        }
      }
      major.javaChanges(contract).forEach(this::reportJava);
    }
    if (contract.version().equals(major.current.lastKey())) {
      predecessors.stream()
          .findFirst()
          .or(major::lastOfEarlierMajors)
          .ifPresent(last -> reportUnmasked(last.contract()));
    }
    waivers.review(!predecessors.isEmpty(), diagnostics);
  }

  private void compareWith(Contract old, Contract later) {
    // A new minor may change whatever breaks no promise, so the rest need not be worked out.
    boolean sameMinor = old.version().minor() == contract.version().minor();
    List<Change> changes =
        major.unsettled(
            sameMinor
                ? ContractChanges.ofMeaning(old, later)
                : ContractChanges.breaking(old, later),
            old.version(),
            contract);
    for (Change change : changes) {
      if (change.breaks(contract.compatibility())
          && waivers.reasonFor(change, old.version(), changes).isEmpty()) {
        List<Version> hurt =
            breaks
                .computeIfAbsent(change.identity(), key -> new Break(change, new ArrayList<>()))
                .hurt();
        if (!hurt.contains(old.version())) {
          hurt.add(old.version());
        }
      }
    }
    if (sameMinor && !changes.isEmpty() && missingBump == null) {
      missingBump = missingBump(old, changes);
    }
  }

  private Diagnostic missingBump(Contract old, List<Change> changes) {
    Change first = changes.get(0);
    Location version = contract.locationOf("eventVersion");
    String what =
        first.text()
            + (first.location().file().equals(version.file()) ? "" : " (" + first.location() + ")")
            + (changes.size() > 1 ? ", and " + (changes.size() - 1) + " more." : ".");
    String fix = "Set eventVersion to " + major.minorAfter(old.version()) + ", or undo the change.";
    return old.version().equals(contract.version())
        ? GateRule.RELEASED_VERSION_CHANGED.at(
            version, contract + " is released, and its meaning has changed: " + what, fix)
        : GateRule.BUMP_TOO_SMALL.at(
            version,
            "%s is a patch of %s, but changes its meaning: %s"
                .formatted(contract, old.version(), what),
            fix);
  }

  private void report(Break found) {
    Change change = found.change();
    GateRule rule = change.brokenRule();
    String claim =
        rule == GateRule.CANNOT_PROVE
            ? "The gate cannot prove that %s is compatible with %s: %s."
            : "%s is not compatible with %s: %s.";
    String message = claim.formatted(contract, names(found.hurt()), change.text());
    diagnostics.add(
        new Diagnostic(
            rule,
            rule.severity(),
            change.location(),
            message,
            fix(change),
            change.direction(),
            change.counterexample()));
  }

  private String fix(Change change) {
    return new Advice(change, major, contract.compatibility()).fix()
        + waivers.whyNotCovered(change).map(why -> " " + why).orElse("");
  }

  private void reportUnmasked(Contract old) {
    for (Change change : AnnotationChanges.between(old.payload(), contract.payload())) {
      if (change.rule() == GateRule.SENSITIVE_REMOVED) {
        diagnostics.report(
            GateRule.SENSITIVE_REMOVED,
            change.location(),
            "%s differs from %s: %s."
                .formatted(contract, names(List.of(old.version())), change.text()),
            "Restore x-sensitive: true. If the value is no secret, write x-sensitive: false.");
      }
    }
  }

  private void reportJava(JavaChanges.Finding found) {
    Change change = found.change();
    if (waivers.reasonFor(change, found.since()).isPresent() || !breaks.isEmpty()) {
      return;
    }
    if (!found.isError()) {
      warn(change, found.since());
      return;
    }
    diagnostics.add(
        change
            .brokenRule()
            .at(
                change.location(),
                "%s breaks Java code that was written for %s: %s."
                    .formatted(contract, names(List.of(found.since())), change.text()),
                "Undo the change, or release it as %s in a file beside %s. If consumers may have to edit their code, waive it with the path %s."
                    .formatted(major.nextMajor(), major.label(), change.path()))
            .withSeverity(Severity.ERROR));
  }

  private void warn(Change change, Version since) {
    String consequence =
        switch (change.brokenRule()) {
          case COMPATIBILITY_RELAXED -> "Breaks that the gate used to stop will now pass.";
          case WIRE_VERSION_CHANGED ->
              "Consumers that match the version text exactly will refuse it.";
          case JAVA_ORDER_CHANGED -> "A call of the constructor may now swap two values.";
          default -> "Code that uses it may stop compiling.";
        };
    diagnostics.report(
        change.brokenRule(),
        change.location(),
        "%s differs from %s: %s. %s"
            .formatted(contract, names(List.of(since)), change.text(), consequence),
        change.brokenRule() == GateRule.JAVA_API_CHANGED
            ? "Keep a name with x-java-name, or accept the change by locking it."
            : "Undo the change, or accept it by locking it.");
  }

  private String names(List<Version> versions) {
    String shown =
        versions.stream()
            .limit(VERSIONS_SHOWN)
            .map(one -> (one.equals(contract.version()) ? "the released " : "") + one)
            .collect(Collectors.joining(", "));
    int hidden = versions.size() - VERSIONS_SHOWN;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }
}
