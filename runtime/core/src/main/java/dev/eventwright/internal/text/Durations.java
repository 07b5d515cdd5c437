package dev.eventwright.internal.text;

/**
 * Checks durations by RFC 3339, appendix A: whole numbers, and no unit skipped between two others.
 */
public final class Durations {
  private Durations() {}

  /** Returns whether the text is a duration such as {@code P1DT12H} or {@code P2W}. */
  public static boolean isDuration(String text) {
    if (!text.startsWith("P")) {
      return false;
    }
    int time = text.indexOf('T');
    if (time < 0) {
      return hasAdjacentUnits(text, 1, text.length(), text.endsWith("W") ? "W" : "YMD");
    }
    return (time == 1 || hasAdjacentUnits(text, 1, time, "YMD"))
        && hasAdjacentUnits(text, time + 1, text.length(), "HMS");
  }

  private static boolean hasAdjacentUnits(String text, int start, int end, String units) {
    int previous = -1;
    int at = start;
    while (at < end) {
      int unitAt = Ascii.skipDigits(text, at);
      int unit = unitAt == at || unitAt == end ? -1 : units.indexOf(text.charAt(unitAt));
      if (unit < 0 || (previous >= 0 && unit != previous + 1)) {
        return false;
      }
      previous = unit;
      at = unitAt + 1;
    }
    return previous >= 0;
  }
}
