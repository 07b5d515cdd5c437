package dev.eventwright;

import java.time.Duration;

/**
 * A consumer that fetches its own messages, in a long-running service. It is safe on many threads,
 * and can be started again after it was stopped. While it runs, it keeps the JVM alive.
 *
 * <pre>{@code
 * RunningConsumer consumer = sqs.consumer(queueUrl, BillingPipeline.builder(billing)).build();
 * consumer.start();
 * Runtime.getRuntime().addShutdownHook(new Thread(consumer::close));
 * }</pre>
 *
 * <p>The runtime implements this interface, and later releases may add methods to it.
 */
public interface RunningConsumer extends AutoCloseable {
  /** Returns the operation name of the consumer's pipeline. */
  String operation();

  /**
   * Starts consuming in the background, unless it already does. It does not fail when the broker is
   * down: it keeps trying, and {@link #health()} tells how that goes.
   *
   * @throws IllegalStateException if the broker says that nothing would keep a failed message
   */
  void start();

  /**
   * Takes no more messages, and waits for running handlers to end and their messages to be settled.
   * Handlers that outlast {@code grace} are interrupted. Whatever was not settled is delivered
   * again. The call returns at most two seconds after the grace period.
   *
   * @return whether every running handler ended within the grace period
   */
  boolean stop(Duration grace);

  /** Returns how the consumer stands. It makes no call to the broker, and never blocks. */
  Health health();

  /** Stops with a grace period of 25 seconds, which fits the 30 that ECS and Kubernetes allow. */
  @Override
  default void close() {
    stop(Duration.ofSeconds(25));
  }

  /** Where a consumer is in its life. */
  enum Status {
    /** It has not been started, or has been stopped. */
    STOPPED,
    /** It has been started, and its first call to the broker is not answered yet. */
    STARTING,
    /** It is receiving messages, or waiting for some. */
    UP,
    /** It cannot receive messages, and keeps trying. */
    DOWN,
    /** It is waiting for its running handlers before it stops. */
    DRAINING,
    /** It can receive messages, but a handler is stuck, or every event fails. */
    DEGRADED
  }

  /**
   * How a consumer stands at one moment.
   *
   * @param status where it is in its life
   * @param inFlight how many messages it has received and not yet settled
   * @param problem why it is {@link Status#DOWN} or {@link Status#DEGRADED}, in one line; otherwise
   *     empty
   */
  record Health(Status status, int inFlight, String problem) {}
}
