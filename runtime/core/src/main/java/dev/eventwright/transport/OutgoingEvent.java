package dev.eventwright.transport;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.TraceHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A valid event in its envelope, ready to send.
 *
 * @param eventId the id that a broker deduplicates by
 * @param eventType the contract's event type
 * @param source the contract's source
 * @param timestamp when it happened, as its envelope says
 * @param correlationId the id of the flow
 * @param orderingKey the value of the contract's {@code orderingKey}, if it has one
 * @param traceHeaders those of {@code traceparent}, {@code tracestate} and {@code X-Amzn-Trace-Id}
 *     that the flow has: printable ASCII
 * @param body the envelope, as JSON
 * @param delay how long the broker is to hold it back: at most {@link Destination#maxDelay}
 */
public record OutgoingEvent(
    String eventId,
    String eventType,
    String source,
    Instant timestamp,
    String correlationId,
    @Nullable String orderingKey,
    Map<String, String> traceHeaders,
    String body,
    Duration delay) {

  /** Creates an event that has no delay. */
  public OutgoingEvent(
      String eventId,
      String eventType,
      String source,
      Instant timestamp,
      String correlationId,
      @Nullable String orderingKey,
      Map<String, String> traceHeaders,
      String body) {
    this(
        eventId,
        eventType,
        source,
        timestamp,
        correlationId,
        orderingKey,
        traceHeaders,
        body,
        Duration.ZERO);
  }

  /** Returns the same event with another delay. */
  public OutgoingEvent withDelay(Duration newDelay) {
    return newDelay.equals(delay)
        ? this
        : new OutgoingEvent(
            eventId,
            eventType,
            source,
            timestamp,
            correlationId,
            orderingKey,
            traceHeaders,
            body,
            newDelay);
  }

  /** Returns the group on a broker that keeps order: the ordering key, else the event type. */
  public String orderingGroup() {
    return orderingKey != null ? orderingKey : eventType;
  }

  /**
   * Returns the attributes to send beside the body, for filters and tracers: {@code eventType},
   * {@code source}, {@code correlationId} and W3C's trace headers. A value that is long or has
   * control characters, which brokers refuse, is only in the envelope.
   */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new HashMap<>(traceHeaders);
    attributes.remove(TraceHeaders.XRAY);
    putIfPlain(attributes, "eventType", eventType);
    putIfPlain(attributes, "source", source);
    putIfPlain(attributes, "correlationId", correlationId);
    return Collections.unmodifiableMap(attributes);
  }

  private static void putIfPlain(Map<String, String> attributes, String name, String value) {
    if (LogText.id(value).equals(value)) {
      attributes.put(name, value);
    }
  }

  /** Names the event, and leaves its payload out. */
  @Override
  public String toString() {
    return eventType + " " + eventId;
  }
}
