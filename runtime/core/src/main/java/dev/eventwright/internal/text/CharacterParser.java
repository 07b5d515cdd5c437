package dev.eventwright.internal.text;

import dev.eventwright.internal.text.PatternNode.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Parses the parts of a pattern that match one character, such as classes and escapes, into Java
 * regex syntax.
 */
final class CharacterParser {
  private static final String ANY = "\\x00-\\x{10FFFF}";
  private static final String NOT_LINE_END = "[^\\n\\r\\x{2028}\\x{2029}]";
  private static final String SPACE = "\\s\\p{Z}\\x{FEFF}";

  private final PatternCursor in;
  private @Nullable String unsupported;

  CharacterParser(PatternCursor in) {
    this.in = in;
  }

  PatternNode read() {
    PatternNode node = new PatternNode(Kind.CHARACTER, in.at);
    unsupported = null;
    if (in.take(".")) {
      node.text = NOT_LINE_END;
    } else if (in.take("[")) {
      node.text = characterClass(node.position);
    } else {
      String set = setEscape();
      node.text = set != null ? set : literal(character(), "\\^$.|?*+()[]{}");
    }
    node.unsupported = unsupported;
    return node;
  }

  private String characterClass(int start) {
    boolean negated = in.take("^");
    StringBuilder members = new StringBuilder();
    while (!in.take("]")) {
      if (in.peek() == PatternCursor.END) {
        throw in.error(start, "this [ is never closed; add ], or write \\[ for the character");
      }
      appendMember(members);
    }
    if (in.sees("]") && members.indexOf("\\[") >= 0) {
      // Annex B reads the last ] of [[:alpha:]] or [a-z&&[^b]] as text, which no author means.
      String written = in.source.substring(start, in.at);
      if (written.contains("&&[") || (written.contains("[:") && written.endsWith(":]"))) {
        throw in.error(start, "classes do not nest in ECMA-262; list the ranges, as in [A-Za-z]");
      }
    }
    if (members.length() == 0) {
      return negated ? "[" + ANY + "]" : "[^" + ANY + "]";
    }
    return (negated ? "[^" : "[") + members + "]";
  }

  private void appendMember(StringBuilder members) {
    int start = in.at;
    int first = appendClassAtom(members);
    if (in.sees("-]") || in.at + 1 >= in.source.length() || !in.take("-")) {
      return;
    }
    int dash = members.length();
    int last = appendClassAtom(members);
    // Beside a set, as in [\w-.], Annex B reads the dash as itself.
    boolean range = first >= 0 && last >= 0;
    if (range && last < first) {
      throw in.error(start, "this range is out of order; swap its ends, or write \\- for a dash");
    }
    members.insert(dash, range ? "-" : "\\-");
  }

  /** Returns the code point appended, or -1 for a set. */
  private int appendClassAtom(StringBuilder members) {
    String set = setEscape();
    if (set != null) {
      members.append(set);
      return -1;
    }
    int point = in.take("\\b") ? '\b' : character();
    members.append(literal(point, "\\^-[]&"));
    return point;
  }

  private @Nullable String setEscape() {
    int start = in.at;
    if (in.take("\\d") || in.take("\\D") || in.take("\\w") || in.take("\\W")) {
      return in.source.substring(start, in.at);
    } else if (in.take("\\s")) {
      return "[" + SPACE + "]";
    } else if (in.take("\\S")) {
      return "[^" + SPACE + "]";
    } else if (in.take("\\p") || in.take("\\P")) {
      return property(start, in.source.charAt(start + 1) == 'P');
    }
    return null;
  }

  private String property(int start, boolean negated) {
    int close = in.source.indexOf('}', in.at);
    if (!in.take("{") || close < 0) {
      throw in.error(start, "a Unicode property needs braces, as in \\p{L}");
    }
    String name = in.source.substring(in.at, close);
    in.at = close + 1;
    String members = UnicodeProperties.classMembers(name);
    if (members != null) {
      return (negated ? "[^" : "[") + members + "]";
    }
    String advice = "; use a category such as \\p{Letter}, \\p{Script=Greek}, or list the ranges";
    if (!UnicodeProperties.isKnownButUnsupported(name)) {
      throw in.error(start, "ECMA-262 has no Unicode property " + name + advice);
    }
    unsupported = "Java 17 has no data for the Unicode property " + name + advice;
    return "";
  }

  private int character() {
    int start = in.at;
    if (!in.take("\\")) {
      return in.next();
    }
    int marker = in.next();
    return switch (marker) {
      case PatternCursor.END ->
          throw in.error(start, "the pattern ends in a backslash; write \\\\ for the character");
      case 'f' -> '\f';
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'v' -> 0x0B;
      case 'c' -> controlLetter(start);
      case 'u' -> unicodeEscape(start);
      case 'x' -> {
        int point = hex(2);
        if (point < 0) {
          throw in.error(start, "\\x takes two hex digits; write \\u{1F600} for more");
        }
        yield point;
      }
      default -> {
        if (marker == '0' && !Ascii.isDigit(in.peek())) {
          yield 0;
        }
        if (Ascii.isLetterOrDigit(marker)) {
          throw in.error(
              start, "ECMA-262 has no \\" + (char) marker + " here; " + escapeAdvice(marker));
        }
        yield marker;
      }
    };
  }

  private static String escapeAdvice(int marker) {
    return switch (marker) {
      case 'A' -> "write ^";
      case 'z', 'Z' -> "write $";
      case 'Q', 'E' -> "put a backslash before each special character instead";
      case 'h' -> "write [ \\t]";
      case 'R' -> "write (?:\\r\\n|[\\r\\n])";
      case 'a' -> "write \\x07";
      case 'e' -> "write \\x1B";
      case 'k' -> "write \\k<name>, outside a class";
      default ->
          Ascii.isDigit(marker) ? "write a character code in hex, as in \\x1F" : "remove the \\";
    };
  }

  private int controlLetter(int start) {
    if (!Ascii.isLetter(in.peek())) {
      throw in.error(start, "\\c takes a letter, as in \\cJ");
    }
    return in.next() % 32;
  }

  /** Reads what follows the {@code u} of an escape. Two escaped surrogates are one code point. */
  int unicodeEscape(int start) {
    int point;
    if (in.take("{")) {
      point = hex(in.source.indexOf('}', in.at) - in.at);
      in.take("}");
    } else {
      point = hex(4);
      int afterFirst = in.at;
      if (point >= 0 && Character.isHighSurrogate((char) point) && in.take("\\u")) {
        int low = hex(4);
        if (low >= 0 && Character.isLowSurrogate((char) low)) {
          return Character.toCodePoint((char) point, (char) low);
        }
        in.at = afterFirst;
      }
    }
    if (point < 0) {
      throw in.error(start, "\\u takes four hex digits, or up to 10FFFF in braces: \\u{1F600}");
    }
    return point;
  }

  /** Returns -1 unless that many hex digits follow and they spell a code point. */
  private int hex(int digits) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      int digit = Ascii.hexValue(in.next());
      value = value * 16 + digit;
      if (digit < 0 || value > Character.MAX_CODE_POINT) {
        return -1;
      }
    }
    return digits > 0 ? value : -1;
  }

  private static String literal(int point, String special) {
    if (point < ' ' || point > '~') {
      return "\\x{" + Integer.toHexString(point).toUpperCase(Locale.ROOT) + "}";
    }
    return (special.indexOf(point) >= 0 ? "\\" : "") + (char) point;
  }
}
