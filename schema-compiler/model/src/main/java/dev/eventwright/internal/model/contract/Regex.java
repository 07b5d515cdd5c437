package dev.eventwright.internal.model.contract;

import dev.eventwright.internal.text.CompiledPattern;
import dev.eventwright.internal.text.EcmaPatterns;
import dev.eventwright.internal.text.StepBudget;
import org.jspecify.annotations.Nullable;

/** A valid ECMA-262 pattern. Two are equal when their text is. */
public final class Regex {
  private final String source;
  private final CompiledPattern compiled;

  /**
   * Compiles a pattern.
   *
   * @throws java.util.regex.PatternSyntaxException if it is not ECMA-262
   */
  public Regex(String source) {
    this.source = source;
    this.compiled = CompiledPattern.of(EcmaPatterns.compile(source));
  }

  /** Returns the pattern as the contract has it. */
  public String source() {
    return source;
  }

  /** Returns whether the pattern is found in the text, within the step budget. */
  public boolean matches(String text) {
    return compiled.search(text, new StepBudget()) == CompiledPattern.Outcome.MATCH;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Regex regex && source.equals(regex.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }

  @Override
  public String toString() {
    return source;
  }
}
