package dev.eventwright.internal.text;

/** The syntax of JSON Pointers (RFC 6901) and of relative ones. */
public final class JsonPointerSyntax {
  private JsonPointerSyntax() {}

  /** Returns whether the text is empty or a pointer such as {@code /items/0}. */
  public static boolean isJsonPointer(String text) {
    return isPointerFrom(text, 0);
  }

  /** Returns whether the text is a number of levels, then a pointer or {@code #}. */
  public static boolean isRelativeJsonPointer(String text) {
    int end = Ascii.skipDigits(text, 0);
    if (end == 0 || (end > 1 && text.charAt(0) == '0')) {
      return false;
    }
    return (end == text.length() - 1 && text.charAt(end) == '#') || isPointerFrom(text, end);
  }

  private static boolean isPointerFrom(String text, int start) {
    for (int at = text.indexOf('~', start); at >= 0; at = text.indexOf('~', at + 1)) {
      if (!text.startsWith("~0", at) && !text.startsWith("~1", at)) {
        return false;
      }
    }
    return start == text.length() || text.charAt(start) == '/';
  }
}
