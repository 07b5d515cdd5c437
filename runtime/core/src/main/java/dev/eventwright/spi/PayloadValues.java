package dev.eventwright.spi;

import dev.eventwright.JsonValue;
import dev.eventwright.Patch;
import dev.eventwright.internal.json.JsonTrees;
import dev.eventwright.internal.text.Sha256;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Helpers that generated code calls to copy collections, check values and build keys. */
public final class PayloadValues {
  private PayloadValues() {}

  /**
   * Returns a builder's value for a required property.
   *
   * @throws IllegalStateException if it has none
   */
  public static <T> T required(@Nullable T value, String name) {
    if (value == null) {
      throw new IllegalStateException("The required property " + name + " is not set");
    }
    return value;
  }

  /** Returns an unmodifiable copy of nested lists and maps, in their order. Refuses null items. */
  public static <T> T copyOf(T container) {
    return copy(container, false);
  }

  /** Like {@link #copyOf}, for a list, map or {@link Patch} whose items may be null. */
  public static <T> T copyWithNulls(T container) {
    return copy(container, true);
  }

  /** Returns a map with the same names, in the same order, and each value converted. */
  public static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> convert) {
    Map<String, B> converted = new LinkedHashMap<>();
    map.forEach((name, value) -> converted.put(name, convert.apply(value)));
    return converted;
  }

  /** Returns the items of a JSON array: the values of an {@code enum}. */
  public static Set<JsonValue> setOf(String jsonArray) {
    return Set.copyOf(((JsonValue.JsonArray) JsonValue.parse(jsonArray)).items());
  }

  /** Returns whether no two items are equal. */
  public static boolean areUnique(List<JsonValue> items) {
    // Strings keep a hash set fast even when a payload makes their hash codes collide.
    Set<String> seen = new HashSet<>();
    for (JsonValue item : items) {
      if (!seen.add(JsonTrees.canonical(item))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether the value is a whole multiple of the divisor. */
  public static boolean isMultiple(BigDecimal value, BigDecimal divisor) {
    int scale = Math.max(value.scale(), divisor.scale());
    // Past the payload limits, which are reported on their own, scaling could exhaust the heap.
    return JsonTrees.withinLimits(value)
        && value
                .setScale(scale)
                .unscaledValue()
                .remainder(divisor.setScale(scale).unscaledValue())
                .signum()
            == 0;
  }

  /**
   * Returns the text of a key. Equal numbers and equal instants give one text. Several parts are
   * joined by colons, with the colons and backslashes inside them escaped.
   */
  public static String key(Object... parts) {
    if (parts.length == 1) {
      return keyPart(parts[0]);
    }
    StringBuilder key = new StringBuilder();
    for (int i = 0; i < parts.length; i++) {
      key.append(i == 0 ? "" : ":");
      key.append(keyPart(parts[i]).replace("\\", "\\\\").replace(":", "\\:"));
    }
    return key.toString();
  }

  /** Returns what is sent in place of a sensitive key: its SHA-256 hash, in hexadecimal. */
  public static String hashed(String key) {
    return Sha256.hex(key);
  }

  private static String keyPart(Object part) {
    if (part instanceof BigDecimal number && JsonTrees.withinLimits(number)) {
      return JsonTrees.stripped(number).toPlainString();
    }
    return part instanceof OffsetDateTime time ? time.toInstant().toString() : part.toString();
  }

  @SuppressWarnings("unchecked") // Each copy implements the interface that it was declared as.
  private static <T> T copy(T value, boolean nullable) {
    if (value instanceof List<?> list) {
      List<@Nullable Object> copy = new ArrayList<>(list.size());
      for (Object item : list) {
        copy.add(copyItem(item, nullable));
      }
      return (T) Collections.unmodifiableList(copy);
    }
    if (value instanceof Map<?, ?> map) {
      if (map.isEmpty()) {
        return (T) Collections.emptyMap();
      }

      Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        copy.put(
            Objects.requireNonNull(entry.getKey(), "key"), copyItem(entry.getValue(), nullable));
      }
      return (T) Collections.unmodifiableMap(copy);
    }
    if (value instanceof Patch<?> patch && patch.isPresent()) {
      return (T) Patch.of(copyItem(patch.value(), true));
    }
    return Objects.requireNonNull(value);
  }

  private static @Nullable Object copyItem(@Nullable Object item, boolean nullable) {
    if (item == null && nullable) {
      return null;
    }
    return copy(Objects.requireNonNull(item, "item"), nullable);
  }
}
