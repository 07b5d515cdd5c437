package dev.eventwright.internal.tools.infra;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares the template with the previous one, and warns of queues and subscribers that
 * CloudFormation would delete and create again.
 */
final class ReplacementCheck {
  private static final List<String> SUBSCRIBER_CREATE_ONLY =
      List.of(
          "Name",
          "EventBusArn",
          "Type",
          "StartingPosition",
          "PointInTimeConfiguration",
          "InvokeConfiguration.TargetArn");

  /** Changing one of these gives a subscriber's bus or target a new ARN. */
  private static final List<String> TARGET_CREATE_ONLY =
      List.of("Name", "QueueName", "FifoQueue", "FunctionName");

  private final Template template;
  private final Map<String, JsonValue> before;

  private ReplacementCheck(Template template, Map<String, JsonValue> before) {
    this.template = template;
    this.before = before;
  }

  /** The previous template may be for SAM or for the Serverless Framework. */
  static void check(SettingsSection previous, Template template) {
    JsonValue root = previous.toJson();
    JsonValue parts = Objects.requireNonNullElse(JsonPaths.at(root, "resources"), root);
    if (JsonPaths.at(parts, "Resources") instanceof JsonObject resources) {
      ReplacementCheck replacements = new ReplacementCheck(template, resources.members());
      template.resources().keySet().forEach(replacements::compare);
    } else {
      previous.invalid(
          "Resources",
          "The previous template has no resources to compare with.",
          "Name a template that this command wrote, or delete the file.");
    }
  }

  private void compare(String id) {
    JsonValue type = JsonPaths.at(before.get(id), "Type");
    if (JsonBuilder.toJson("AWS::SQS::Queue").equals(type)
        && (changed(id, "FifoQueue") || changed(id, "QueueName"))) {
      template.report(
          InfraRule.QUEUE_REPLACED,
          template.originOf(id),
          id + " changes its name, or between standard and FIFO, so a new queue replaces it.",
          "The old queue is kept: move its messages, and give senders the new URL.");
    } else if (JsonBuilder.toJson(EnhancedBusSubscribers.TYPE).equals(type)) {
      List<String> causes =
          SUBSCRIBER_CREATE_ONLY.stream()
              .filter(path -> changed(id, path) || isReplaced(property(before, id, path)))
              .toList();
      if (!causes.isEmpty()) {
        template.report(
            InfraRule.SUBSCRIBER_REPLACED,
            template.originOf(id),
            ("The change to %s replaces %s. CloudFormation deletes it first, so its backlog and"
                    + " what is published meanwhile can be missed.")
                .formatted(String.join(" and ", causes), id),
            "Give the subscriber a new nameSuffix, so that it is created first, and a \"from\""
                + " that covers the backlog.");
      }
    }
  }

  private boolean isReplaced(@Nullable JsonValue reference) {
    JsonValue target =
        JsonPaths.at(reference, "Fn::GetAtt") instanceof JsonArray attribute
            ? attribute.items().stream().findFirst().orElse(null)
            : JsonPaths.at(reference, "Ref");
    return target instanceof JsonString id
        && TARGET_CREATE_ONLY.stream().anyMatch(path -> changed(id.value(), path));
  }

  private boolean changed(String id, String path) {
    // The Serverless Framework's functions are not among the resources.
    return before.containsKey(id)
        && template.resources().containsKey(id)
        && !Objects.equals(property(before, id, path), property(template.resources(), id, path));
  }

  private static @Nullable JsonValue property(
      Map<String, JsonValue> resources, String id, String path) {
    return JsonPaths.at(resources.get(id), ("Properties." + path).split("\\."));
  }
}
