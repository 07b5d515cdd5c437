package dev.eventwright.internal.model.contract;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Tells two events that have one type from one event whose source has changed. Contracts from
 * different sources are different events if they could not be versions of one: either is external,
 * or they have one version, or they have one major and different Java names.
 */
public final class SharedTypes {
  private SharedTypes() {}

  /** Returns the types that several events among these contracts have. */
  public static Set<String> in(Collection<Contract> contracts) {
    Set<String> shared = new HashSet<>();
    contracts.stream()
        .collect(Collectors.groupingBy(Contract::eventType))
        .forEach(
            (type, alike) -> {
              if (alike.stream()
                  .anyMatch(one -> alike.stream().anyMatch(other -> areRivals(one, other)))) {
                shared.add(type);
              }
            });
    return shared;
  }

  /**
   * Returns the contracts by event and version, with {@link Contract#sharesType} set. Of two with
   * one type, source and version, the earlier is kept.
   */
  public static List<Contract> merge(Collection<Contract> contracts) {
    Set<String> shared = in(contracts);
    Set<String> seen = new HashSet<>();
    return contracts.stream()
        .filter(contract -> seen.add(contract.id()))
        .map(one -> shared.contains(one.eventType()) ? one.sharingItsType() : one)
        .sorted(Comparator.comparing(Contract::eventName).thenComparing(Contract::version))
        .toList();
  }

  private static boolean areRivals(Contract one, Contract other) {
    return one.sharesType()
        || (!one.source().equals(other.source())
            && (one.external()
                || one.version().equals(other.version())
                || (one.version().major() == other.version().major()
                    && !Objects.equals(one.javaName(), other.javaName()))));
  }
}
