package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the values of a CloudFormation template. */
final class Cfn {
  static final JsonValue ACCOUNT = ref("AWS::AccountId");

  private Cfn() {}

  /** Takes keys and values in turn, and leaves out a key whose value is null. */
  static JsonObject map(@Nullable Object... pairs) {
    Map<String, JsonValue> members = new LinkedHashMap<>();
    for (int i = 0; i < pairs.length; i += 2) {
      Object value = pairs[i + 1];
      if (value != null) {
        members.put(String.valueOf(pairs[i]), json(value));
      }
    }
    return new JsonObject(members);
  }

  static JsonObject merge(JsonObject first, JsonObject second) {
    Map<String, JsonValue> members = new LinkedHashMap<>(first.members());
    members.putAll(second.members());
    return new JsonObject(members);
  }

  static JsonValue json(Object value) {
    if (value instanceof JsonValue json) {
      return json;
    }
    if (value instanceof Collection<?> items) {
      return new JsonArray(items.stream().map(Cfn::json).toList());
    }
    if (value instanceof Number number) {
      return new JsonNumber(BigDecimal.valueOf(number.longValue()));
    }
    return value instanceof Boolean flag ? new JsonBoolean(flag) : new JsonString(value.toString());
  }

  /** Returns the value below these keys, if there is one. */
  static @Nullable JsonValue at(@Nullable JsonValue root, String... keys) {
    JsonValue value = root;
    for (String key : keys) {
      value = value instanceof JsonObject object ? object.members().get(key) : null;
    }
    return value;
  }

  static JsonValue ref(String id) {
    return map("Ref", id);
  }

  static JsonValue attribute(String id, String name) {
    return map("Fn::GetAtt", List.of(id, name));
  }

  static JsonValue arn(String id) {
    return attribute(id, "Arn");
  }

  /** The text must be our own, or a name that has been checked. */
  static JsonValue sub(String text) {
    return map("Fn::Sub", text);
  }

  /** Returns the ARN of a resource in the stack's own account and Region. */
  static JsonValue localArn(String service, String resource) {
    return sub(
        "arn:${AWS::Partition}:" + service + ":${AWS::Region}:${AWS::AccountId}:" + resource);
  }

  /** Turns {@code billing.orders} into {@code BillingOrders}. */
  static String logicalId(String name) {
    return Stream.of(Normalizer.normalize(name, Normalizer.Form.NFD).split("[^A-Za-z0-9\\p{M}]+"))
        .map(word -> word.replaceAll("\\p{M}", ""))
        .filter(word -> !word.isEmpty())
        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
        .collect(Collectors.joining());
  }
}
