package dev.eventwright.internal;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.PackageVersion;
import java.util.Objects;

/** Stops start-up where the user's build pins a Jackson on which no message could be read. */
public final class JacksonVersion {
  private JacksonVersion() {}

  /** Looks for a class that came with 2.15, which is quicker than reading the version. */
  public static void check() {
    try {
      Objects.requireNonNull(StreamReadConstraints.class);
    } catch (NoClassDefFoundError missing) {
      throw new IllegalStateException(
          "Eventwright needs com.fasterxml.jackson.core:jackson-core 2.15 or later, but the class"
              + " path has "
              + found()
              + ". Raise the version that your BOM pins. In Spring Boot, that is the property"
              + " jackson-bom.version.",
          missing);
    }
  }

  private static String found() {
    try {
      return PackageVersion.VERSION.toString();
    } catch (NoClassDefFoundError missing) {
      return "none";
    }
  }
}
