package dev.eventwright.internal.tools.infra;

import static dev.eventwright.internal.model.json.JsonBuilder.object;

import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.RedriveCount;
import dev.eventwright.internal.consume.DeliveryPolicy;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.load.SettingsSection;
import dev.eventwright.transport.Delivery;
import java.util.List;

/** Adds a consumer's own SQS queue, what fills it, and the mapping that invokes its function. */
final class QueueTrigger {
  /** SQS allows 1,000 receives, of which the consumer keeps some spare. */
  private static final int MOST_ATTEMPTS = 1000 - RedriveCount.SPARE;

  /** The most messages that one receive returns, and that Lambda takes from a FIFO queue. */
  private static final int FULL_BATCH = 10;

  /**
   * How many messages a consumer gets at once, and how many seconds Lambda waits to collect them.
   */
  private record Batching(int size, int window) {}

  private final Template template;
  private final BusesAndTopics channels;
  private final Queues queues;
  private final EventSubscriptions subscriptions;
  private final EnhancedBusSubscribers subscribers;

  QueueTrigger(
      Template template,
      BusesAndTopics channels,
      Queues queues,
      EventSubscriptions subscriptions,
      EnhancedBusSubscribers subscribers) {
    this.template = template;
    this.channels = channels;
    this.queues = queues;
    this.subscriptions = subscriptions;
    this.subscribers = subscribers;
  }

  /** A classic bus or a standard topic has already lost the order, so it needs no FIFO queue. */
  boolean isFifo(DeployedConsumer consumer) {
    List<Contract> orderable =
        consumer.events().stream()
            .filter(event -> !channels.of(event).isClassic())
            .filter(
                it -> channels.of(it) != EventChannel.TOPIC || channels.topic(it.source()).fifo())
            .toList();
    return consumer.settings().flag("fifo", ContractIndex.anyOrdered(orderable));
  }

  void add(DeployedConsumer consumer, SqsQueue deadLetters, FunctionAccess access) {
    SqsQueue queue = new SqsQueue(consumer.queueId(), deadLetters.fifo());
    Batching batching =
        consumer.isFunction() ? addMapping(consumer, queue, access) : new Batching(FULL_BATCH, 0);
    // https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-configure.html
    int visibilityTimeout = 6 * consumer.timeout() + batching.window();
    int receives = maxReceiveCount(consumer, queue, batching.size(), visibilityTimeout);
    access.set(RedriveCount.VARIABLE, String.valueOf(receives));
    // A rule sends no deduplication id, and a FIFO queue refuses a message without one.
    boolean fedByRule = consumer.events().stream().anyMatch(it -> channels.of(it).isClassic());
    queues.addWorkQueue(
        queue,
        new JsonBuilder()
            .putIfTrue("ContentBasedDeduplication", queue.fifo() && fedByRule)
            .put("VisibilityTimeout", visibilityTimeout)
            .put(
                "RedrivePolicy",
                object("deadLetterTargetArn", deadLetters.arn(), "maxReceiveCount", receives))
            .build());
    subscriptions.add(consumer, queue, deadLetters);
    List<Contract> enhanced = channels.on(consumer.events(), EventChannel.ENHANCED_BUS);
    if (!enhanced.isEmpty()) {
      subscribers.addForQueue(consumer, enhanced, queue);
    }
    grant(consumer, queue, access);
  }

  private int maxReceiveCount(
      DeployedConsumer consumer, SqsQueue queue, int batchSize, int visibilityTimeout) {
    int attempts =
        consumer.attempts(
            Delivery.Capabilities.QUEUE.defaultMaxAttempts(),
            MOST_ATTEMPTS,
            "the queue's redrive policy",
            template);
    int receives = RedriveCount.of(attempts, batchSize, queue.fifo());
    if (consumer.hasSqsAdapter() || !consumer.isFunction()) {
      return receives;
    }
    // It cannot back off, so each retry comes after one visibility timeout. Together they must
    // outlast an outage.
    int retries =
        (int) Math.ceil(DeliveryPolicy.LONGEST_OUTAGE.toSeconds() / (double) visibilityTimeout);
    return Math.max(receives, retries + 1);
  }

  private Batching addMapping(DeployedConsumer consumer, SqsQueue queue, FunctionAccess access) {
    SettingsSection settings = consumer.settings();
    // SQS counts a receive for a FIFO message that only waited behind a failed or crashed one.
    int size =
        queue.fifo()
            ? settings.number("batchSize", 1, FULL_BATCH, 1)
            : settings.number("batchSize", 1, 10_000, FULL_BATCH);
    int shortestWindow = size > FULL_BATCH ? 1 : 0;
    int window =
        settings.number("batchWindow", shortestWindow, queue.fifo() ? 0 : 300, shortestWindow);
    int concurrency = settings.number("maxConcurrency", 2, 1000, 0);
    JsonObject properties =
        new JsonBuilder()
            .put("BatchSize", size)
            .put("MaximumBatchingWindowInSeconds", window == 0 ? null : window)
            .put(
                "ScalingConfig",
                concurrency == 0 ? null : object("MaximumConcurrency", concurrency))
            .build();
    LambdaFunctions.addMapping(
        template, consumer.id() + "QueueMapping", queue.arn(), consumer, access, properties);

    return new Batching(size, window);
  }

  private static void grant(DeployedConsumer consumer, SqsQueue queue, FunctionAccess access) {
    access.allow(queue.arn(), "sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes");
    if (!consumer.hasSqsAdapter()) {
      return;
    }
    access.set("SQS_QUEUE_URL", queue.url());
    if (queue.fifo()) {
      access.allow(queue.arn(), "sqs:ChangeMessageVisibility");
    } else {
      // The consumer sends a message again if it keeps running out of time before its turn.
      access.allow(queue.arn(), "sqs:ChangeMessageVisibility", "sqs:SendMessage");
    }
  }
}
