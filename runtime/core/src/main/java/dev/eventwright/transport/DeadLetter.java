package dev.eventwright.transport;

import dev.eventwright.Envelope;
import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.json.Json;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A message that a consumer gave up on. What is stored is the delivery's body, unchanged, with
 * {@link #attributes()} beside it.
 *
 * @param operation the consumer's name
 * @param reason the kind of failure
 * @param error one line on what went wrong
 * @param delivery the message as it arrived
 * @param envelope its envelope, if that could be read
 * @param correlationId the id of its flow
 * @param attempt the attempt that failed, as {@link dev.eventwright.EventContext#attempt()} counts
 */
public record DeadLetter(
    String operation,
    Reason reason,
    String error,
    Delivery delivery,
    @Nullable Envelope envelope,
    String correlationId,
    int attempt) {

  /** Returns the attributes to store, the most important first. There are at most ten. */
  public Map<String, String> attributes() {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(DeadLetterAttributes.REASON, reason.name().toLowerCase(Locale.ROOT));
    attributes.put(DeadLetterAttributes.CONSUMER, LogText.id(operation));
    attributes.put(DeadLetterAttributes.ATTEMPT, Integer.toString(attempt));
    attributes.put(DeadLetterAttributes.ORIGIN, LogText.id(delivery.origin()));
    attributes.put(DeadLetterAttributes.MESSAGE_ID, LogText.id(delivery.messageId()));
    attributes.put(DeadLetterAttributes.CORRELATION_ID, LogText.id(correlationId));
    if (envelope != null) {
      attributes.put(DeadLetterAttributes.EVENT_TYPE, LogText.id(envelope.eventType()));
      if (envelope.eventVersion() != null) {
        attributes.put(DeadLetterAttributes.EVENT_VERSION, LogText.id(envelope.eventVersion()));
      }
    }
    attributes.put(DeadLetterAttributes.ERROR, error);
    if (!delivery.attributes().isEmpty()) {
      attributes.put(DeadLetterAttributes.ORIGINAL_ATTRIBUTES, toJson(delivery.attributes()));
    }
    return Collections.unmodifiableMap(attributes);
  }

  private static String toJson(Map<String, String> attributes) {
    StringBuilder json = new StringBuilder("{");
    for (Map.Entry<String, String> attribute : new TreeMap<>(attributes).entrySet()) {
      Json.quote(attribute.getKey(), json.append(json.length() > 1 ? "," : ""));
      Json.quote(attribute.getValue(), json.append(':'));
    }
    return Json.escapeUnsafe(json.append('}').toString());
  }

  /** Names the failure, and leaves the message's body out. */
  @Override
  public String toString() {
    return operation + " " + reason + ": " + error;
  }
}
