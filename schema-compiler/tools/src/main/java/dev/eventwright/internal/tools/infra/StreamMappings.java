package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Adds a consumer's mappings to DynamoDB streams, and the bucket for what they give up on. */
final class StreamMappings {
  /** A stream forgets a record after 24 hours, so one that waits for 23 goes to the bucket. */
  private static final int RECORD_AGE = 23 * 3600;

  private final Template template;
  private final Alarms alarms;

  StreamMappings(Template template, Alarms alarms) {
    this.template = template;
    this.alarms = alarms;
  }

  void add(DeployedConsumer consumer, FunctionAccess access) {
    SettingsSection settings = consumer.settings();
    JsonValue bucket = addFailureBucket(consumer, access);
    JsonObject common =
        object(
            "FunctionName",
            consumer.invokedName(),
            "FunctionResponseTypes",
            Triggers.PARTIAL_FAILURES,
            "StartingPosition",
            "TRIM_HORIZON",
            "BatchSize",
            settings.number("batchSize", 1, 10_000, 100),
            "MaximumBatchingWindowInSeconds",
            settings.number("batchWindow", 0, 300, 0),
            "MaximumRetryAttempts",
            consumer.attemptsUpTo(10_001, "a stream", template) - 1,
            "MaximumRecordAgeInSeconds",
            RECORD_AGE,
            "BisectBatchOnFunctionError",
            true,
            "DestinationConfig",
            Triggers.onFailure(bucket),
            "MetricsConfig",
            object("Metrics", List.of("EventCount")));
    streamsOf(consumer)
        .forEach(
            (name, stream) -> {
              String id = consumer.id() + name + "StreamMapping";
              template.add(
                  id,
                  Triggers.MAPPING,
                  CloudFormation.merge(object("EventSourceArn", stream), common));
              access.allow(
                  stream,
                  "dynamodb:DescribeStream",
                  "dynamodb:GetRecords",
                  "dynamodb:GetShardIterator",
                  "dynamodb:ListStreams");
              alarms.add(
                  id + "Alarm",
                  "Lambda gave up on records, and put them in " + consumer.id() + "FailureBucket.",
                  "AWS/Lambda",
                  "OnFailureDestinationDeliveredEventCount",
                  object("EventSourceMappingUUID", ref(id)));
            });
  }

  /** A route has only a name or a pattern, so without settings each stream is a parameter. */
  private Map<String, JsonValue> streamsOf(DeployedConsumer consumer) {
    Map<String, JsonValue> streams = new TreeMap<>();
    SettingsSection listed = consumer.settings().section("streams", "list of streams");
    for (String name : listed.keys()) {
      streams.merge(
          CloudFormation.logicalId(name),
          Objects.requireNonNull(listed.json(name)),
          (first, second) -> {
            listed.invalid(name, "Two streams have one name.", "Only letters and digits count.");
            return first;
          });
    }
    if (streams.isEmpty()) {
      List<String> tables = consumer.record().tables();
      for (String table : tables.isEmpty() ? List.of("*") : tables) {
        String name = CloudFormation.logicalId(table);
        String description =
            "The stream of the table %s that %s reads."
                .formatted(table, consumer.record().operation());
        streams.put(name, template.parameter(consumer.id() + name + "StreamArn", description));
      }
    }
    return streams;
  }

  /** A queue would get only the positions of the records, which expire within a day. */
  private JsonValue addFailureBucket(DeployedConsumer consumer, FunctionAccess access) {
    String id = consumer.id() + "FailureBucket";
    JsonObject blocked =
        object(
            "BlockPublicAcls", true,
            "BlockPublicPolicy", true,
            "IgnorePublicAcls", true,
            "RestrictPublicBuckets", true);
    template.add(
        id,
        "AWS::S3::Bucket",
        Template.RETAINED,
        object("PublicAccessBlockConfiguration", blocked));
    template.output(id + "Name", ref(id));
    access.set(Triggers.ON_FAILURE, CloudFormation.arn(id));
    access.statements.add(
        CloudFormation.merge(
            Iam.allow(
                List.of(CloudFormation.arn(id), CloudFormation.sub("${" + id + ".Arn}/*")),
                "s3:ListBucket",
                "s3:PutObject"),
            object(
                "Condition",
                object("StringEquals", object("s3:ResourceAccount", CloudFormation.ACCOUNT)))));
    return CloudFormation.arn(id);
  }
}
