package dev.eventwright.internal.model.diagnostic;

import dev.eventwright.JsonValue.JsonString;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Suggestions {
  private Suggestions() {}

  /**
   * Returns the candidate that the name is probably a typo of, if there is one. Letter case,
   * hyphens and underscores count for nothing; beyond them, a short name may have one typo and a
   * long one two.
   */
  public static Optional<String> nearest(String name, Collection<String> candidates) {
    String written = fold(name);
    String best = null;
    int bestDistance = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      String known = fold(candidate);
      int allowed = known.length() < 3 ? 0 : known.length() < 8 ? 1 : 2;
      int distance = distance(written, 0, known, 0, allowed);
      boolean better =
          distance < bestDistance
              || (distance == bestDistance && best != null && candidate.compareTo(best) < 0);
      if (distance <= allowed && better) {
        best = candidate;
        bestDistance = distance;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns a fix: a question that offers the nearest candidate, or else the given sentence. */
  public static String didYouMean(String name, Collection<String> candidates, String otherwise) {
    return nearest(name, candidates)
        .map(meant -> "Did you mean " + quote(meant) + "?" + unseenDifference(name, meant))
        .orElse(otherwise);
  }

  /** Returns a user's text in quotes for a message: on one line, and cut when it is long. */
  public static String quote(String text) {
    return new JsonString(shorten(text, 200)).toString();
  }

  /** Returns the text, or so many of its characters and three dots. */
  public static String shorten(String text, int characters) {
    return text.codePointCount(0, text.length()) <= characters
        ? text
        : text.substring(0, text.offsetByCodePoints(0, characters)) + "...";
  }

  private static String unseenDifference(String name, String meant) {
    return !name.equals(meant) && composed(name).equals(composed(meant))
        ? " Its accents are encoded differently, so copy it."
        : "";
  }

  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static String fold(String name) {
    return composed(name).toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }

  /** Counts the edits and swaps between two tails, and gives up at one more than allowed. */
  private static int distance(String a, int fromA, String b, int fromB, int allowed) {
    int i = fromA;
    int j = fromB;
    while (i < a.length() && j < b.length() && a.charAt(i) == b.charAt(j)) {
      i++;
      j++;
    }
    if (i == a.length() || j == b.length()) {
      return Math.min(a.length() - i + b.length() - j, allowed + 1);
    }
    if (allowed == 0) {
      return 1;
    }
    int rest = distance(a, i + 1, b, j + 1, allowed - 1);
    rest = Math.min(rest, distance(a, i + 1, b, j, allowed - 1));
    rest = Math.min(rest, distance(a, i, b, j + 1, allowed - 1));
    if (a.regionMatches(i + 1, b, j, 1) && a.regionMatches(i, b, j + 1, 1)) {
      rest = Math.min(rest, distance(a, i + 2, b, j + 2, allowed - 1));
    }
    return rest + 1;
  }
}
