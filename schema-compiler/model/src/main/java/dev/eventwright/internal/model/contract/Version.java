package dev.eventwright.internal.model.contract;

import java.util.Comparator;

/**
 * A contract's version.
 *
 * @param major changes when a consumer could break
 * @param minor changes when the payload changes safely
 * @param patch is free for the owner to use
 */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
  private static final Comparator<Version> ORDER =
      Comparator.comparingInt(Version::major)
          .thenComparingInt(Version::minor)
          .thenComparingInt(Version::patch);

  @Override
  public int compareTo(Version other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return major + "." + minor + "." + patch;
  }
}
