package dev.eventwright.internal.aws;

import java.nio.charset.StandardCharsets;

/** The length and the digest of a text as it is sent. */
public final class Utf8 {
  private Utf8() {}

  public static long length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }
}
