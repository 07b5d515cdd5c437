package dev.eventwright.internal.compiler.gate;

import dev.eventwright.internal.compiler.emit.GeneratedApi;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.StandardSchema;
import dev.eventwright.internal.model.contract.Version;
import org.jspecify.annotations.Nullable;

/**
 * A released contract version.
 *
 * @param java what was generated from it, if it comes from a lock
 */
record Release(Contract contract, @Nullable GeneratedApi java) {
  static Release of(Contract contract) {
    return new Release(contract, null);
  }

  Version version() {
    return contract.version();
  }

  /** Returns whether Eventwright 0.1.0 locked it. */
  boolean isFromFirstRelease() {
    return java != null && !java.isExact();
  }

  /** Returns a later version without the keywords that this release's entry could not record. */
  Contract view(Contract later) {
    return isFromFirstRelease() ? later.withPayload(StandardSchema.of(later.payload())) : later;
  }

  /** Returns whether 0.1.0 locked exactly this contract. Its entry then stands as it is. */
  boolean isUneditedSinceFirstRelease(Contract current) {
    return isFromFirstRelease() && LockEntry.keys(view(current)).equals(LockEntry.keys(contract));
  }
}
