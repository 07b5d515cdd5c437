package dev.eventwright.internal.consume;

import dev.eventwright.DeliveryReport;
import dev.eventwright.Envelope;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How one try ended, for logs, metrics and hooks.
 *
 * @param start when the try began, or null if nobody asks or the message was not read
 */
record AttemptReport(
    String operation,
    String eventType,
    Attempt state,
    int attempt,
    Outcome outcome,
    @Nullable Throwable failure,
    @Nullable Instant start,
    @Nullable Duration handlerTime)
    implements DeliveryReport {

  @Override
  public Delivery delivery() {
    return state.delivery;
  }

  @Override
  public @Nullable Envelope envelope() {
    return state.event;
  }

  @Override
  public int majorVersion() {
    return state.event == null ? -1 : state.event.major;
  }

  @Override
  public String correlationId() {
    return state.correlation.correlationId();
  }

  @Override
  public @Nullable Duration lag() {
    ReceivedEvent event = state.event;
    if (event == null || start == null) {
      return null;
    }
    Instant published = event.publishedAt != null ? event.publishedAt : event.timestamp;
    if (published == null) {
      return null;
    }
    Duration lag =
        Duration.ofSeconds(
            start.getEpochSecond() - published.getEpochSecond(),
            (long) start.getNano() - published.getNano());
    // The producer's clock may be ahead of ours.
    return lag.isNegative() ? Duration.ZERO : lag;
  }

  @Override
  public String toString() {
    return operation + " " + eventType + " " + outcome.disposition() + " " + outcome.reason();
  }
}
