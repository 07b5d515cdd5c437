package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks ahead in a payload for the tag that selects a union's variant. It remembers the tags that
 * it passes, or nested unions whose tags come last would be scanned once for each level.
 */
final class UnionTagSearch {
  /** By the offset of the object, and the tag's name. */
  private final Map<String, String> passed = new HashMap<>();

  /** Takes a parser that stands on an object, and that object's offset in the payload's text. */
  @Nullable String find(String name, JsonParser ahead, long start) throws IOException {
    String known = passed.isEmpty() ? null : passed.remove(start + " " + name);
    if (known != null) {
      return known;
    }
    for (String member = ahead.nextFieldName(); member != null; member = ahead.nextFieldName()) {
      JsonToken value = ahead.nextToken();
      if (member.equals(name)) {
        return value == JsonToken.VALUE_STRING ? ahead.getText() : null;
      }
      if (value.isStructStart()) {
        passOver(name, ahead, start);
      }
    }
    return null;
  }

  private void passOver(String name, JsonParser ahead, long start) throws IOException {
    Deque<Long> open = new ArrayDeque<>();
    for (JsonToken token = ahead.currentToken(); ; token = ahead.nextToken()) {
      if (token.isStructStart()) {
        open.push(start + ahead.currentLocation().getCharOffset() - 1);
      } else if (token.isStructEnd()) {
        open.pop();
        if (open.isEmpty()) {
          return;
        }
      } else if (token == JsonToken.VALUE_STRING && name.equals(ahead.currentName())) {
        passed.putIfAbsent(open.peek() + " " + name, ahead.getText());
      }
    }
  }
}
