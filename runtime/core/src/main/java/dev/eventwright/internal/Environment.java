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

  /** Returns the name of the Lambda function that these variables belong to, or null. */
  public static @Nullable String lambdaFunction(Map<String, String> environment) {
    return get(environment, "AWS_LAMBDA_FUNCTION_NAME");
  }

  /** Returns whether this process is a Lambda function. */
  public static boolean isLambda() {
    return lambdaFunction(System.getenv()) != null;
  }

  /** Returns whether every exception's message is to be logged, as during an incident. */
  public static boolean showsExceptionMessages(Map<String, String> environment) {
    return Boolean.parseBoolean(get(environment, "EVENTWRIGHT_SHOW_EXCEPTION_MESSAGES"));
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
