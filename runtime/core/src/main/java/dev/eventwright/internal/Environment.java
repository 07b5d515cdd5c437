package dev.eventwright.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads settings from environment variables. */
public final class Environment {
  private Environment() {}

  /** Returns a variable's value. A blank one is unset: templates leave those behind. */
  public static @Nullable String get(Map<String, String> environment, String name) {
    String value = environment.get(name);
    return value == null || value.isBlank() ? null : value.strip();
  }

  /**
   * Returns a variable's value as a number above zero.
   *
   * @throws IllegalStateException if it is set to anything else
   */
  public static int positiveNumber(Map<String, String> environment, String name, int unset) {
    String value = get(environment, name);
    if (value != null && !value.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalStateException(
          name + " is \"" + LogText.id(value) + "\". Set it to a whole number above zero.");
    }
    return value == null ? unset : Integer.parseInt(value);
  }
}
