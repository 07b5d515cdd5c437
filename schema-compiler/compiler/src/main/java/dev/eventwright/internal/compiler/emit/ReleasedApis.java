package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.Contract;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * The Java APIs of the versions in a lock. Generated code keeps every name in them.
 *
 * @param byVersion each locked version, with what was generated for it
 * @param someEvents whether the code is for only some of the events that the lock's owner has
 */
public record ReleasedApis(Map<Contract, GeneratedApi> byVersion, boolean someEvents) {
  /** For contracts that have no lock. */
  public static final ReleasedApis NONE = new ReleasedApis(Map.of(), false);

  /** Returns the APIs of each contract's major version, newest first. */
  Map<Contract, List<GeneratedApi>> of(Collection<Contract> contracts) {
    Map<String, List<Contract>> byType =
        byVersion.keySet().stream().collect(Collectors.groupingBy(Contract::eventType));
    Map<Contract, List<GeneratedApi>> found = new HashMap<>();
    for (Contract contract : contracts) {
      found.put(
          contract,
          byType.getOrDefault(contract.eventType(), List.of()).stream()
              .filter(old -> old.version().major() == contract.version().major())
              .filter(old -> !contract.sharesType() || old.source().equals(contract.source()))
              .sorted(Comparator.comparing(Contract::version).reversed())
              .map(old -> Objects.requireNonNull(byVersion.get(old)))
              .toList());
    }
    return found;
  }
}
