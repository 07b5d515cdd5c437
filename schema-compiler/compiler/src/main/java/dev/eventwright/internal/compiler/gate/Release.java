package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Version;
import java.util.function.Supplier;

/**
 * A released contract version, with the Java API that was generated for it.
 *
 * @param java what was generated from it. The lock stores that, since it depends on which files the
 *     schemas stood in.
 */
record Release(Contract contract, Supplier<GeneratedApi> java) {
  static Release of(Contract contract) {
    return new Release(contract, () -> GeneratedApi.of(contract));
  }

  Version version() {
    return contract.version();
  }
}
