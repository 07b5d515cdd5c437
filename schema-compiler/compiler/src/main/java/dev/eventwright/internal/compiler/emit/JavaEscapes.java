package dev.eventwright.internal.compiler.emit;

import com.palantir.javapoet.CodeBlock;
import dev.eventwright.internal.json.Json;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Escapes text from a contract for use in Java string literals and Javadoc. */
final class JavaEscapes {
  /** A class file holds 65,535 bytes of a literal, and a character can take three. */
  private static final int LONGEST_LITERAL = 20_000;

  private static final int JAVADOC_WIDTH = 88;
  private static final Pattern PARAGRAPH_BREAK = Pattern.compile("\\R\\h*\\R");
  private static final Pattern SPACE = Pattern.compile("[\\s\\p{Cc}]+");

  private JavaEscapes() {}

  /** Returns an expression for the string. */
  static CodeBlock literal(String text) {
    if (text.length() <= LONGEST_LITERAL) {
      // JavaPoet's $S breaks the line at U+2028, and makes a sum of a text with line breaks.
      return CodeBlock.of("$L", '"' + ascii(Json.escape(text)) + '"');
    }
    List<CodeBlock> parts = new ArrayList<>();
    for (int start = 0; start < text.length(); start += LONGEST_LITERAL) {
      parts.add(literal(text.substring(start, Math.min(start + LONGEST_LITERAL, text.length()))));
    }
    return CodeBlock.of("$T.join($S,$W$L)", String.class, "", CodeBlock.join(parts, ",$W"));
  }

  /** Returns the text as Javadoc paragraphs, with no final line break. */
  static String javadoc(String text) {
    return PARAGRAPH_BREAK
        .splitAsStream(text.strip())
        .filter(paragraph -> !paragraph.isBlank())
        .map(paragraph -> wrapped(paragraph, "\n"))
        .collect(Collectors.joining("\n\n<p>"));
  }

  /** Returns the text as the body of a Javadoc tag. */
  static String tagText(String text) {
    return text.isEmpty() ? text : wrapped(text, "\n    ");
  }

  /** Escapes all but ASCII, so that the source means the same under any encoding setting. */
  static String ascii(String source) {
    StringBuilder escaped = new StringBuilder();
    int copied = 0;
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c >= 0x7F) {
        escaped.append(source, copied, i).append("\\u").append(HexFormat.of().toHexDigits(c));
        copied = i + 1;
      }
    }
    return copied == 0 ? source : escaped.append(source, copied, source.length()).toString();
  }

  private static String wrapped(String paragraph, String lineBreak) {
    StringBuilder lines = new StringBuilder();
    int width = 0;
    for (String word : SPACE.splitAsStream(paragraph).filter(w -> !w.isEmpty()).toList()) {
      String escaped = escaped(word);
      if (width > 0) {
        boolean fits = width + 1 + escaped.length() <= JAVADOC_WIDTH;
        lines.append(fits ? " " : lineBreak);
        width = fits ? width + 1 : 0;
      }
      lines.append(escaped);
      width += escaped.length();
    }
    return lines.toString();
  }

  /** A backslash could start a Unicode escape, which javac reads even inside a comment. */
  private static String escaped(String word) {
    return word.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("@", "&#64;")
        .replace("\\", "&#92;")
        .replace("*/", "*&#47;");
  }
}
