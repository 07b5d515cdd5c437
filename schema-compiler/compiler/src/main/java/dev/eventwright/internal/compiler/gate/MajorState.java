package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Where one major version stands since the baseline, as far as its consumers are concerned.
 *
 * @param newest its newest version, from the contracts folder or else from the baseline
 * @param removed whether it is only in the baseline
 * @param released whether any of its versions is in the baseline
 * @param breaks whom its changes since the last release break, even if that is waived or allowed
 */
public record MajorState(
    Contract newest, boolean removed, boolean released, Set<BreakDirection> breaks) {
  /** Returns the majors of each event, lowest first, by the event's name. */
  public static Map<String, List<MajorState>> of(List<Contract> contracts, Baseline baseline) {
    Map<String, List<MajorState>> events = new TreeMap<>();
    for (MajorVersion major : MajorVersion.of(contracts, baseline)) {
      events.computeIfAbsent(major.eventType, name -> new ArrayList<>()).add(of(major));
    }
    return events;
  }

  private static MajorState of(MajorVersion major) {
    if (major.current.isEmpty()) {
      return new MajorState(major.released.lastEntry().getValue().contract(), true, true, Set.of());
    }
    Contract newest = major.current.lastEntry().getValue();
    if (major.released.isEmpty()) {
      return new MajorState(newest, false, false, Set.of());
    }
    Set<BreakDirection> breaks = EnumSet.noneOf(BreakDirection.class);
    for (Change change :
        ContractChanges.ofMeaning(major.released.lastEntry().getValue().contract(), newest)) {
      BreakDirection direction = change.direction();
      if (change.rule() != null) {
        breaks.addAll(direction == null ? List.of(BreakDirection.values()) : List.of(direction));
      }
    }
    return new MajorState(newest, false, true, breaks);
  }

  public int number() {
    return newest.version().major();
  }
}
