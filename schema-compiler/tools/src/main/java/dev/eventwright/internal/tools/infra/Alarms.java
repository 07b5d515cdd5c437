package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds CloudWatch alarms that go off as soon as an event is dead-lettered or dropped. */
final class Alarms {
  private static final String TOPIC = "AlarmTopic";

  private final Template template;
  private final @Nullable JsonValue existingTopic;

  Alarms(Template template, SettingsSection settings) {
    this.template = template;
    this.existingTopic = settings.json("alarmTopic");
  }

  /** Adds an alarm that goes off when the metric is above zero. */
  void add(String id, String description, String namespace, String metric, JsonObject dimensions) {
    template.add(
        id,
        "AWS::CloudWatch::Alarm",
        object(
            "AlarmDescription",
            description,
            "Namespace",
            namespace,
            "MetricName",
            metric,
            "Dimensions",
            dimensions.members().entrySet().stream()
                .map(it -> object("Name", it.getKey(), "Value", it.getValue()))
                .toList(),
            "Statistic",
            "Maximum",
            "Period",
            60,
            "EvaluationPeriods",
            1,
            "Threshold",
            0,
            "ComparisonOperator",
            "GreaterThanThreshold",
            "TreatMissingData",
            "notBreaching",
            "AlarmActions",
            List.of(topic())));
  }

  private JsonValue topic() {
    if (existingTopic != null) {
      return existingTopic;
    }
    if (!template.has(TOPIC)) {
      template.add(TOPIC, "AWS::SNS::Topic", object());
      template.output(TOPIC + "Arn", ref(TOPIC));
    }
    return ref(TOPIC);
  }
}
