package dev.eventwright.internal.text;

/** Checks that text is canonical base64, so that bytes are written back exactly as they came. */
public final class Base64Text {
  private Base64Text() {}

  /** Returns whether the text is padded, standard-alphabet base64 whose spare bits are zero. */
  public static boolean isBase64(String text) {
    if (text.length() % 4 != 0) {
      return false;
    }
    int padding = text.endsWith("==") ? 2 : text.endsWith("=") ? 1 : 0;
    int end = text.length() - padding;
    for (int i = 0; i < end; i++) {
      char c = text.charAt(i);
      if (!Ascii.isLetterOrDigit(c) && c != '+' && c != '/') {
        return false;
      }
    }
    if (padding == 0) {
      return true;
    }
    String endingInZeroBits = padding == 2 ? "AQgw" : "AEIMQUYcgkosw048";
    return endingInZeroBits.indexOf(text.charAt(end - 1)) >= 0;
  }
}
