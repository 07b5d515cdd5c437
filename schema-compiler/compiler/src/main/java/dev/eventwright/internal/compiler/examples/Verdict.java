package dev.eventwright.internal.compiler.examples;

import java.util.List;

/**
 * The result of {@link IndependentValidator} for one value.
 *
 * @param problems why the value is rejected, by pointer; empty for the other outcomes
 */
public record Verdict(Outcome outcome, List<Problem> problems) {
  static final Verdict ACCEPTED = new Verdict(Outcome.ACCEPTED, List.of());
  static final Verdict UNKNOWN = new Verdict(Outcome.UNKNOWN, List.of());

  /** Whether the value is valid. */
  public enum Outcome {
    ACCEPTED,
    REJECTED,
    /** The value meets a rule that draft-07 cannot express, or validation would take too long. */
    UNKNOWN
  }

  /**
   * One broken rule.
   *
   * @param pointer the JSON Pointer of the part that breaks it, which is empty for the whole value
   * @param message the validator's words, which may quote the value
   */
  public record Problem(String pointer, String message) {}

  /** Copies the list. */
  public Verdict {
    problems = List.copyOf(problems);
  }

  /** Returns whether the value is known to be valid. */
  public boolean accepted() {
    return outcome == Outcome.ACCEPTED;
  }

  /** Returns whether the value is known to be invalid. */
  public boolean rejected() {
    return outcome == Outcome.REJECTED;
  }
}
