package dev.eventwright.internal.compiler.emit;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.shape.EnumShape;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the name that each value of an enum would like for its constant. */
final class ConstantNames {
  private static final Map<Character, String> SYMBOLS =
      Map.ofEntries(
          Map.entry('+', "plus"),
          Map.entry('-', "minus"),
          Map.entry('#', "sharp"),
          Map.entry('%', "percent"),
          Map.entry('<', "less than"),
          Map.entry('>', "greater than"),
          Map.entry('=', "equal"),
          Map.entry('!', "not"),
          Map.entry('*', "star"),
          Map.entry('&', "and"),
          Map.entry('@', "at"),
          Map.entry('$', "dollar"),
          Map.entry('~', "tilde"),
          Map.entry('/', "slash"),
          Map.entry('^', "caret"),
          Map.entry('|', "or"));

  /** At the ends of a value, these carry meaning, as in {@code >=5} and {@code A+}. */
  private static final Pattern AT_AN_END = Pattern.compile("^[<>=!]+|[-+#%*]+$");

  /**
   * Elsewhere they are mostly punctuation, and count only where nothing else tells values apart.
   */
  private static final Pattern ANYWHERE = Pattern.compile("^-|-$|[+#%<>=!*&@$~/^|]");

  private ConstantNames() {}

  /** Returns the names, by {@linkplain ApiType#keyOf key}. Two of them can still be equal. */
  static Map<String, String> of(EnumShape shape) {
    Map<String, Long> rivals =
        shape.values().stream()
            .collect(
                Collectors.groupingBy(
                    value -> name(shape, value, AT_AN_END), Collectors.counting()));
    Map<String, String> names = new HashMap<>();
    for (JsonValue value : shape.values()) {
      String name = name(shape, value, AT_AN_END);
      names.put(
          ApiType.keyOf(value),
          rivals.getOrDefault(name, 0L) > 1 ? name(shape, value, ANYWHERE) : name);
    }
    return names;
  }

  private static String name(EnumShape shape, JsonValue value, Pattern spelled) {
    String words = shape.nameOf(value);
    if (words == null || words.isBlank()) {
      words =
          value instanceof JsonValue.JsonNumber number
              ? "value " + number.value().toBigInteger().toString().replace("-", "minus ")
              : ApiType.keyOf(value);
    }
    // A value that is nothing but symbols is spelled out as any such name is.
    return Identifiers.constant(
        words.codePoints().anyMatch(Character::isLetterOrDigit)
            ? spelled.matcher(words).replaceAll(found -> spell(found.group()))
            : words);
  }

  private static String spell(String symbols) {
    return symbols
        .chars()
        .mapToObj(symbol -> SYMBOLS.get((char) symbol))
        .collect(Collectors.joining(" ", " ", " "));
  }
}
