package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.NameWords;
import dev.eventwright.internal.model.contract.Version;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Lists every version of each event, released or not, with what it changed. The catalog shows this.
 */
public final class VersionHistory {
  /**
   * One version.
   *
   * @param contract as the contracts folder has it, or else as the lock does
   * @param retired whether its major is no longer in the contracts folder
   * @param changes what differs from the version before it
   * @param edits the changes of meaning since it was released, which the gate refuses
   */
  public record Entry(
      Contract contract, boolean released, boolean retired, List<Note> changes, List<Note> edits) {}

  /**
   * One change.
   *
   * @param rule the id of the finding, or null when the change is safe
   * @param excuse why a break needed no new major
   */
  public record Note(
      String text,
      @Nullable String rule,
      @Nullable BreakDirection direction,
      @Nullable String excuse,
      @Nullable JsonValue counterexample) {}

  private VersionHistory() {}

  /** Returns the versions of each event type, oldest first. */
  public static Map<String, List<Entry>> of(List<Contract> contracts, Baseline baseline) {
    Map<String, List<Entry>> events = new TreeMap<>();
    for (MajorVersion major : MajorVersion.of(contracts, baseline)) {
      List<Entry> entries = events.computeIfAbsent(major.eventType, unused -> new ArrayList<>());
      SortedSet<Version> versions = new TreeSet<>(major.released.keySet());
      versions.addAll(major.current.keySet());
      for (Version version : versions) {
        Contract previous =
            entries.isEmpty() ? null : asReleased(entries.get(entries.size() - 1), major);
        entries.add(entry(major, version, previous));
      }
    }
    return events;
  }

  private static Contract asReleased(Entry entry, MajorVersion relative) {
    Version version = entry.contract().version();
    Release release =
        Objects.requireNonNull(relative.family.get(version.major())).released.get(version);
    return release == null ? entry.contract() : release.contract();
  }

  private static Entry entry(MajorVersion major, Version version, @Nullable Contract previous) {
    Release release = major.released.get(version);
    Contract current = major.current.get(version);
    Contract fixed = release == null ? Objects.requireNonNull(current) : release.contract();
    List<Note> edits =
        release == null || current == null
            ? List.of()
            : ContractChanges.ofMeaning(fixed, current).stream()
                .map(change -> note(change, null))
                .toList();
    return new Entry(
        current == null ? fixed : current,
        release != null,
        major.current.isEmpty(),
        previous == null ? List.of() : changes(previous, fixed, major),
        edits);
  }

  private static List<Note> changes(Contract old, Contract contract, MajorVersion major) {
    List<Change> meaning = ContractChanges.ofMeaning(old, contract);
    List<Note> notes = new ArrayList<>();
    WaiverTracker waivers = new WaiverTracker(contract, major);
    for (Change change : meaning) {
      boolean needsExcuse = change.rule() != null && old.version().major() == major.number;
      notes.add(note(change, needsExcuse ? excuse(change, meaning, old, contract, waivers) : null));
    }
    ContractChanges.ofWording(old, contract, meaning.isEmpty())
        .forEach(change -> notes.add(new Note(change.text(), null, null, null, null)));
    return notes;
  }

  private static @Nullable String excuse(
      Change change, List<Change> all, Contract old, Contract contract, WaiverTracker waivers) {
    return change.breaks(contract.compatibility())
        ? waivers
            .reasonFor(change, old.version(), all)
            .map(reason -> "Waived: " + reason)
            .orElse(null)
        : "Allowed by compatibility: " + NameWords.word(contract.compatibility());
  }

  private static Note note(Change change, @Nullable String excuse) {
    GateRule rule = change.rule();
    return new Note(
        change.text(),
        rule == null ? null : rule.name(),
        change.direction(),
        excuse,
        change.counterexample());
  }
}
