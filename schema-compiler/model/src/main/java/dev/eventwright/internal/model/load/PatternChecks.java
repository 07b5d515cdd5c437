package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.List;
import java.util.regex.Pattern;

/** Warns of a valid pattern whose meaning was probably changed by YAML or JSON quoting. */
final class PatternChecks {
  private record Slip(Pattern sign, String problem, String fix) {
    Slip(String sign, String problem, String fix) {
      this(Pattern.compile(sign), problem, fix);
    }
  }

  private static final List<Slip> SLIPS =
      List.of(
          new Slip(
              "\\n\\z",
              "ends in a line break, which a value must then have too",
              "Write |- in place of |, or put the pattern in single quotes on one line."),
          new Slip(
              "\\x08",
              "holds a backspace, which is what \\b means between double quotes",
              "Use single quotes, or write \\\\b."),
          new Slip(
              "\\A/\\^|(?<!\\\\)\\$/[a-z]*\\z",
              "stands between slashes, which a value must then have too",
              "Remove the slashes and any flags."),
          new Slip(
              "(?<!\\\\)\\\\\\\\[dws](?![a-zA-Z])",
              "has a doubled backslash, so it asks for a backslash and a letter",
              "Double a backslash only between double quotes."));

  private PatternChecks() {}

  static void check(String source, Location location, LoadReporter reporter) {
    for (Slip slip : SLIPS) {
      if (slip.sign().matcher(source).find()) {
        reporter.report(
            LoadRule.SUSPECT_PATTERN,
            location,
            "The pattern %s %s.".formatted(Suggestions.quote(source), slip.problem()),
            slip.fix());
      }
    }
  }
}
