package dev.eventwright.internal.compiler;

import dev.eventwright.internal.model.diagnostic.UsageException;
import java.util.Arrays;
import java.util.stream.Collectors;
import javax.lang.model.SourceVersion;

/**
 * Checks the Java package name for generated code, and derives a legal one if the user gives none.
 */
public final class PackageNames {
  private PackageNames() {}

  /** Returns the nearest legal name, as JLS 6.1 suggests: {@code my-shop} is {@code my_shop}. */
  public static String legalize(String name) {
    String legal =
        Arrays.stream(name.strip().split("\\."))
            .filter(part -> !part.isEmpty())
            .map(PackageNames::identifier)
            .collect(Collectors.joining("."));
    // The JVM refuses to load a class of ours from the `java` packages.
    return legal.replaceFirst("^java(?=\\.|$)", "java_");
  }

  public static void check(String name) {
    String legal = legalize(name);
    if (legal.isEmpty() || !legal.equals(name)) {
      throw new UsageException(
          "\"%s\" is not a usable Java package name. Use one such as %s."
              .formatted(name, legal.isEmpty() ? "com.example.events" : legal));
    }
  }

  private static String identifier(String part) {
    StringBuilder name = new StringBuilder();
    part.codePoints().forEach(c -> name.appendCodePoint(isVisibleIdentifierPart(c) ? c : '_'));
    if (!Character.isJavaIdentifierStart(name.codePointAt(0))) {
      name.insert(0, '_');
    }
    return SourceVersion.isKeyword(name) ? name + "_" : name.toString();
  }

  private static boolean isVisibleIdentifierPart(int c) {
    return Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
  }
}
