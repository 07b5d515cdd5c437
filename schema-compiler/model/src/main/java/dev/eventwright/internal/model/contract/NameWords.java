package dev.eventwright.internal.model.contract;

import static java.lang.Character.LOWERCASE_LETTER;
import static java.lang.Character.UPPERCASE_LETTER;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits property and event names into words. */
public final class NameWords {
  private NameWords() {}

  /** Returns the words of a name in camel, snake or kebab case, in lower case. */
  public static List<String> of(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0, next; i < name.length(); i = next) {
      next = i + Character.charCount(name.codePointAt(i));
      if (!Character.isLetter(name.codePointAt(i))) {
        start = next;
      } else if (next == name.length() || endsAt(name, next)) {
        words.add(name.substring(start, next).toLowerCase(Locale.ROOT));
        start = next;
      }
    }
    return words;
  }

  /** Returns whether the name's last word, or its last two joined, are among the endings. */
  public static boolean endsIn(String name, Set<String> endings) {
    List<String> words = of(name);
    int count = words.size();
    return (count > 0 && endings.contains(words.get(count - 1)))
        || (count > 1 && endings.contains(words.get(count - 2) + words.get(count - 1)));
  }

  /** Returns a constant as contracts and reports spell it. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the words of a text that has spaces between them. */
  public static Set<String> setOf(String spaced) {
    return Set.of(spaced.strip().split("\\s+", -1));
  }

  /** After a letter, a capital starts a word, as in {@code userId} and {@code HTTPServer}. */
  private static boolean endsAt(String name, int index) {
    return !Character.isLetter(name.codePointAt(index))
        || (is(name, index, UPPERCASE_LETTER)
            && (is(name, index - 1, LOWERCASE_LETTER)
                || (is(name, index - 1, UPPERCASE_LETTER)
                    && is(name, index + 1, LOWERCASE_LETTER)
                    && is(name, index + 2, LOWERCASE_LETTER))));
  }

  private static boolean is(String name, int index, int kind) {
    return index < name.length() && Character.getType(name.codePointAt(index)) == kind;
  }
}
