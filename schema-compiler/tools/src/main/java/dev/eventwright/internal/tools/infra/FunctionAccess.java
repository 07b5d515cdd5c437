package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonString;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Collects one function's environment variables and IAM permissions. */
final class FunctionAccess {
  final Map<String, JsonValue> variables = new TreeMap<>();
  final List<JsonValue> statements = new ArrayList<>();

  void set(String variable, JsonValue value) {
    variables.put(variable, value);
  }

  void set(String variable, String text) {
    set(variable, new JsonString(text));
  }

  void allow(Object resource, String... actions) {
    statements.add(Iam.allow(resource, actions));
  }
}
