package dev.eventwright.internal.consume;

import dev.eventwright.Correlation;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.json.Json;
import dev.eventwright.transport.Delivery;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the ids that tie a delivery to its flow: in its attributes first, then in its event. */
final class CorrelationChain {
  private CorrelationChain() {}

  /** Returns what the delivery's handler runs under. The event is null if it was not read. */
  static Correlation of(Delivery delivery, @Nullable ReceivedEvent event) {
    Correlation flow = Correlation.of(correlationId(delivery, event));
    if (event == null) {
      return flow;
    }
    flow =
        flow.withCausationId(event.eventId).withTenantId(event.tenantId).withTraceId(event.traceId);
    // A state belongs to its parent, so both come from one place.
    String parent = attribute(TraceHeaders.TRACEPARENT, delivery, event);
    String state =
        parent == null ? event.tracestate : attribute(TraceHeaders.TRACESTATE, delivery, event);
    parent = parent == null ? event.traceparent : parent;
    String xray = attribute(TraceHeaders.XRAY, delivery, event);
    xray = delivery.xrayTraceHeader(xray == null ? event.xrayTraceHeader : xray);
    return parent == null && xray == null
        ? flow
        : flow.withTraceHeaders(new Headers(parent, state, xray));
  }

  private static String correlationId(Delivery delivery, @Nullable ReceivedEvent event) {
    String attribute = attribute("correlationId", delivery, event);
    if (attribute != null) {
      return attribute;
    }
    return event != null && event.correlationId != null
        ? event.correlationId
        : delivery.fallbackCorrelationId(event == null ? null : event.producerEventId);
  }

  /** Without raw delivery, SNS moves a message's attributes into its body. */
  private static @Nullable String attribute(
      String name, Delivery delivery, @Nullable ReceivedEvent event) {
    String value = Json.unlessBlank(delivery.attributes().get(name));
    return value != null || event == null
        ? value
        : Json.unlessBlank(event.wrapperAttributes.get(name));
  }

  /** A class, since the first lambda that a JVM meets slows its start. */
  private record Headers(@Nullable String parent, @Nullable String state, @Nullable String xray)
      implements Function<String, @Nullable String> {
    @Override
    public @Nullable String apply(String name) {
      return switch (name) {
        case TraceHeaders.TRACEPARENT -> parent;
        case TraceHeaders.TRACESTATE -> state;
        default -> xray;
      };
    }
  }
}
