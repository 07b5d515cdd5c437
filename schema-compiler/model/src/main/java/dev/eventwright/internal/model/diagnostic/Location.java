package dev.eventwright.internal.model.diagnostic;

import com.fasterxml.jackson.core.JsonLocation;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A line and column in a file.
 *
 * @param file the path as the user can open it
 * @param line counted from 1
 * @param column counted from 1
 */
public record Location(String file, int line, int column) implements Comparable<Location> {
  private static final Comparator<Location> ORDER =
      Comparator.comparing(Location::file)
          .thenComparingInt(Location::line)
          .thenComparingInt(Location::column);

  /** Returns the first character of a file. */
  public static Location startOf(String file) {
    return new Location(file, 1, 1);
  }

  /** Returns the place that a JSON parser names, if it names one. */
  public static Location of(String file, @Nullable JsonLocation at) {
    return at == null
        ? startOf(file)
        : new Location(file, Math.max(1, at.getLineNr()), Math.max(1, at.getColumnNr()));
  }

  @Override
  public int compareTo(Location other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return file + ":" + line + ":" + column;
  }
}
