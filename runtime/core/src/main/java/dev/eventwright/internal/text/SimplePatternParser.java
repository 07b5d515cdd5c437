package dev.eventwright.internal.text;

import dev.eventwright.internal.text.SimplePattern.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses a {@link SimplePattern}: {@code ^}, then ASCII characters and classes with counts, then
 * perhaps {@code $}. It runs at a cold start, so it avoids the full parser and its many classes.
 */
final class SimplePatternParser {
  private static final int END = -1;
  private static final int UNSUPPORTED = -2;
  private static final int CLASS_ESCAPE = -3;

  private final String source;
  private int at;
  private long below64;
  private long from64;

  SimplePatternParser(String source) {
    this.source = source;
  }

  @Nullable SimplePattern parse() {
    if (source.length() > PatternParser.MAX_LENGTH || !take('^')) {
      return null;
    }
    List<Run> runs = new ArrayList<>();
    while (peek() != END && peek() != '$') {
      Run run = run();
      if (run == null || competes(run, runs)) {
        return null;
      }
      runs.add(run);
    }
    boolean toEnd = take('$');
    return peek() == END ? new SimplePattern(source, runs.toArray(new Run[0]), toEnd) : null;
  }

  /** Whether an earlier run could take a character that this one needs, and have to return it. */
  private static boolean competes(Run run, List<Run> earlier) {
    for (int i = earlier.size() - 1; i >= 0; i--) {
      Run other = earlier.get(i);
      if (other.min() != other.max() && other.overlaps(run)) {
        return true;
      }
      if (other.min() > 0) {
        break;
      }
    }
    return false;
  }

  private @Nullable Run run() {
    below64 = 0;
    from64 = 0;
    boolean negated = false;
    if (take('[')) {
      negated = take('^');
      while (!take(']')) {
        if (!addClassMember()) {
          return null;
        }
      }
    } else if ("^.*+?(){}]|".indexOf(peek()) >= 0 || addCharacter() == UNSUPPORTED) {
      return null;
    }
    int min = 1;
    int max = 1;
    if (take('{')) {
      min = number();
      max = !take(',') ? min : peek() == '}' ? Integer.MAX_VALUE : number();
      if (min < 0 || max < min || !take('}')) {
        return null;
      }
    } else if (take('?')) {
      min = 0;
    } else if (peek() == '*' || peek() == '+') {
      min = source.charAt(at++) == '*' ? 0 : 1;
      max = Integer.MAX_VALUE;
    }
    return negated
        ? new Run(~below64, ~from64, true, min, max)
        : new Run(below64, from64, false, min, max);
  }

  private boolean addClassMember() {
    int first = peek() == '[' ? UNSUPPORTED : addCharacter();
    if (first == UNSUPPORTED || source.startsWith("-]", at) || !take('-')) {
      return first != UNSUPPORTED;
    }
    int last = addCharacter();
    if (first < 0 || last < first) {
      return false;
    }
    add(first, last);
    return true;
  }

  /** Adds one character and returns it, or adds {@code \d} or {@code \w}. */
  private int addCharacter() {
    boolean escaped = take('\\');
    int c = peek();
    at++;
    if (escaped && (c == 'd' || c == 'w')) {
      add('0', '9');
      if (c == 'w') {
        add('A', 'Z');
        add('a', 'z');
        add('_', '_');
      }
      return CLASS_ESCAPE;
    }
    if (c == END || c >= 0x80 || (escaped && Ascii.isLetterOrDigit(c))) {
      return UNSUPPORTED;
    }
    add(c, c);
    return c;
  }

  private void add(int first, int last) {
    for (int c = first; c <= last; c++) {
      if (c < 64) {
        below64 |= 1L << c;
      } else {
        from64 |= 1L << (c - 64);
      }
    }
  }

  private int number() {
    int start = at;
    at = Ascii.skipDigits(source, start);
    return at == start || at - start > 9 ? UNSUPPORTED : Integer.parseInt(source, start, at, 10);
  }

  private int peek() {
    return at < source.length() ? source.charAt(at) : END;
  }

  private boolean take(char expected) {
    if (peek() != expected) {
      return false;
    }
    at++;
    return true;
  }
}
