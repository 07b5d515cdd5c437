package dev.eventwright.testkit;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonNull;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads a partial batch response as Lambda does: one that it cannot use fails the whole batch. See
 * https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-errorhandling.html
 */
final class BatchResponse {
  private BatchResponse() {}

  /** Returns the positions, among the records' ids, of those that failed. */
  static List<Integer> failed(String response, List<String> ids) {
    Set<String> named = named(response, ids);
    boolean usable = Set.copyOf(ids).containsAll(named);
    return IntStream.range(0, ids.size())
        .filter(position -> !usable || named.contains(ids.get(position)))
        .boxed()
        .toList();
  }

  private static Set<String> named(String response, List<String> ids) {
    JsonValue answer;
    try {
      answer = JsonValue.parse(response.isBlank() ? "null" : response);
    } catch (IllegalArgumentException notJson) {
      return Set.copyOf(ids);
    }
    Set<String> named = new HashSet<>();
    if (member(answer, "batchItemFailures") instanceof JsonArray failures) {
      for (JsonValue failure : failures.items()) {
        named.add(member(failure, "itemIdentifier") instanceof JsonString id ? id.value() : "");
      }
    }
    return named;
  }

  private static JsonValue member(JsonValue value, String name) {
    JsonValue absent = new JsonNull();
    return value instanceof JsonObject object
        ? object.members().getOrDefault(name, absent)
        : absent;
  }
}
