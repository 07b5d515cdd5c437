package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.StringReader;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** JSON parsers, their limits, and string escaping. */
public final class Json {
  /** How deeply a payload's arrays and objects may nest. */
  public static final int MAX_DEPTH = 128;

  /** How many digits a number may have on each side of its decimal point, once written out. */
  public static final int MAX_DIGITS = 1000;

  /** For what AWS and our tools write. A message's own text goes through {@link #parser}. */
  public static final JsonFactory FACTORY = MessageParserFactory.builder().build();

  private Json() {}

  /** Returns a parser of the text from an offset on, and copies no more of it than is read. */
  public static JsonParser parser(CharSequence text, int from) throws IOException {
    if (text instanceof CharBuffer buffer) {
      int start = buffer.arrayOffset() + buffer.position() + from;
      return MessageParserFactory.factory()
          .createParser(buffer.array(), start, buffer.remaining() - from);
    }
    if (from == 0) {
      return MessageParserFactory.factory().createParser(text.toString());
    }
    StringReader rest = new StringReader(text.toString());
    if (rest.skip(from) != from) {
      throw new IndexOutOfBoundsException(from);
    }
    return MessageParserFactory.factory().createParser(rest);
  }

  /** Returns the text of the object that starts at an offset. */
  public static String objectAt(CharSequence text, int from) throws IOException {
    try (JsonParser parser = parser(text.toString(), from)) {
      parser.nextToken();
      parser.skipChildren();
      int last = from + (int) parser.currentTokenLocation().getCharOffset();
      return text.subSequence(from, last + 1).toString();
    }
  }

  /** Returns whether the parser stands on this string. */
  public static boolean spells(JsonParser parser, String text) throws IOException {
    int length = text.length();
    if (!parser.hasToken(JsonToken.VALUE_STRING) || parser.getTextLength() != length) {
      return false;
    }
    char[] found = parser.getTextCharacters();
    int offset = parser.getTextOffset();
    for (int i = 0; i < length; i++) {
      if (found[offset + i] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns null for a blank text: in a message, a blank id or name counts as left out. */
  public static @Nullable String unlessBlank(@Nullable String text) {
    return text == null || text.isBlank() ? null : text;
  }

  /** Returns the text as it stands between the quotes of a JSON string. */
  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    JsonStringEncoder.getInstance().quoteAsString(text, escaped);
    return escaped.toString();
  }

  /** Returns the text without the mark that some editors and producers put first. */
  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Appends the text as a JSON string. */
  public static void quote(String text, StringBuilder json) {
    json.append('"');
    if (needsEscapes(text)) {
      JsonStringEncoder.getInstance().quoteAsString(text, json);
    } else {
      json.append(text);
    }
    json.append('"');
  }

  /**
   * Escapes the characters of a JSON text that would not arrive: a lone surrogate has no UTF-8
   * form, and <a
   * href="https://docs.aws.amazon.com/AWSSimpleQueueService/latest/APIReference/API_SendMessage.html">SQS
   * refuses</a> U+FFFE and U+FFFF.
   */
  public static String escapeUnsafe(String json) {
    StringBuilder safe = null;
    int copied = 0;
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c < Character.MIN_SURROGATE) {
        continue;
      }
      if (json.codePointAt(i) > Character.MAX_VALUE) {
        i++;
      } else if (Character.isSurrogate(c) || c >= 0xFFFE) {
        safe = safe == null ? new StringBuilder() : safe;
        safe.append(json, copied, i).append("\\u").append(Integer.toHexString(c));
        copied = i + 1;
      }
    }
    return safe == null ? json : safe.append(json, copied, json.length()).toString();
  }

  private static boolean needsEscapes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        return true;
      }
    }
    return false;
  }
}
