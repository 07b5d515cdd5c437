package dev.eventwright.it;

import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** Turns the values of rows and items into JSON, and back. Bytes become {@code {"base64": ...}}. */
final class StoredValues {
  private static final String BYTES = "base64";

  private StoredValues() {}

  static Object toJson(Object value) {
    return value instanceof byte[] bytes
        ? Map.of(BYTES, Base64.getEncoder().encodeToString(bytes))
        : value;
  }

  static Object fromJson(Object json) {
    return json instanceof Map<?, ?> bytes
        ? Base64.getDecoder().decode((String) bytes.get(BYTES))
        : json;
  }

  static Map<String, Object> itemToJson(Map<String, AttributeValue> item) {
    Map<String, Object> json = new TreeMap<>();
    item.forEach(
        (name, value) ->
            json.put(
                name,
                switch (value.type()) {
                  case S -> value.s();
                  case N -> Long.valueOf(value.n());
                  case B -> toJson(value.b().asByteArray());
                  default -> throw new IllegalArgumentException(name + " is " + value.type());
                }));
    return json;
  }

  static Map<String, AttributeValue> itemFromJson(Map<String, Object> json) {
    Map<String, AttributeValue> item = new HashMap<>();
    json.forEach((name, value) -> item.put(name, attribute(fromJson(value))));
    return item;
  }

  private static AttributeValue attribute(Object value) {
    if (value instanceof byte[] bytes) {
      return AttributeValue.fromB(SdkBytes.fromByteArray(bytes));
    }
    return value instanceof String text
        ? AttributeValue.fromS(text)
        : AttributeValue.fromN(value.toString());
  }
}
