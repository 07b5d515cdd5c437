package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.events.ScalarEvent;

/**
 * Reports unquoted YAML text that holds a likely typing mistake, such as an invisible character or
 * a missing comma.
 */
final class UnquotedTextChecks {
  /** No-break spaces and the like, which come with text that is copied from a web page. */
  static final Pattern INVISIBLE = Pattern.compile("[\\p{Zs}\\x{200B}\\x{2060}\\x{FEFF}&&[^ ]]");

  private static final String CURLY_QUOTES = "“”„‘’‚«»‹›";
  private static final Pattern KEY_AND_VALUE = Pattern.compile("[\\w$-]++:[^ /:]");

  private UnquotedTextChecks() {}

  /**
   * Returns the fix for a value that should be a mapping. One line can look like it, and be text.
   */
  static String fixForMapping(ParsedNode value, String otherwise) {
    return value instanceof ParsedNode.Scalar scalar
            && scalar.plain()
            && KEY_AND_VALUE.matcher(scalar.text()).lookingAt()
        ? "Put a plain space after the colon."
        : otherwise;
  }

  /** Refuses an invisible character where YAML needs a space. */
  static LoadException notASpace(Location location, int codePoint) {
    return new LoadException(
        LoadRule.SYNTAX_ERROR,
        location,
        "YAML reads the invisible character U+%04X as text, not as a space.".formatted(codePoint),
        "Use plain spaces, or put the text in quotes.");
  }

  static void check(String text, Location location, LoadReporter reporter) throws LoadException {
    if (text.isEmpty()) {
      return;
    }
    char first = text.charAt(0);
    char last = text.charAt(text.length() - 1);
    if (isInvisible(first)) {
      throw notASpace(location, first);
    }
    if (isInvisible(last)) {
      reporter.report(
          LoadRule.STRAY_CHARACTER,
          location,
          "%s ends in the invisible character U+%04X, which is part of the text."
              .formatted(Suggestions.quote(text), (int) last),
          "Remove it, or put the text in quotes.");
    } else if (last == ',' && text.indexOf(' ') < 0) {
      reporter.report(
          LoadRule.STRAY_CHARACTER,
          location,
          "The comma of " + Suggestions.quote(text) + " is part of the text.",
          "Remove it: YAML needs commas only between [ ] and { }.");
    } else if (CURLY_QUOTES.indexOf(first) >= 0 && CURLY_QUOTES.indexOf(last) >= 0) {
      reporter.report(
          LoadRule.STRAY_CHARACTER,
          location,
          "The curly quotes of " + Suggestions.quote(text) + " are part of the text.",
          "Replace them with straight quotes, or put straight quotes around them.");
    }
  }

  /** Checks an item of a list, which runs on over a missing comma or a dash indented too far. */
  static void checkItem(ScalarEvent item, Location location, LoadReporter reporter) {
    if (item.isPlain()
        && !item.getValue().isEmpty()
        && item.getEndMark().orElseThrow().getLine() >= location.line()) {
      reporter.report(
          LoadRule.JOINED_LINES,
          location,
          "YAML joins these lines into the one item " + Suggestions.quote(item.getValue()) + ".",
          "Line the dashes up, or add the missing comma. If it is one text, put it in quotes.");
    }
  }

  private static boolean isInvisible(char character) {
    return character >= 0x80 && INVISIBLE.matcher(String.valueOf(character)).matches();
  }
}
