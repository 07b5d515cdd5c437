package dev.eventwright.internal.text;

import dev.eventwright.spi.TextPattern;

/** The matcher behind a {@link TextPattern}. Immutable and thread-safe. */
public abstract sealed class CompiledPattern implements TextPattern
    permits SimplePattern, RegexPattern {
  /** What a search for a pattern found. */
  public enum Outcome {
    /** The text holds a match. */
    MATCH,
    /** The text holds no match. */
    NO_MATCH,
    /** The steps or the stack ran out first. This is a violation, even under {@code not}. */
    GAVE_UP
  }

  private final String source;

  CompiledPattern(String source) {
    this.source = source;
  }

  /** Returns the matcher behind a pattern that one of {@link TextPattern}'s factories made. */
  public static CompiledPattern of(TextPattern pattern) {
    return (CompiledPattern) pattern;
  }

  /** Looks for a match anywhere in the text, and takes the steps it needs from the budget. */
  public abstract Outcome search(String text, StepBudget budget);

  @Override
  public final String source() {
    return source;
  }

  @Override
  public final String toString() {
    return source;
  }
}
