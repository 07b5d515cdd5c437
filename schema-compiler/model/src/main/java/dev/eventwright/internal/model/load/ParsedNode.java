package dev.eventwright.internal.model.load;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A YAML or JSON value with its position. An alias is the same node as its anchor. */
sealed interface ParsedNode {
  Location location();

  JsonValue toJson();

  /**
   * A value with no parts.
   *
   * @param text as written, without quotes or escapes
   * @param plain whether it is YAML without quotes or a tag, so that its type was inferred
   */
  record Scalar(Location location, JsonValue toJson, String text, boolean plain)
      implements ParsedNode {
    boolean isNull() {
      return toJson instanceof JsonNull;
    }

    /** Returns whether nothing at all is written, as after {@code key:}. */
    boolean isAbsent() {
      return plain && text.isEmpty();
    }
  }

  /** A list. */
  record Sequence(Location location, List<ParsedNode> items) implements ParsedNode {
    @Override
    public JsonValue toJson() {
      return new JsonArray(items.stream().map(ParsedNode::toJson).toList());
    }
  }

  /** Keys and values, in their written order. */
  record Mapping(Location location, Map<String, Member> members) implements ParsedNode {
    @Nullable ParsedNode get(String key) {
      Member member = members.get(key);
      return member == null ? null : member.value();
    }

    boolean has(String key) {
      return members.containsKey(key);
    }

    /** Returns the key's value if it is a string. */
    @Nullable String string(String key) {
      return get(key) instanceof Scalar scalar && scalar.toJson() instanceof JsonString
          ? scalar.text()
          : null;
    }

    boolean isTrue(String key) {
      return get(key) instanceof Scalar scalar && scalar.toJson().equals(new JsonBoolean(true));
    }

    boolean isFalse(String key) {
      return get(key) instanceof Scalar scalar && scalar.toJson().equals(new JsonBoolean(false));
    }

    /** Adds a member while the file is read, unless its key is taken. */
    void add(Member member, LoadReporter reporter) {
      Member first = members.putIfAbsent(member.key(), member);
      if (first != null) {
        reporter.report(
            LoadRule.DUPLICATE_KEY,
            member.location(),
            "The key %s is already on line %s."
                .formatted(Suggestions.quote(member.key()), first.location().line()),
            member.key().equals("eventType")
                ? "Put a line of --- between two contracts."
                : "Remove or rename one of the two.");
      }
    }

    @Override
    public JsonValue toJson() {
      Map<String, JsonValue> values = new LinkedHashMap<>();
      members.forEach((key, member) -> values.put(key, member.value().toJson()));
      return new JsonObject(values);
    }
  }

  /** A key, where it stands, and its value. */
  record Member(String key, Location location, ParsedNode value) {}
}
