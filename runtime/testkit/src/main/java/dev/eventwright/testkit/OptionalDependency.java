package dev.eventwright.testkit;

/** Fails with the name of the artifact to add, when an optional dependency is missing. */
final class OptionalDependency {
  private OptionalDependency() {}

  static void require(String user, String className, String artifact) {
    try {
      Class.forName(className, false, OptionalDependency.class.getClassLoader());
    } catch (ClassNotFoundException missing) {
      throw new IllegalStateException(
          user + " needs the test dependency " + artifact + ".", missing);
    }
  }
}
