package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds policies and roles. */
final class Iam {
  private Iam() {}

  static JsonObject allow(Object resource, String... actions) {
    Object action = actions.length == 1 ? actions[0] : List.of(actions);
    return object("Effect", "Allow", "Action", action, "Resource", resource);
  }

  static JsonObject policy(Collection<? extends JsonValue> statements) {
    return object("Version", "2012-10-17", "Statement", new LinkedHashSet<>(statements));
  }

  static JsonObject role(
      String service, @Nullable JsonObject condition, Collection<? extends JsonValue> statements) {
    JsonObject trust =
        object(
            "Effect",
            "Allow",
            "Principal",
            object("Service", service),
            "Action",
            "sts:AssumeRole",
            "Condition",
            condition);
    return object(
        "AssumeRolePolicyDocument", policy(List.of(trust)),
        "Policies",
            List.of(object("PolicyName", "eventwright", "PolicyDocument", policy(statements))));
  }
}
