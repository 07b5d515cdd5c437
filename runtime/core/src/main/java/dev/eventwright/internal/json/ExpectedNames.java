package dev.eventwright.internal.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.eventwright.spi.MemberNames;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an object's member names faster by comparing each with the name that is expected next,
 * which avoids hashing it.
 */
public final class ExpectedNames implements MemberNames {
  private final String[] names;
  private final SerializedString[] quoted;
  private final Map<String, Integer> positions = new HashMap<>();

  public ExpectedNames(String... names) {
    this.names = names.clone();
    this.quoted = new SerializedString[names.length];
    for (int i = 0; i < names.length; i++) {
      quoted[i] = new SerializedString(names[i]);
      positions.put(names[i], i);
    }
  }

  /** Moves to the next name and returns it, or null at the object's end. */
  public @Nullable String next(JsonParser parser, int expected) throws IOException {
    if (expected >= names.length) {
      return parser.nextFieldName();
    }
    if (parser.nextFieldName(quoted[expected])) {
      return names[expected];
    }
    return parser.hasToken(JsonToken.FIELD_NAME) ? parser.currentName() : null;
  }

  /** Returns the position to expect after a name that {@link #next} returned. */
  @SuppressWarnings("ReferenceEquality") // An equal copy merely takes the longer way.
  public int after(String name, int expected) {
    if (expected < names.length && names[expected] == name) {
      return expected + 1;
    }
    Integer position = positions.get(name);
    return position == null ? expected : position + 1;
  }
}
