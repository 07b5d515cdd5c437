package dev.eventwright.sqs;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.internal.service.BackgroundConsumer;
import dev.eventwright.transport.Visibility;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * Collects the settings of a consumer that polls one queue. Attempts, backoff and the dead-letter
 * queue are the pipeline's own. It is not thread-safe.
 *
 * <pre>{@code
 * RunningConsumer consumer = sqs.consumer(queueUrl, pipeline).concurrency(20).build();
 * }</pre>
 */
public final class SqsConsumerBuilder {
  private static final int MAX_CONCURRENCY = 1_000;
  private static final int LONGEST_WAIT_SECONDS = 20;
  private static final int LONGEST_VISIBILITY_SECONDS = 3_600;

  /** Two beats may then fail or be late before a message shows again. */
  private static final int BEATS_PER_TIMEOUT = 3;

  private final @Nullable SqsClient client;
  private final QueueUrl queue;
  private final Visibility visibility;
  private final PipelineBuilder pipeline;
  private int concurrency = 1;
  private int waitSeconds = LONGEST_WAIT_SECONDS;
  private int visibilitySeconds = 30;

  SqsConsumerBuilder(
      @Nullable SqsClient client, QueueUrl queue, Visibility visibility, PipelineBuilder pipeline) {
    this.client = client;
    this.queue = queue;
    this.visibility = visibility;
    this.pipeline = pipeline.copy();
  }

  /**
   * Sets how many handlers run at once, up to 1,000. The messages of a FIFO group still run in
   * order. Above 1, handlers must be thread-safe. Default: 1.
   */
  public SqsConsumerBuilder concurrency(int handlers) {
    if (handlers < 1 || handlers > MAX_CONCURRENCY) {
      throw new IllegalArgumentException("concurrency must be from 1 to 1000.");
    }
    concurrency = handlers;
    return this;
  }

  /**
   * Sets how long one poll waits for a message, in whole seconds from 1 to 20. The timeouts of a
   * client of your own must be longer. Default: 20 seconds.
   */
  public SqsConsumerBuilder waitTime(Duration wait) {
    waitSeconds = seconds("waitTime", wait, LONGEST_WAIT_SECONDS);
    return this;
  }

  /**
   * Sets how soon the messages of a process that died come again, in whole seconds up to an hour.
   * It replaces the queue's own timeout and the pipeline's heartbeat: while a handler runs, this
   * time is renewed whenever a third of it has passed. Default: 30 seconds.
   */
  public SqsConsumerBuilder visibilityTimeout(Duration timeout) {
    visibilitySeconds = seconds("visibilityTimeout", timeout, LONGEST_VISIBILITY_SECONDS);
    return this;
  }

  /**
   * Returns the consumer, not yet started.
   *
   * @throws IllegalStateException if the pipeline cannot be built
   */
  public RunningConsumer build() {
    Duration hiddenFor = Duration.ofSeconds(visibilitySeconds);
    ConsumerPipeline onQueue =
        pipeline
            .batchConcurrency(1)
            .visibility(visibility)
            .visibilityHeartbeat(hiddenFor.dividedBy(BEATS_PER_TIMEOUT), hiddenFor)
            .build();
    PolledQueue polled = new PolledQueue(client, queue, waitSeconds, visibilitySeconds);
    FailureSafetyCheck check = new FailureSafetyCheck(onQueue, polled);
    int handlers = concurrency;
    return new BackgroundConsumer(
        onQueue.operation(),
        handlers,
        SqsPoller.callsFor(handlers),
        run -> {
          check.atStart();
          return new SqsPoller(run, onQueue, polled, check, handlers);
        });
  }

  private static int seconds(String setting, Duration time, int most) {
    if (time.toNanosPart() != 0 || time.toSeconds() < 1 || time.toSeconds() > most) {
      throw new IllegalArgumentException(
          setting + " must be whole seconds, from 1 to " + most + ".");
    }
    return (int) time.toSeconds();
  }
}
