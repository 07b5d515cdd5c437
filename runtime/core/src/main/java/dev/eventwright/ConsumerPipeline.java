package dev.eventwright;

import dev.eventwright.internal.RedriveCount;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.HandledEvent;
import dev.eventwright.internal.consume.LambdaWarmup;
import dev.eventwright.internal.consume.PipelineAccess;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * One consumer's handlers and delivery policy. It reads each delivery's envelope, routes it by type
 * and major version, validates the payload, calls the handler, and decides the outcome.
 *
 * <pre>{@code
 * ConsumerPipeline pipeline =
 *     ConsumerPipeline.builder("billing.orders")
 *         .on(OrderCreated.CONTRACT, billing::onOrderCreated)
 *         .build();
 * }</pre>
 *
 * <p>It is thread-safe if its handlers are. Build it once: it remembers which messages have failed
 * recently, to tell those from messages that only had to wait.
 */
public final class ConsumerPipeline {
  static {
    PipelineAccess.register(new Access());
  }

  private final BatchRunner runner;

  ConsumerPipeline(BatchRunner runner) {
    this.runner = runner;
  }

  /** Returns a builder for the consumer that logs and dead letters call {@code operation}. */
  public static PipelineBuilder builder(String operation) {
    LambdaWarmup.start();
    return new PipelineBuilder(operation);
  }

  /** Returns the consumer's name. */
  public String operation() {
    return runner.operation();
  }

  /** Returns the event types that have a handler. */
  public Set<String> eventTypes() {
    return runner.router().eventTypes();
  }

  /**
   * Returns the different waits between attempts on a transport, before jitter and the shortest
   * first. There is at least one.
   */
  public List<Duration> retryDelays(Delivery.Capabilities transport) {
    return runner.policy().retryDelays(transport);
  }

  /**
   * Returns the least {@code maxReceiveCount} for the redrive policy of this consumer's SQS queue:
   * two above its attempts, and at least the five that AWS advises.
   */
  public int recommendedMaxReceiveCount() {
    return RedriveCount.of(runner.policy().attemptsOn(Delivery.Capabilities.QUEUE), 1, false);
  }

  /**
   * Runs deliveries, and returns an outcome for each, in order. The caller must have the transport
   * deliver again each one that is not {@link Outcome#settled()}.
   *
   * <p>Such a delivery holds back the rest of its ordering group. Whatever a handler throws is that
   * delivery's failure alone, except for an {@link InterruptedException}: then, or if the thread is
   * interrupted between two handlers, the rest of the batch is handed back.
   */
  public List<Outcome> process(List<? extends Delivery> deliveries) {
    return runner.run(deliveries, null, null);
  }

  /** Does what {@link #process(List)} does, but hands back what may not end in {@code timeLeft}. */
  public List<Outcome> process(List<? extends Delivery> deliveries, Duration timeLeft) {
    return runner.run(deliveries, Objects.requireNonNull(timeLeft), null);
  }

  private static final class Access extends PipelineAccess {
    @Override
    protected BatchRunner runnerOf(ConsumerPipeline pipeline) {
      return pipeline.runner;
    }

    @Override
    protected void attach(HandledEvent event, Correlation correlation) {
      correlation.handled = event;
    }
  }
}
