package dev.eventwright.internal.model.json;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints a value for people. A short one is its JSON. In a long one, each long string, array and
 * object is cut, and says how long it is.
 */
public final class ShortJson {
  private static final int LONGEST_WHOLE = 200;
  private static final int LONGEST_STRING = 40;
  private static final int CHARACTERS_SHOWN = 8;
  private static final int ITEMS_SHOWN = 3;
  private static final int MEMBERS_SHOWN = 40;

  private ShortJson() {}

  public static String of(JsonValue value) {
    String whole = value.toString();
    return whole.length() <= LONGEST_WHOLE ? whole : cut(value);
  }

  private static String cut(JsonValue value) {
    if (value instanceof JsonArray array) {
      Stream<String> items = array.items().stream().map(ShortJson::cut);
      return "[" + some(items, array.items().size(), ITEMS_SHOWN, "items") + "]";
    } else if (value instanceof JsonObject object) {
      Stream<String> members =
          object.members().entrySet().stream()
              .map(member -> cut(new JsonString(member.getKey())) + ":" + cut(member.getValue()));
      return "{" + some(members, object.members().size(), MEMBERS_SHOWN, "members") + "}";
    } else if (value instanceof JsonString string) {
      String text = string.value();
      int length = text.codePointCount(0, text.length());
      if (length > LONGEST_STRING) {
        String start = text.substring(0, text.offsetByCodePoints(0, CHARACTERS_SHOWN));
        return new JsonString(start + "...") + total(length, "characters");
      }
    }
    return value.toString();
  }

  private static String some(Stream<String> parts, int count, int shown, String unit) {
    String first = parts.limit(shown).collect(Collectors.joining(","));
    return count > shown ? first + ",..." + total(count, unit) : first;
  }

  private static String total(int count, String unit) {
    return String.format(Locale.ROOT, " (%,d %s)", count, unit);
  }
}
