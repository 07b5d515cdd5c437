package dev.eventwright.eventbridge;

import com.fasterxml.jackson.core.Version;
import com.fasterxml.jackson.dataformat.cbor.PackageVersion;
import dev.eventwright.eventbridge.EnhancedBusClient.Entry;
import java.time.Instant;
import java.util.List;

/** Stops start-up where Jackson's CBOR module cannot run on the user's older jackson-core. */
final class CborVersion {
  private CborVersion() {}

  static void check() {
    Version core = com.fasterxml.jackson.core.json.PackageVersion.VERSION;
    Version cbor = PackageVersion.VERSION;
    if (core.getMinorVersion() == cbor.getMinorVersion()) {
      return;
    }
    // Some mixes work, so only a trial can tell.
    try {
      Entry entry = new Entry("a", "a", "{}", Instant.EPOCH, "a", "a");
      PutEventsCbor.answer(PutEventsCbor.request("a", List.of(entry)));
    } catch (LinkageError e) {
      throw new IllegalStateException(
          ("The enhanced bus needs jackson-dataformat-cbor and jackson-core of one version, 2.15 or"
                  + " later, but the class path has %s and %s. Import"
                  + " com.fasterxml.jackson:jackson-bom.")
              .formatted(cbor, core),
          e);
    }
  }
}
