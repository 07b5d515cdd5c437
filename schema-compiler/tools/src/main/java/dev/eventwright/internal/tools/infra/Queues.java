package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds SQS queues and their access policies. */
final class Queues {
  static final int DEAD_LETTER_DAYS = 14;

  private static final int DAY = 86_400;

  private final Template template;
  private final Alarms alarms;
  private final boolean named;
  private final Map<SqsQueue, List<JsonObject>> senders = new LinkedHashMap<>();

  Queues(Template template, Alarms alarms, SettingsSection settings) {
    this.template = template;
    this.alarms = alarms;
    this.named = settings.flag("namedQueues", false);
  }

  /**
   * Adds a queue that keeps messages for less time than its dead-letter queue, since a message <a
   * href="https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-dead-letter-queues.html">keeps
   * its age</a> when SQS moves it there.
   */
  void addWorkQueue(SqsQueue queue, JsonObject properties) {
    add(queue, 7 * DAY, properties);
    template.output(queue.id() + "Arn", queue.arn());
  }

  /** Adds a dead-letter queue with its alarm, unless it is there. */
  SqsQueue deadLetters(String id, boolean fifo) {
    SqsQueue queue = new SqsQueue(id, fifo);
    if (!senders.containsKey(queue)) {
      add(queue, DEAD_LETTER_DAYS * DAY, object());
      alarms.add(
          id + "Alarm",
          id + " holds messages.",
          "AWS/SQS",
          "ApproximateNumberOfMessagesVisible",
          object("QueueName", CloudFormation.attribute(id, "QueueName")));
    }
    return queue;
  }

  private void add(SqsQueue queue, int retention, JsonObject properties) {
    String name = "${AWS::StackName}-" + queue.id() + (queue.fifo() ? ".fifo" : "");
    JsonObject common =
        object(
            "QueueName",
            named ? CloudFormation.sub(name) : null,
            "FifoQueue",
            queue.fifo() ? true : null,
            "MessageRetentionPeriod",
            retention,
            "SqsManagedSseEnabled",
            true);
    template.add(
        queue.id(), "AWS::SQS::Queue", Template.RETAINED, CloudFormation.merge(common, properties));
    template.output(queue.id() + "Url", queue.url());
    senders.put(queue, new ArrayList<>());
  }

  /** Lets a service send to a queue on behalf of one rule or topic. */
  void allow(SqsQueue queue, String service, JsonValue sourceArn) {
    Objects.requireNonNull(senders.get(queue))
        .add(
            CloudFormation.merge(
                Iam.allow(queue.arn(), "sqs:SendMessage"),
                object(
                    "Principal", object("Service", service),
                    "Condition", object("ArnEquals", object("aws:SourceArn", sourceArn)))));
  }

  /** Call it last: a second policy on a queue would overwrite the first. */
  void addPolicies() {
    senders.forEach(
        (queue, statements) -> {
          if (!statements.isEmpty()) {
            template.add(
                queue.id() + "Policy",
                "AWS::SQS::QueuePolicy",
                object("Queues", List.of(queue.url()), "PolicyDocument", Iam.policy(statements)));
          }
        });
  }
}
