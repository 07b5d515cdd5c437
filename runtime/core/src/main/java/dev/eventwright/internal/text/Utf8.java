package dev.eventwright.internal.text;

import java.nio.charset.StandardCharsets;

/** Measures a text as it is sent. */
public final class Utf8 {
  private Utf8() {}

  public static long length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }
}
