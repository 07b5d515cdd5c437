package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.consume.LambdaSettings;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Adds a consumer's mappings to DynamoDB streams, and the bucket for records that Lambda gives up
 * on.
 *
 * @see <a
 *     href="https://docs.aws.amazon.com/lambda/latest/dg/services-dynamodb-errors.html">Retaining
 *     discarded records</a>
 */
final class StreamMappings {
  /** A stream forgets a record after 24 hours, so one that waits for 23 goes to the bucket. */
  private static final int RECORD_AGE = 23 * 3600;

  private static final int NO_RETRY_LIMIT = -1;

  private final Template template;
  private final Alarms alarms;

  StreamMappings(Template template, Alarms alarms) {
    this.template = template;
    this.alarms = alarms;
  }

  void add(DeployedConsumer consumer, FunctionAccess access) {
    SettingsSection settings = consumer.settings();
    JsonValue bucket = addFailureBucket(consumer, access);
    // Lambda can retry many times a minute, so any count would give up during a short outage. By
    // default the consumer itself dead-letters a record that keeps failing.
    int attempts = consumer.attempts(0, 10_001, "a stream", template);
    JsonObject properties =
        new JsonBuilder()
            .put("StartingPosition", "TRIM_HORIZON")
            .put("BatchSize", settings.number("batchSize", 1, 10_000, 100))
            .put("MaximumBatchingWindowInSeconds", settings.number("batchWindow", 0, 300, 0))
            .put("MaximumRetryAttempts", attempts == 0 ? NO_RETRY_LIMIT : attempts - 1)
            .put("MaximumRecordAgeInSeconds", RECORD_AGE)
            .put("BisectBatchOnFunctionError", true)
            .put("DestinationConfig", LambdaFunctions.onFailure(bucket))
            .put("MetricsConfig", object("Metrics", List.of("EventCount")))
            .build();
    streamsOf(consumer)
        .forEach(
            (name, stream) -> {
              String id = consumer.id() + name + "StreamMapping";
              LambdaFunctions.addMapping(template, id, stream, consumer, access, properties);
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

  /** {@code @OnTable} gives no ARN, so each stream is a parameter unless the settings list them. */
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

  /**
   * Lambda sends whole records only to S3. A queue would get just their positions in the stream.
   */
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
    access.set(LambdaSettings.ON_FAILURE_DESTINATION, CloudFormation.arn(id));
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
