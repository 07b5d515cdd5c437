package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that AWS wraps around a message. A value of an unexpected type reads as empty. */
public final class JsonCursor {
  private final JsonParser parser;

  public JsonCursor(JsonParser parser) {
    this.parser = parser;
  }

  public JsonParser parser() {
    return parser;
  }

  /** Enters an object and moves to its first value. Any other value is skipped. */
  public @Nullable String firstMember() throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      return nextMember();
    }
    skip();
    return null;
  }

  /** Moves to the next value and returns its name, or null at the object's end. */
  public @Nullable String nextMember() throws IOException {
    String name = parser.nextFieldName();
    if (name != null) {
      parser.nextToken();
    }
    return name;
  }

  public void skip() throws IOException {
    parser.skipChildren();
  }

  /** Returns a string or a number as text. */
  public String text() throws IOException {
    if (parser.hasToken(JsonToken.VALUE_STRING) || parser.currentToken().isNumeric()) {
      return parser.getText();
    }
    skip();
    return "";
  }

  /** Does what {@link #text()} does, and returns {@code likely} in place of a copy of it. */
  public String text(String likely) throws IOException {
    return Json.spells(parser, likely) ? likely : text();
  }

  /** Returns where the current token starts, in a parser that reads characters. */
  public int offset() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  /**
   * Reads the message attributes of SQS or SNS, and keeps those that are not binary. What follows a
   * dot in a type is the sender's own label.
   */
  public Map<String, String> textAttributes() throws IOException {
    Map<String, String> attributes = Map.of();
    for (String name = firstMember(); name != null; name = nextMember()) {
      String value = "";
      boolean binary = false;
      for (String part = firstMember(); part != null; part = nextMember()) {
        switch (part) {
          case "stringValue", "Value" -> value = text();
          case "Type" -> binary = text().startsWith("Binary");
          default -> skip();
        }
      }
      if (binary || value.isEmpty()) {
        continue;
      }
      if (attributes.isEmpty()) {
        attributes = Map.of(name, value);
      } else {
        attributes = attributes instanceof HashMap ? attributes : new HashMap<>(attributes);
        attributes.put(name, value);
      }
    }
    return attributes instanceof HashMap ? Collections.unmodifiableMap(attributes) : attributes;
  }
}
