package dev.eventwright.spring;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Helpers that apply properties to builders, and name the property in an error. */
final class Settings {
  private Settings() {}

  static <T> void ifSet(@Nullable T value, Consumer<T> setter) {
    if (value != null) {
      setter.accept(value);
    }
  }

  /** Blank text is unset: a placeholder such as <code>${URL:}</code> leaves it behind. */
  static @Nullable String text(@Nullable String value) {
    return value == null || value.isBlank() ? null : value.strip();
  }

  /**
   * Returns the one of {@code names} that a map's key means. Letter case and punctuation count only
   * between names that differ in nothing else, since an environment variable has neither.
   */
  static String resolve(String map, String key, Collection<String> names, String whenUnknown) {
    if (names.contains(key)) {
      return key;
    }
    List<String> matches =
        names.stream()
            .filter(name -> lettersAndDigits(name).equals(lettersAndDigits(key)))
            .toList();
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String problem =
        matches.isEmpty()
            ? whenUnknown
            : "fits each of " + matches + ". Write the exact name, as \"[name]\".";
    throw new SettingsException(map + "." + key + " " + problem, null);
  }

  static boolean fitsAny(String key, Collection<String> names) {
    return names.stream().anyMatch(name -> lettersAndDigits(name).equals(lettersAndDigits(key)));
  }

  /** Runs {@code work}, and puts the property's name before the message of any refusal. */
  static void under(String property, Runnable work) {
    try {
      work.run();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new SettingsException(property + ": " + e.getMessage(), e);
    }
  }

  private static String lettersAndDigits(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }
}
