package dev.eventwright.rabbitmq;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.RunningConsumer;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.service.BackgroundConsumer;
import dev.eventwright.transport.Delivery.Capabilities;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects the settings of one RabbitMQ consumer. Attempts and delays are set on the pipeline. Not
 * thread-safe.
 *
 * <pre>{@code
 * RunningConsumer consumer =
 *     rabbit.consumer("billing", pipeline).exchange("orders").concurrency(8).build();
 * consumer.start();
 * }</pre>
 */
public final class RabbitMqConsumerBuilder {
  private static final int DEFAULT_PREFETCH = 100;
  private static final int MAX_PREFETCH = 65_535;

  /** A running message takes several times its size, and a process may have several consumers. */
  private static final int HEAP_DIVISOR = 16;

  private final Connector connector;
  private final ConfirmingSender sender;
  private final String service;
  private final ConsumerPipeline pipeline;
  private String exchange = RabbitMq.DEFAULT_EXCHANGE;
  private @Nullable String queue;
  private List<String> bindingKeys = List.of("#");
  private boolean classic;
  private int concurrency = 1;
  private @Nullable Integer prefetch;
  private long bufferBytes = Runtime.getRuntime().maxMemory() / HEAP_DIVISOR;

  RabbitMqConsumerBuilder(
      Connector connector, ConfirmingSender sender, String service, ConsumerPipeline pipeline) {
    this.connector = connector;
    this.sender = sender;
    this.service = AmqpNames.checked("service", service);
    this.pipeline = Objects.requireNonNull(pipeline);
  }

  /** Sets the exchange that the queue is bound to. Default: {@code domain.events}. */
  public RabbitMqConsumerBuilder exchange(String name) {
    exchange = AmqpNames.checked("exchange", name);
    return this;
  }

  /** Sets the queue's name, in place of {@code <service>.<exchange>}. */
  public RabbitMqConsumerBuilder queue(String name) {
    queue = AmqpNames.checked("queue", name);
    return this;
  }

  /**
   * Sets the keys that the queue is bound with, such as {@link ConsumerPipeline#eventTypes()}. No
   * binding is ever removed, so an empty list leaves an existing queue as it is. Default: {@code
   * #}, which also receives from publishers that set no routing key.
   */
  public RabbitMqConsumerBuilder bindingKeys(Collection<String> keys) {
    if (!keys.stream().allMatch(AmqpNames::fits)) {
      throw new IllegalArgumentException("A binding key must have at most 255 bytes.");
    }
    bindingKeys = List.copyOf(keys);
    return this;
  }

  /**
   * Declares the queue and its dead-letter queue as classic queues, where they do not exist yet, so
   * that other clients can declare them in the usual way. A classic queue lives on one node, and
   * while that node is down, publishing to the queue's exchange fails.
   */
  public RabbitMqConsumerBuilder classic() {
    return classic(true);
  }

  /** Chooses {@link #classic()} queues, or else quorum queues. */
  public RabbitMqConsumerBuilder classic(boolean classic) {
    this.classic = classic;
    return this;
  }

  /**
   * Declares the queue and its dead-letter queue as quorum queues, where they do not exist yet.
   * This is the default.
   */
  public RabbitMqConsumerBuilder quorum() {
    return quorum(true);
  }

  /** Chooses {@link #quorum()} queues, or else classic queues. */
  public RabbitMqConsumerBuilder quorum(boolean quorum) {
    return classic(!quorum);
  }

  /** Sets how many handlers run at once. Events with the same ordering key never do. Default: 1. */
  public RabbitMqConsumerBuilder concurrency(int handlers) {
    concurrency = inRange("concurrency", handlers);
    return this;
  }

  /**
   * Sets how many messages the consumer takes from a queue at once, the running ones included. It
   * takes fewer when they are large, and more while some only wait for a retry. Default: 100, or
   * the concurrency if that is higher.
   */
  public RabbitMqConsumerBuilder prefetch(int messages) {
    prefetch = inRange("prefetch", messages);
    return this;
  }

  /** Sets the memory for messages in hand, so that a test need not fill the heap. */
  RabbitMqConsumerBuilder bufferBytes(long bytes) {
    bufferBytes = bytes;
    return this;
  }

  /**
   * Returns the consumer, not yet started.
   *
   * @throws IllegalArgumentException if the prefetch is below the concurrency, or a name made from
   *     the queue's is too long
   */
  public RunningConsumer build() {
    int held = prefetch != null ? prefetch : Math.max(DEFAULT_PREFETCH, concurrency);
    if (held < concurrency) {
      throw new IllegalArgumentException(
          "A prefetch of " + held + " cannot keep " + concurrency + " handlers busy. Raise it.");
    }
    SortedMap<String, List<Integer>> handlers = BatchRunner.of(pipeline).router().handledMajors();
    Topology topology =
        new Topology(
            exchange,
            queue != null ? queue : service + "." + exchange,
            bindingKeys,
            classic,
            pipeline.retryDelays(Capabilities.EXCHANGE),
            handlers);
    RabbitConsumerSettings settings =
        new RabbitConsumerSettings(pipeline, topology, concurrency, held, bufferBytes);
    return new BackgroundConsumer(
        pipeline.operation(),
        concurrency,
        1,
        run -> new QueueSource(new ConsumerParts(run, settings, sender), connector));
  }

  private static int inRange(String setting, int value) {
    if (value < 1 || value > MAX_PREFETCH) {
      throw new IllegalArgumentException(setting + " must be from 1 to 65535.");
    }
    return value;
  }
}
