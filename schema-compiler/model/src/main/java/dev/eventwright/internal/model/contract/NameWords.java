package dev.eventwright.internal.model.contract;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits property and event names into words. */
public final class NameWords {
  private static final Pattern BOUNDARY =
      Pattern.compile("\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})");

  private NameWords() {}

  /** Returns the words of a name in camel, snake or kebab case, in lower case. */
  public static List<String> of(String name) {
    return BOUNDARY
        .splitAsStream(name)
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  /** Returns whether the name's last word, or its last two joined, are among the endings. */
  public static boolean endsIn(String name, Set<String> endings) {
    List<String> words = of(name);
    int count = words.size();
    return (count > 0 && endings.contains(words.get(count - 1)))
        || (count > 1 && endings.contains(words.get(count - 2) + words.get(count - 1)));
  }

  /** Returns the words of a text that has spaces between them. */
  public static Set<String> setOf(String spaced) {
    return Set.of(spaced.strip().split("\\s+", -1));
  }
}
