package dev.eventwright.internal.model.json;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds values inside JSON, and converts between paths and JSON Pointers. A path is a list of
 * steps: member names and array indexes.
 *
 * <pre>{@code
 * JsonPaths.at(template, "Resources", "Queue", "Type");
 * JsonPaths.at(document, JsonPaths.steps("/items/0/a~1b"));
 * }</pre>
 *
 * @see <a href="https://www.rfc-editor.org/rfc/rfc6901">RFC 6901</a>
 */
public final class JsonPaths {
  private static final Pattern INDEX = Pattern.compile("[0-9]{1,9}");

  private JsonPaths() {}

  /** Returns the value at the end of the path, or null if there is none. */
  public static @Nullable JsonValue at(@Nullable JsonValue root, String... steps) {
    return at(root, List.of(steps));
  }

  /** Returns the value at the end of the path, or null if there is none. */
  public static @Nullable JsonValue at(@Nullable JsonValue root, List<String> steps) {
    JsonValue value = root;
    for (String step : steps) {
      if (value instanceof JsonArray array) {
        int index = index(step, Integer.MAX_VALUE);
        value = index < array.items().size() ? array.items().get(index) : null;
      } else {
        value = members(value).get(step);
      }
    }
    return value;
  }

  /** Returns the text of a JSON string, and null for anything else. */
  public static @Nullable String text(@Nullable JsonValue value) {
    return value instanceof JsonString text ? text.value() : null;
  }

  /** Returns the members of a JSON object, and none for anything else. */
  public static Map<String, JsonValue> members(@Nullable JsonValue value) {
    return value instanceof JsonObject object ? object.members() : Map.of();
  }

  /** Returns the items of a JSON array, and none for anything else. */
  public static List<JsonValue> items(@Nullable JsonValue value) {
    return value instanceof JsonArray array ? array.items() : List.of();
  }

  /** Returns the array index that a step names, or {@code otherwise} if it is not a number. */
  public static int index(String step, int otherwise) {
    return INDEX.matcher(step).matches() ? Integer.parseInt(step) : otherwise;
  }

  /** Returns the steps of a JSON Pointer, unescaped. */
  public static List<String> steps(String pointer) {
    return Arrays.stream(pointer.split("/", -1))
        .skip(1)
        .map(step -> step.replace("~1", "/").replace("~0", "~"))
        .toList();
  }

  /** Returns a path as a JSON Pointer. */
  public static String pointer(List<String> steps) {
    return steps.stream().map(step -> append("", step)).collect(Collectors.joining());
  }

  /** Returns a JSON Pointer with one more step. */
  public static String append(String pointer, String step) {
    return pointer + "/" + step.replace("~", "~0").replace("/", "~1");
  }
}
