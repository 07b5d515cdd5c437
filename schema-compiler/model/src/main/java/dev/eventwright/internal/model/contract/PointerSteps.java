package dev.eventwright.internal.model.contract;

/** Spells the steps of a JSON Pointer (RFC 6901). */
public final class PointerSteps {
  private PointerSteps() {}

  /** Returns the step for a member's name. */
  public static String escape(String name) {
    return name.replace("~", "~0").replace("/", "~1");
  }

  /** Returns the name that a step stands for. */
  public static String unescape(String step) {
    return step.replace("~1", "/").replace("~0", "~");
  }
}
