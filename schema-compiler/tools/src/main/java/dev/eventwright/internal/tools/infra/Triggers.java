package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;
import static dev.eventwright.internal.tools.infra.CloudFormation.ref;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.rules.InfraRule;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.load.SettingsSection;
import java.util.List;

/** Adds what invokes a consumer, and what keeps the events that it fails on. */
final class Triggers {
  static final List<String> PARTIAL_FAILURES = List.of("ReportBatchItemFailures");
  static final String MAPPING = "AWS::Lambda::EventSourceMapping";
  static final String ON_FAILURE = "ON_FAILURE_DESTINATION";

  private final Template template;
  private final BusesAndTopics channels;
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
    this.channels = channels;
    this.queues = queues;
    this.streams = new StreamMappings(template, alarms);
    this.subscriptions = new EventSubscriptions(template, channels, queues);
    this.subscribers = subscribers;
  }

  void add(DeployedConsumer consumer, FunctionAccess access) {
    boolean fifo = consumer.trigger() == Trigger.SQS && isFifo(consumer);
    SqsQueue deadLetters = queues.deadLetters(consumer.deadLetterQueueId(), fifo);
    switch (consumer.trigger()) {
      case SQS -> addQueue(consumer, deadLetters, access);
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
          access.set(ON_FAILURE, subscriber.deadLetterArn());
        }
      }
    }
    if (consumer.record().adapters().contains("SqsAdapter")) {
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

  /** A classic bus has lost the order already, so its events ask for no FIFO queue. */
  private boolean isFifo(DeployedConsumer consumer) {
    List<Contract> orderable =
        consumer.events().stream()
            .filter(event -> !channels.of(event).isClassic())
            .filter(
                it -> channels.of(it) != EventChannel.TOPIC || channels.topic(it.source()).fifo())
            .toList();
    return consumer.settings().flag("fifo", ContractIndex.anyOrdered(orderable));
  }

  private void addQueue(DeployedConsumer consumer, SqsQueue deadLetters, FunctionAccess access) {
    boolean fifo = deadLetters.fifo();
    SqsQueue queue = new SqsQueue(consumer.queueId(), fifo);
    int window = consumer.isFunction() ? addQueueMapping(consumer, queue) : 0;
    // Redrive comes after the consumer's own last attempt, which records the cause. On a FIFO
    // queue, a message also uses up receives while it is held back. SQS allows 1,000.
    int attempts = consumer.attemptsUpTo(fifo ? 498 : 998, "the queue's redrive policy", template);
    int receives = Math.max(5, attempts + 2) * (fifo ? 2 : 1);
    boolean fedByRule = consumer.events().stream().anyMatch(it -> channels.of(it).isClassic());
    queues.addWorkQueue(
        queue,
        object(
            // A rule sends no deduplication id.
            "ContentBasedDeduplication",
            (fifo && fedByRule) ? true : null,
            "VisibilityTimeout",
            6 * consumer.timeout() + window,
            "RedrivePolicy",
            object("deadLetterTargetArn", deadLetters.arn(), "maxReceiveCount", receives)));
    subscriptions.add(consumer, queue, deadLetters);
    List<Contract> enhanced = channels.on(consumer.events(), EventChannel.ENHANCED_BUS);
    if (!enhanced.isEmpty()) {
      subscribers.addForQueue(consumer, enhanced, queue);
    }
    access.allow(queue.arn(), "sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes");
    if (consumer.record().adapters().contains("SqsAdapter")) {
      access.set("SQS_QUEUE_URL", queue.url());
      access.allow(queue.arn(), "sqs:ChangeMessageVisibility");
    }
  }

  /** Returns the batch window, in seconds. */
  private int addQueueMapping(DeployedConsumer consumer, SqsQueue queue) {
    SettingsSection settings = consumer.settings();
    int size = settings.number("batchSize", 1, queue.fifo() ? 10 : 10_000, 10);
    int least = size > 10 ? 1 : 0;
    int window = settings.number("batchWindow", least, queue.fifo() ? 0 : 300, least);
    int concurrency = settings.number("maxConcurrency", 2, 1000, 0);
    template.add(
        consumer.id() + "QueueMapping",
        MAPPING,
        object(
            "EventSourceArn",
            queue.arn(),
            "FunctionName",
            consumer.invokedName(),
            "FunctionResponseTypes",
            PARTIAL_FAILURES,
            "BatchSize",
            size,
            "MaximumBatchingWindowInSeconds",
            window == 0 ? null : window,
            "ScalingConfig",
            concurrency == 0 ? null : object("MaximumConcurrency", concurrency)));
    return window;
  }

  private void addAsyncRetries(
      DeployedConsumer consumer, SqsQueue deadLetters, FunctionAccess access) {
    int attempts = consumer.attemptsUpTo(3, "Lambda's asynchronous invocation", template);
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
            onFailure(deadLetters.arn())));
    access.set(ON_FAILURE, deadLetters.arn());
    access.allow(deadLetters.arn(), "sqs:SendMessage");
  }

  static JsonObject onFailure(JsonValue destination) {
    return object("OnFailure", object("Destination", destination));
  }
}
