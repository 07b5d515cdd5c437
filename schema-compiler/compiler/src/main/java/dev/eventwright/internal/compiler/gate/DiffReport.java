package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Describes what changed since a baseline, as Markdown for a pull request. */
public final class DiffReport {
  private final Baseline baseline;
  private final StringBuilder sections = new StringBuilder();

  private DiffReport(Baseline baseline) {
    this.baseline = baseline;
  }

  /** Returns each major that differs from the baseline, with its changes and what they need. */
  public static String markdown(Baseline baseline, List<Contract> contracts) {
    DiffReport diff = new DiffReport(baseline);
    MajorVersion.of(contracts, baseline).forEach(diff::describe);
    return "## Event contracts\n" + (diff.sections.isEmpty() ? "\nNo changes.\n" : diff.sections);
  }

  private void describe(MajorVersion major) {
    if (major.current.isEmpty()) {
      describeRemoved(major);
    } else if (major.released.isEmpty()) {
      describeNew(major, major.current.lastEntry().getValue());
    } else {
      describeEdit(major, major.current.lastEntry().getValue());
    }
  }

  /** A retired major stays in the lock forever, so it is not reported as a change. */
  private void describeRemoved(MajorVersion major) {
    if (!major.isRetired()) {
      section(major + ": removed", "Breaking: it was not deprecated first.", List.of());
    } else if (!baseline.isSoundLock()) {
      section(major + ": retired", "", List.of());
    }
  }

  private void describeNew(MajorVersion major, Contract contract) {
    Optional<Contract> previous = major.lastOfEarlierMajors().map(Release::contract);
    if (previous.isEmpty()) {
      section(contract + ": new", Objects.toString(contract.description(), ""), List.of());
      return;
    }
    Contract old = previous.get();
    List<Change> meaning = ContractChanges.ofMeaning(old, contract);
    List<String> rows = new ArrayList<>();
    meaning.forEach(change -> rows.add(row(change, effect(change))));
    rows.addAll(wording(old, contract, meaning));
    section(contract + ": new major", "Compared with " + old.version() + ":", rows);
  }

  private void describeEdit(MajorVersion major, Contract contract) {
    Release last = major.released.lastEntry().getValue();
    Contract old = last.contract();
    List<Change> meaning = ContractChanges.ofMeaning(old, last.view(contract));
    WaiverTracker waivers = new WaiverTracker(contract, major);
    List<String> rows = new ArrayList<>();
    Set<List<?>> breaks = new HashSet<>();
    for (Change change : meaning) {
      Optional<String> excuse = excuse(change, meaning, old, contract, waivers);
      rows.add(row(change, excuse.orElse(effect(change))));
      if (excuse.isEmpty()) {
        breaks.add(change.identity());
      }
    }
    for (Release older : major.released.headMap(old.version(), false).descendingMap().values()) {
      List<Change> since =
          major.unsettled(
              ContractChanges.breaking(older.contract(), older.view(contract)),
              older.version(),
              contract);
      for (Change change : since) {
        if (excuse(change, since, older.contract(), contract, waivers).isEmpty()
            && breaks.add(change.identity())) {
          rows.add(row(change, effect(change) + " against " + older.version()));
        }
      }
    }
    ContractChanges.toWarnOf(last, contract)
        .forEach(change -> rows.add(row(change, "warning `" + change.rule() + "`")));
    boolean breaksPayload = !breaks.isEmpty();
    for (JavaChanges.Finding found : major.javaChanges(contract)) {
      Change change = found.change();
      boolean broken = found.isError() && waivers.reasonFor(change, found.since()).isEmpty();
      // A break of the payload has its own row, and its Java side goes without saying.
      if (!broken || !breaksPayload) {
        rows.add(row(change, (broken ? "breaks Java code `" : "warning `") + change.rule() + "`"));
      }
      if (broken) {
        breaks.add(change.identity());
      }
    }
    rows.addAll(wording(old, last.view(contract), meaning));
    String verdict = meaning.isEmpty() ? "The meaning is unchanged." : "Compatible.";
    if (contract.version().compareTo(old.version()) < 0) {
      verdict = "The version goes backwards.";
    } else if (!breaks.isEmpty()) {
      verdict = "Breaking: this needs " + major.nextMajor() + ".";
    } else if (!meaning.isEmpty() && old.version().minor() == contract.version().minor()) {
      verdict = "Compatible, but this needs " + major.minorAfter(old.version()) + ".";
    }
    if (!old.version().equals(contract.version())) {
      section(old + " to " + contract.version(), verdict, rows);
    } else if (!rows.isEmpty()) {
      section(old.toString(), verdict, rows);
    }
  }

  private static List<String> wording(Contract old, Contract contract, List<Change> meaning) {
    return ContractChanges.ofWording(old, contract, meaning.isEmpty()).stream()
        .map(
            change ->
                row(change, change.rule() == null ? "none" : "**error** `" + change.rule() + "`"))
        .toList();
  }

  /** Returns why a change needs no new major, if it does not. */
  private static Optional<String> excuse(
      Change change, List<Change> all, Contract old, Contract contract, WaiverTracker waivers) {
    if (change.breaks(contract.compatibility())) {
      return waivers
          .reasonFor(change, old.version(), all)
          .map(reason -> "`" + change.rule() + "` waived: " + MarkdownEscapes.text(reason));
    }
    String promise = NameWords.word(contract.compatibility());
    return Optional.of(
        change.rule() == null ? effect(change) : "allowed by `compatibility: " + promise + "`");
  }

  private static String effect(Change change) {
    if (change.rule() == null) {
      return "safe";
    }
    BreakDirection direction = change.direction();
    String verb = change.rule() == GateRule.CANNOT_PROVE ? "may break" : "breaks";
    String way = direction == null ? "" : " " + NameWords.word(direction);
    return "**%s%s** `%s`".formatted(verb, way, change.rule());
  }

  private static String row(Change change, String effect) {
    JsonValue example = change.counterexample();
    String shown = example == null ? "" : MarkdownEscapes.code(example) + " ";
    return "| " + MarkdownEscapes.text(change.text()) + " | " + effect + " | " + shown + "|\n";
  }

  private void section(String heading, String paragraph, List<String> rows) {
    sections.append("\n### ").append(MarkdownEscapes.text(heading)).append('\n');
    if (!paragraph.isBlank()) {
      sections.append('\n').append(MarkdownEscapes.text(paragraph)).append('\n');
    }
    if (!rows.isEmpty()) {
      sections.append("\n| Change | Effect | Counter-example |\n|---|---|---|\n");
      rows.forEach(sections::append);
    }
  }
}
