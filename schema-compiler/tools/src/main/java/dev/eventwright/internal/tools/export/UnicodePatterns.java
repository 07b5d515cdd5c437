package dev.eventwright.internal.tools.export;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a contract's regular expression for JavaScript's {@code u} flag. Contracts allow any
 * escaped punctuation, a lone brace or bracket, and a dash beside a character class, which that
 * flag refuses.
 */
final class UnicodePatterns {
  private static final String SYNTAX = "^$\\.*+?()[]{}|/";
  private static final Pattern COUNT = Pattern.compile("\\{\\d+(?:,\\d*)?}");
  private static final Pattern SET = Pattern.compile("\\\\[dDwWsSpP].*");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "(?is)\\\\(?:[pu]\\{[^}]*}|ud[89ab]\\w\\w\\\\ud[c-f]\\w\\w|u\\w{4}|x\\w\\w|c\\w|.)|.");

  private final String source;
  private final StringBuilder strict = new StringBuilder();
  private int at;

  private UnicodePatterns(String source) {
    this.source = source;
  }

  /** Takes a pattern that the loader has accepted. */
  static String strict(String source) {
    return new UnicodePatterns(source).rewrite();
  }

  private String rewrite() {
    while (at < source.length()) {
      String count = take(COUNT);
      if (!count.isEmpty()) {
        strict.append(count);
        continue;
      }
      String next = character();
      strict.append("{}]".contains(next) ? "\\" + next : next);
      if (next.equals("[")) {
        rewriteClass();
      }
    }
    return strict.toString();
  }

  private void rewriteClass() {
    if (source.startsWith("^", at)) {
      strict.append(character());
    }
    while (!source.startsWith("]", at)) {
      String first = character();
      if (source.startsWith("-", at) && !source.startsWith("-]", at)) {
        at++;
        String last = character();
        boolean range = !SET.matcher(first).matches() && !SET.matcher(last).matches();
        strict.append(range ? first + "-" + last : undashed(first) + "\\-" + undashed(last));
      } else {
        strict.append(first);
      }
    }
    strict.append(character());
  }

  private static String undashed(String character) {
    return character.equals("-") ? "\\-" : character;
  }

  /** Reads one character or escape. An escape that the flag lacks becomes a character code. */
  private String character() {
    String next = take(CHARACTER);
    if (!next.startsWith("\\")) {
      return next;
    }
    int escaped = next.codePointAt(1);
    boolean known =
        (escaped < 128 && Character.isLetterOrDigit(escaped)) || SYNTAX.indexOf(escaped) >= 0;
    return known ? next : "\\u{" + Integer.toHexString(escaped) + "}";
  }

  private String take(Pattern token) {
    Matcher found = token.matcher(source).region(at, source.length());
    if (!found.lookingAt()) {
      return "";
    }
    at = found.end();
    return found.group();
  }
}
