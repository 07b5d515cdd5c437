package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.consume.LambdaSettings;

/** Adds a consumer's event source, and the dead-letter queue for the events that it fails on. */
final class Triggers {
  private static final int MOST_ASYNC_ATTEMPTS = 3;

  private final Template template;
  private final QueueTrigger queueTrigger;
  private final Queues queues;
  private final StreamMappings streams;
  private final EventSubscriptions subscriptions;
  private final EnhancedBusSubscribers subscribers;

  Triggers(
      Template template,
      BusesAndTopics channels,
      Queues queues,
      Alarms alarms,
      EnhancedBusSubscribers subscribers) {
    this.template = template;

    this.queues = queues;
    this.streams = new StreamMappings(template, alarms);
    this.subscriptions = new EventSubscriptions(template, channels, queues);
    this.subscribers = subscribers;
    this.queueTrigger = new QueueTrigger(template, channels, queues, subscriptions, subscribers);
  }

  void add(DeployedConsumer consumer, FunctionAccess access) {
    boolean fifo = consumer.trigger() == Trigger.SQS && queueTrigger.isFifo(consumer);
    SqsQueue deadLetters = queues.deadLetters(consumer.deadLetterQueueId(), fifo);
    switch (consumer.trigger()) {
      case SQS -> queueTrigger.add(consumer, deadLetters, access);
      case SNS, EVENTBRIDGE -> {
        addAsyncRetries(consumer, deadLetters, access);
        subscriptions.add(consumer, null, deadLetters);
      }
      case DYNAMODB_STREAM -> streams.add(consumer, access);
      case EVENT_BUS_V2 -> {
        EnhancedBusSubscribers.FunctionSubscriber subscriber = subscribers.addForFunction(consumer);
        if (subscriber.invokesAsync()) {
          addAsyncRetries(consumer, deadLetters, access);
        } else {
          access.set(LambdaSettings.ON_FAILURE_DESTINATION, subscriber.deadLetterArn());
        }
      }
    }
    if (consumer.hasSqsAdapter()) {
      access.set("DLQ_QUEUE_URL", deadLetters.url());
      access.allow(deadLetters.arn(), "sqs:SendMessage");
    } else if (consumer.isFunction()) {
      template.report(
          InfraRule.NO_SQS_ADAPTER,
          consumer.record().location(),
          "%s cannot dead-letter, so an invalid event is retried, and kept without its cause."
              .formatted(consumer.record().className()),
          "Add the dependency dev.eventwright:eventwright-sqs.");
    }
  }

  // https://docs.aws.amazon.com/lambda/latest/dg/invocation-async-error-handling.html
  private void addAsyncRetries(
      DeployedConsumer consumer, SqsQueue deadLetters, FunctionAccess access) {
    int attempts =
        consumer.attempts(
            MOST_ASYNC_ATTEMPTS, MOST_ASYNC_ATTEMPTS, "Lambda's asynchronous invocation", template);
    SnapStartAlias alias = consumer.alias();
    template.add(
        consumer.id() + "AsyncRetries",
        "AWS::Lambda::EventInvokeConfig",
        object("DependsOn", alias == null ? null : alias.id()),
        object(
            "FunctionName",
            ref(consumer.functionId()),
            "Qualifier",
            alias == null ? "$LATEST" : SnapStartAlias.NAME,
            "MaximumRetryAttempts",
            attempts - 1,
            "DestinationConfig",
            LambdaFunctions.onFailure(deadLetters.arn())));
    access.set(LambdaSettings.ON_FAILURE_DESTINATION, deadLetters.arn());
    access.allow(deadLetters.arn(), "sqs:SendMessage");
  }
}
