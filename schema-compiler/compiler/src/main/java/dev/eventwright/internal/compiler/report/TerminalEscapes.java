package dev.eventwright.internal.compiler.report;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes users' text so that a terminal or a CI log does not take it for a command. */
public final class TerminalEscapes {
  /**
   * Controls, invisible characters and line breaks; and what CI runners take for a command: two
   * colons that start a line, and a bracket after {@code ##} or {@code ##vso} anywhere in it.
   */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]|^\\p{Zs}*:(?=:)|(?<=##|##vso)\\[",
          Pattern.CASE_INSENSITIVE);

  private TerminalEscapes() {}

  /** Returns the text as one harmless line. The escapes are JSON's, so JSON keeps its meaning. */
  public static String line(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(escape(match.group())));
  }

  private static String escape(String unsafe) {
    StringBuilder escaped = new StringBuilder();
    unsafe.chars().forEach(c -> escaped.append(c == '\n' ? "\\n" : "\\u%04x".formatted(c)));
    return escaped.toString();
  }
}
