package dev.eventwright.internal.text;

/**
 * Limits the work of all pattern searches in one payload to ten million steps, plus 10 for each
 * character searched. Not thread-safe; make one for each payload.
 */
public final class StepBudget {
  private static final long STEPS_PER_PAYLOAD = 10_000_000;
  private static final long STEPS_PER_CHARACTER = 10;

  private long remaining = STEPS_PER_PAYLOAD;

  /** Creates a full budget. */
  public StepBudget() {}

  /** Adds the steps that a text brings with it. Its end counts, so an empty text brings some. */
  void allowFor(String text) {
    remaining += STEPS_PER_CHARACTER * (text.length() + 1L);
  }

  /** Takes one step, or returns false when none is left. */
  boolean trySpend() {
    if (remaining == 0) {
      return false;
    }
    remaining--;
    return true;
  }
}
