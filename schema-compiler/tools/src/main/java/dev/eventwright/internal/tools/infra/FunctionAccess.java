package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one function must be told, and allowed. */
final class FunctionAccess {
  final Map<String, JsonValue> variables = new TreeMap<>();
  final List<JsonValue> statements = new ArrayList<>();

  void set(String variable, JsonValue value) {
    variables.put(variable, value);
  }

  void allow(Object resource, String... actions) {
    statements.add(Iam.allow(resource, actions));
  }
}
