package dev.eventwright.internal.model.contract;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Picks the newest version of each major from a list of contracts. */
public final class ContractVersions {
  private ContractVersions() {}

  /** Returns the versions that code comes from, in the order in which their majors first stand. */
  public static List<Contract> newestOfEachMajor(List<Contract> contracts) {
    Map<List<?>, Contract> newest = new LinkedHashMap<>();
    for (Contract contract : contracts) {
      newest.merge(
          List.of(contract.eventName(), contract.version().major()),
          contract,
          (one, other) -> one.version().compareTo(other.version()) > 0 ? one : other);
    }
    return List.copyOf(newest.values());
  }
}
