package dev.eventwright.internal;

import org.jspecify.annotations.Nullable;

/** Makes text that came from outside safe to put in a log line or a message attribute. */
public final class LogText {
  private static final int LONGEST_ID = 256;

  private LogText() {}

  /** Returns an id or a name as one short line, or {@code -} if there is none. */
  public static String id(@Nullable String text) {
    return text == null || text.isEmpty() ? "-" : line(text, LONGEST_ID);
  }

  /** Returns at most {@code limit} characters, with a space for each that is not printable. */
  public static String line(String text, int limit) {
    boolean cut = text.length() > limit;
    if (!cut && isPlain(text)) {
      return text;
    }
    String kept = cut ? text.substring(0, limit - 3) : text;
    StringBuilder line = new StringBuilder(kept.length() + 3);
    for (int i = 0; i < kept.length(); ) {
      int c = kept.codePointAt(i);
      line.appendCodePoint(isPrintable(c) ? c : ' ');
      i += Character.charCount(c);
    }
    return cut ? line.append("...").toString() : line.toString();
  }

  /** Returns whether all of the text is printable ASCII, which includes the space. */
  public static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static boolean isPrintable(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> c != 0xFFFE && c != 0xFFFF;
    };
  }
}
