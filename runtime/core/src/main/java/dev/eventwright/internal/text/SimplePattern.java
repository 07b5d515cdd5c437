package dev.eventwright.internal.text;

import org.jspecify.annotations.Nullable;

/** A pattern that is matched in one pass with no backtracking, so it needs no step budget. */
public final class SimplePattern extends CompiledPattern {
  private final Run[] runs;
  private final boolean toEnd;

  SimplePattern(String source, Run[] runs, boolean toEnd) {
    super(source);
    this.runs = runs;
    this.toEnd = toEnd;
  }

  /** Returns the pattern, or null when the source is malformed or needs a regex engine. */
  public static @Nullable SimplePattern parse(String source) {
    return new SimplePatternParser(source).parse();
  }

  @Override
  public Outcome search(String text, StepBudget budget) {
    int length = text.length();
    int at = 0;
    for (Run run : runs) {
      int count = 0;
      while (count < run.max && at < length) {
        char c = text.charAt(at);
        if (c < 0x80 ? (((c < 64 ? run.below64 : run.from64) >>> c) & 1) == 0 : !run.nonAscii) {
          break;
        }
        at += c < 0x80 ? 1 : Character.charCount(text.codePointAt(at));
        count++;
      }
      if (count < run.min) {
        return Outcome.NO_MATCH;
      }
    }
    return !toEnd || at == length ? Outcome.MATCH : Outcome.NO_MATCH;
  }

  /** From {@code min} to {@code max} characters of a set: a bit for each of ASCII, and the rest. */
  record Run(long below64, long from64, boolean nonAscii, int min, int max) {
    boolean overlaps(Run other) {
      return (below64 & other.below64) != 0
          || (from64 & other.from64) != 0
          || (nonAscii && other.nonAscii);
    }
  }
}
