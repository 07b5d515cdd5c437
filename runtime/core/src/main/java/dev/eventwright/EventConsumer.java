package dev.eventwright;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class that implements generated handler interfaces.
 *
 * <pre>
 * &#64;EventConsumer(operation = "billing.orders", trigger = Trigger.SQS)
 * public final class Billing implements OrderCreatedHandler {
 *   public void onOrderCreated(OrderCreated order, EventContext context) { ... }
 * }
 * </pre>
 *
 * <p>For a class {@code Billing}, the annotation processor writes {@code BillingPipeline}, which
 * routes each event to its method, and with a {@link #trigger} also the entry point {@code
 * BillingLambda}. If the class has a method {@code void configure(PipelineBuilder)}, it is called
 * last, to set whatever this annotation does not.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface EventConsumer {
  /** The consumer's name in logs and dead letters, such as {@code billing.orders}. */
  String operation();

  /** What invokes the consumer on AWS Lambda: at most one. Leave it out anywhere else. */
  Trigger[] trigger() default {};

  /**
   * How many times an event may fail before it is dead-lettered. The default, 0, keeps trying for
   * longer than a ten-minute outage.
   */
  int maxAttempts() default 0;

  /**
   * The waits between attempts, as {@link PipelineBuilder#backoff} sets them: at most one, as in
   * {@code backoff = @Backoff(firstSeconds = 30, longestSeconds = 600)}.
   */
  Backoff[] backoff() default {};

  /** How many deliveries of one batch may run at once. Each ordering group stays in order. */
  int batchConcurrency() default 1;

  /** Who notices duplicates. {@link Idempotency#STORE} needs {@code IDEMPOTENCY_TABLE}. */
  Idempotency idempotency() default Idempotency.DOMAIN;

  /** Whether to keep a slow SQS batch hidden while it runs. It needs {@code SQS_QUEUE_URL}. */
  boolean visibilityHeartbeat() default false;

  /** Whether to refuse to start without a dead-letter queue, as in {@code DLQ_QUEUE_URL}. */
  boolean requireDeadLetterQueue() default false;

  /**
   * The majors of its events that the consumer does not expect, by their generated types, such as
   * {@code OrderCreatedV2.class}. Any other major needs a handler or an upcaster. An event of an
   * ignored major that does arrive is dead-lettered.
   */
  Class<?>[] ignoreMajors() default {};

  /** A wait that doubles after each failure, up to a limit. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target({})
  @interface Backoff {
    /** The wait after the first failure. */
    int firstSeconds();

    /** The longest wait. It must not be shorter than the first. */
    int longestSeconds();
  }
}
