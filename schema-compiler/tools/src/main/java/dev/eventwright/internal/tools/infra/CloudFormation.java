package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.json.JsonBuilder;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds CloudFormation's intrinsic functions, such as {@code Ref}, and logical ids. */
final class CloudFormation {
  static final JsonValue ACCOUNT = ref("AWS::AccountId");

  private CloudFormation() {}

  /** Returns the members of both objects. Where both have a key, the second one wins. */
  static JsonObject merge(JsonObject first, JsonObject second) {
    return new JsonBuilder().putAll(first.members()).putAll(second.members()).build();
  }

  static JsonValue ref(String id) {
    return object("Ref", id);
  }

  static JsonValue attribute(String id, String name) {
    return object("Fn::GetAtt", List.of(id, name));
  }

  static JsonValue arn(String id) {
    return attribute(id, "Arn");
  }

  /** Nothing is escaped, so never pass a user's text that has not been checked. */
  static JsonValue sub(String text) {
    return object("Fn::Sub", text);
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
