package dev.eventwright.internal.observe;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Makes an exception of a given class that holds nothing but a message and a cause. As in Java's
 * deserialization, only {@code Throwable}'s constructor runs, so any class will do and its own
 * fields stay empty. This reflection runs only when a failure is logged.
 */
final class BlankExceptions extends ClassValue<Constructor<?>> {
  private static final BlankExceptions CONSTRUCTORS = new BlankExceptions();

  private BlankExceptions() {}

  /** Returns null if the class cannot do without its fields, or the JDK lacks the means. */
  static @Nullable Throwable create(
      Class<? extends Throwable> type, @Nullable String message, @Nullable Throwable cause) {
    try {
      Throwable blank = (Throwable) CONSTRUCTORS.get(type).newInstance(message, cause);
      // Loggers call these, and a class may have overridden them to read its fields.
      String shown = blank.getMessage() + blank.getLocalizedMessage() + blank;
      boolean whole = blank.getCause() == cause && (message == null || shown.startsWith(message));
      return whole ? blank : null;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      return null;
    }
  }

  /** The factory is open to libraries (https://openjdk.org/jeps/260), but javac warns of it. */
  @Override
  protected Constructor<?> computeValue(Class<?> type) {
    try {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
      return (Constructor<?>)
          factory
              .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
              .invoke(
                  factory.getMethod("getReflectionFactory").invoke(null),
                  type,
                  Throwable.class.getConstructor(String.class, Throwable.class));
    } catch (ReflectiveOperationException e) {
      throw new UnsupportedOperationException(e);
    }
  }
}
