package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Contracts;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import java.util.List;

/** Runs the lint rules. */
public final class Lint {

  private Lint() {}

  /** Checks the newest version of each major, since the older ones can no longer change. */
  public static void check(List<Contract> contracts, Diagnostics diagnostics) {
    List<Contract> newest = Contracts.newestOfEachMajor(contracts);
    EventNames.check(newest, diagnostics);
    ValueChecks values = new ValueChecks(diagnostics);
    for (Contract contract : newest) {
      PayloadChecks.check(contract, diagnostics);
      values.check(contract.payload());
    }
  }
}
