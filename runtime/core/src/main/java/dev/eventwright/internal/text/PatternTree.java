package dev.eventwright.internal.text;

import java.util.ArrayList;
import java.util.List;

/**
 * The syntax tree of a pattern, which the compiler uses to compare patterns and to draw samples.
 *
 * @param text for a CHARACTER, its {@code java.util.regex} text
 * @param min for a REPEAT, the fewest rounds
 * @param max for a REPEAT, the most rounds; the largest int when there is no bound
 */
public record PatternTree(Kind kind, String text, int min, int max, List<PatternTree> children) {
  /** What a piece of a pattern matches. */
  public enum Kind {
    CHOICE,
    SEQUENCE,
    REPEAT,
    CHARACTER,
    START,
    END,
    /** A lookaround or a word boundary. */
    ASSERTION,
    BACKREFERENCE
  }

  /** Parses a valid ECMA-262 pattern. */
  public static PatternTree of(String source) {
    return of(PatternParser.parse(source));
  }

  private static PatternTree of(PatternNode node) {
    Kind kind =
        switch (node.kind) {
          case CHOICE -> Kind.CHOICE;
          case SEQUENCE, GROUP -> Kind.SEQUENCE;
          case REPEAT -> Kind.REPEAT;
          case CHARACTER -> Kind.CHARACTER;
          case ANCHOR -> node.text.equals("^") ? Kind.START : Kind.END;
          case BOUNDARY, LOOKAHEAD, LOOKBEHIND -> Kind.ASSERTION;
          case BACKREFERENCE -> Kind.BACKREFERENCE;
        };
    List<PatternTree> children = new ArrayList<>();
    for (PatternNode child : node.children) {
      children.add(of(child));
    }
    return new PatternTree(kind, node.text, node.min, node.max, List.copyOf(children));
  }
}
