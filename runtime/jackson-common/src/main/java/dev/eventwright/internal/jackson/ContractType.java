package dev.eventwright.internal.jackson;

import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.Violation;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.spi.ContractCodec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Converts between JSON text and one generated type, {@code Bytes} or {@code JsonValue}. Each
 * conversion validates, and throws {@link InvalidEventException}. Thread-safe.
 */
public final class ContractType {
  /** Why a mapper refuses an absent {@code Patch} by itself. */
  public static final String ABSENT_PATCH =
      "An absent Patch has no JSON. It can only be a property that is left out.";

  private final Class<?> type;

  /** Null for a variant that only wraps a value. */
  private final @Nullable ContractCodec<Object> codec;

  /** The union in which the type is declared as a variant. Its rules hold for the variant too. */
  private final @Nullable ContractType union;

  private ContractType(
      Class<?> type, @Nullable ContractCodec<Object> codec, @Nullable ContractType union) {
    this.type = type;
    this.codec = codec;
    this.union = union;
  }

  /** Returns null for a class whose JSON no contract defines. */
  public static @Nullable ContractType of(Class<?> type) {
    Class<?> outer = type.getDeclaringClass();
    ContractType union = outer != null && isVariant(type, outer) ? of(outer) : null;
    ContractCodec<Object> codec = Codecs.find(type);
    return codec == null && union == null ? null : new ContractType(type, codec, union);
  }

  /** Returns the union that a property is declared as, if this is its variant, and else this. */
  public ContractType declaredAs(Class<?> declared) {
    return isVariant(type, declared) ? Objects.requireNonNullElse(of(declared), this) : this;
  }

  public Class<?> type() {
    return type;
  }

  /** Returns the value that stands for JSON's null. Only {@code JsonValue} has one. */
  public @Nullable Object nullValue() {
    return type.isAssignableFrom(JsonValue.JsonNull.class) ? new JsonValue.JsonNull() : null;
  }

  public String write(Object value) {
    return union != null
        ? union.write(value)
        : Payloads.write(Objects.requireNonNull(codec), value);
  }

  public Object read(String json) {
    Object variant = union == null ? null : union.read(json);
    if (variant != null && type.isInstance(variant)) {
      return variant;
    }
    if (codec == null) {
      throw invalid("type", "is another variant of its union");
    }
    // An object can fit several branches of an anyOf, and the caller has asked for this one.
    return Payloads.read(codec, json);
  }

  /** Returns the value as the name of an object's member. */
  public String writeKey(Object value) {
    JsonValue json = JsonValue.parse(write(value));
    if (json instanceof JsonValue.JsonString string) {
      return string.value();
    }
    if (json instanceof JsonValue.JsonNumber && hasNumericKeys()) {
      return json.toString();
    }
    throw invalid("type", "must be a string or an enum to be a map's key");
  }

  public Object readKey(String key) {
    return read(hasNumericKeys() ? key : new JsonValue.JsonString(key).toString());
  }

  InvalidEventException invalid(String rule, String message) {
    return new InvalidEventException(
        Codecs.nameOf(type), List.of(new Violation("", rule, message)));
  }

  private boolean hasNumericKeys() {
    return type.isEnum() && !write(type.getEnumConstants()[0]).startsWith("\"");
  }

  private static boolean isVariant(Class<?> type, Class<?> union) {
    return union.isSealed() && union != type && union.isAssignableFrom(type);
  }
}
