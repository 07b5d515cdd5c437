package dev.eventwright.internal.compiler.emit;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.ContractVersions;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The Java API of each contract in one folder, as it would be generated now. Thread-safe. */
public final class FolderApis {
  private final List<Contract> contracts;
  private final ReleasedApis released;
  private final Map<Contract, GeneratedApi> apis = new HashMap<>();

  public FolderApis(List<Contract> contracts, ReleasedApis released) {
    this.contracts = ContractVersions.newestOfEachMajor(contracts);
    this.released = released;
  }

  /** Returns a contract's API. An older minor has the one that it would have as the newest. */
  public synchronized GeneratedApi of(Contract contract) {
    if (!apis.containsKey(contract)) {
      List<Contract> generated = new ArrayList<>(contracts);
      generated.replaceAll(
          one ->
              one.eventName().equals(contract.eventName())
                      && one.version().major() == contract.version().major()
                  ? contract
                  : one);
      boolean isNewest = contracts.contains(contract);
      for (TopLevelType unit : TypeLayout.of(generated, released, "events", new Diagnostics())) {
        if (unit.contract != null && (isNewest || unit.contract.equals(contract))) {
          apis.put(unit.contract, GeneratedApi.of(unit.top()));
        }
      }
    }
    return Objects.requireNonNull(apis.get(contract));
  }
}
