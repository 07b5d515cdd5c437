package dev.eventwright.spring;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.eventwright.Idempotency;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationPropertiesSource;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;

/**
 * The settings of one consumer. What is left out stays as its class has it.
 *
 * @param enabled Whether this application runs the consumer.
 * @param concurrency How many handlers run at once. Defaults to 1.
 * @param maxAttempts How many times an event may fail before it is dead-lettered.
 * @param immediateRetries How often a failing handler runs again within one delivery.
 * @param skip Event types that are dropped for want of a handler, rather than dead-lettered.
 * @param skipUnknownTypes Whether every type that has no handler is dropped.
 * @param showExceptionMessages Whether logs and dead letters get the messages of exceptions, which
 *     may quote the payload.
 * @param stuckAfter How long a handler may run before health reports it as stuck. Defaults to 2m.
 */
@ConfigurationPropertiesSource
record ConsumerProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable Integer concurrency,
    @Nullable Integer maxAttempts,
    @Nullable Integer immediateRetries,
    @Nullable Backoff backoff,
    @DefaultValue List<String> skip,
    @Nullable Boolean skipUnknownTypes,
    @Nullable Boolean showExceptionMessages,
    @DurationUnit(SECONDS) @Nullable Duration stuckAfter,
    @DefaultValue Duplicates idempotency,
    @Nullable Sqs sqs,
    @Nullable Rabbitmq rabbitmq) {

  /**
   * The waits between attempts.
   *
   * @param first Wait after the first failure.
   * @param longest Longest that the wait doubles to.
   */
  record Backoff(
      @DefaultValue("1s") @DurationUnit(SECONDS) Duration first,
      @DefaultValue("5m") @DurationUnit(SECONDS) Duration longest) {}

  /**
   * How duplicates are noticed.
   *
   * @param strategy Whether the handler or a store notices them.
   * @param table DynamoDB table of the store. Naming one chooses the store.
   * @param inbox Whether the duplicate check and the handler share one database transaction. It
   *     needs eventwright-jdbc.
   * @param lease How long the claim of a process that died keeps others from an event.
   * @param retention How long the store remembers an event.
   */
  record Duplicates(
      @Nullable Idempotency strategy,
      @Nullable String table,
      boolean inbox,
      @DurationUnit(SECONDS) @Nullable Duration lease,
      @DurationUnit(SECONDS) @Nullable Duration retention) {}

  /**
   * The SQS queue to poll.
   *
   * @param queueUrl URL of the queue. Defaults to SQS_QUEUE_URL.
   * @param deadLetterQueueUrl URL of the queue for dead letters. Defaults to DLQ_QUEUE_URL.
   * @param waitTime How long one poll waits for a message. Defaults to 20s.
   * @param visibilityTimeout How soon the messages of a process that died come again. Defaults to
   *     30s.
   */
  record Sqs(
      @Nullable String queueUrl,
      @Nullable String deadLetterQueueUrl,
      @DurationUnit(SECONDS) @Nullable Duration waitTime,
      @DurationUnit(SECONDS) @Nullable Duration visibilityTimeout) {}

  /**
   * The RabbitMQ queue to consume.
   *
   * @param exchange Exchange that the queue is bound to. Defaults to eventwright.rabbitmq.exchange.
   * @param queue Name of the queue. Defaults to the operation name, a dot and the exchange.
   * @param bindingKeys Keys that the queue is bound with. Defaults to #.
   * @param classic Whether queues that do not exist yet are declared as classic queues, to share
   *     them with other clients. Defaults to false.
   * @param quorum The opposite of classic. Set one of the two.
   * @param prefetch How many messages the consumer takes from a queue at once. Defaults to 100.
   */
  record Rabbitmq(
      @Nullable String exchange,
      @Nullable String queue,
      @Nullable List<String> bindingKeys,
      @Nullable Boolean classic,
      @Nullable Boolean quorum,
      @Nullable Integer prefetch) {}
}
