package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.rules.InfraRule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds the rules and subscriptions that bring a consumer its events, and no others. */
final class EventSubscriptions {
  // https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-quota.html
  private static final int PATTERN_CHARACTERS = 2048;

  // https://docs.aws.amazon.com/sns/latest/dg/subscription-filter-policy-constraints.html
  private static final int FILTER_VALUES = 150;

  private final Template template;
  private final BusesAndTopics channels;
  private final Queues queues;

  EventSubscriptions(Template template, BusesAndTopics channels, Queues queues) {
    this.template = template;
    this.channels = channels;
    this.queues = queues;
  }

  /**
   * Adds one rule or subscription for each source. A single pattern for two sources would also
   * match an event type from the wrong one.
   *
   * @param queue where they deliver, or null for the consumer's function
   */
  void add(DeployedConsumer consumer, @Nullable SqsQueue queue, SqsQueue deadLetters) {
    for (EventChannel bus : List.of(EventChannel.DEFAULT_BUS, EventChannel.CLASSIC_BUS)) {
      ContractIndex.typesBySource(channels.on(consumer.events(), bus))
          .forEach((source, types) -> addRule(consumer, bus, source, types, queue, deadLetters));
    }
    ContractIndex.typesBySource(channels.on(consumer.events(), EventChannel.TOPIC))
        .forEach((source, types) -> subscribe(consumer, source, types, queue, deadLetters));
  }

  private void addRule(
      DeployedConsumer consumer,
      EventChannel channel,
      String source,
      Set<String> types,
      @Nullable SqsQueue queue,
      SqsQueue deadLetters) {
    String id = consumer.id() + "From" + CloudFormation.logicalId(source) + "Rule";
    JsonObject pattern =
        object("source", List.of(template.tool().literal(source)), "detail-type", literals(types));
    if (pattern.toString().length() > PATTERN_CHARACTERS) {
      tooLarge(consumer, source, "a rule's pattern of 2,048 characters");
    }
    boolean fifo = queue != null && queue.fifo();
    // A rule cannot dead-letter to a FIFO queue:
    // https://docs.aws.amazon.com/eventbridge/latest/userguide/eb-rule-dlq.html
    SqsQueue undelivered =
        fifo ? queues.deadLetters(consumer.id() + "RuleDeadLetterQueue", false) : deadLetters;
    JsonObject target =
        object(
            "Id",
            "consumer",
            "Arn",
            targetArn(consumer, queue),
            "SqsParameters",
            fifo ? object("MessageGroupId", id) : null,
            "DeadLetterConfig",
            object("Arn", undelivered.arn()));
    BusesAndTopics.ClassicBus bus = channels.classicBus(channel);
    template.add(
        id,
        "AWS::Events::Rule",
        object("DependsOn", bus.id()),
        object("EventBusName", bus.name(), "EventPattern", pattern, "Targets", List.of(target)));
    allow(consumer, id, "events.amazonaws.com", CloudFormation.arn(id), queue, undelivered);
  }

  private void subscribe(
      DeployedConsumer consumer,
      String source,
      Set<String> types,
      @Nullable SqsQueue queue,
      SqsQueue deadLetters) {
    String id = consumer.id() + "From" + CloudFormation.logicalId(source) + "Subscription";
    BusesAndTopics.Topic topic = channels.topic(source);
    if (types.size() > FILTER_VALUES) {
      tooLarge(consumer, source, "a subscription's filter of 150 values");
    }
    if (topic.fifo() && queue == null) {
      template.report(
          InfraRule.FIFO_MISMATCH,
          consumer.record().location(),
          "The topic of %s is FIFO, and a FIFO topic cannot invoke a function.".formatted(source),
          "Use Trigger.SQS, or give up order with fifo: false on the topic.");
    } else if (!topic.fifo() && queue != null && queue.fifo()) {
      template.report(
          InfraRule.FIFO_MISMATCH,
          consumer.locationOf("fifo"),
          "The queue of %s is FIFO, and the standard topic of %s cannot deliver to it."
              .formatted(consumer.record().operation(), source),
          "Set fifo: true on the topic or fifo: false on the consumer, or split the consumer.");
    }
    template.add(
        id,
        "AWS::SNS::Subscription",
        object(
            "TopicArn", topic.arn(),
            "Protocol", queue == null ? "lambda" : "sqs",
            "Endpoint", targetArn(consumer, queue),
            "RawMessageDelivery", queue == null ? null : true,
            "FilterPolicy", object("eventType", literals(types)),
            "RedrivePolicy", object("deadLetterTargetArn", deadLetters.arn())));
    allow(consumer, id, "sns.amazonaws.com", topic.arn(), queue, deadLetters);
  }

  private void allow(
      DeployedConsumer consumer,
      String id,
      String service,
      JsonValue sourceArn,
      @Nullable SqsQueue queue,
      SqsQueue deadLetters) {
    queues.allow(deadLetters, service, sourceArn);
    if (queue != null) {
      queues.allow(queue, service, sourceArn);
      template.updateAfterFunction(id, consumer);
    } else {
      template.add(
          id + "Permission",
          "AWS::Lambda::Permission",
          object(
              "Action",
              "lambda:InvokeFunction",
              "FunctionName",
              consumer.invokedName(),
              "Principal",
              service,
              "SourceArn",
              sourceArn));
    }
  }

  private static JsonValue targetArn(DeployedConsumer consumer, @Nullable SqsQueue queue) {
    return queue == null ? consumer.invokedArn() : queue.arn();
  }

  private List<String> literals(Set<String> texts) {
    return texts.stream().map(template.tool()::literal).toList();
  }

  private void tooLarge(DeployedConsumer consumer, String source, String limit) {
    template.report(
        InfraRule.FILTER_TOO_LARGE,
        consumer.record().location(),
        "The event types that %s takes from %s do not fit %s."
            .formatted(consumer.record().operation(), source, limit),
        "Split the consumer.");
  }
}
