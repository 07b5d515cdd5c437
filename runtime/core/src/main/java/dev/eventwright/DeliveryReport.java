package dev.eventwright;

import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How one try at a delivery ended, as {@link EventHooks} are told. It is valid only during that
 * call. The runtime implements this interface, and later releases may add methods to it.
 */
public interface DeliveryReport {
  /** Returns the consumer's name. */
  String operation();

  /** Returns the message as it arrived. */
  Delivery delivery();

  /** Returns its envelope, unless it was unreadable or was handed back unread. */
  @Nullable Envelope envelope();

  /**
   * Returns the event's type if this consumer handles that type, and otherwise {@code unknown}. A
   * sender cannot add values, so it is safe as a metric's dimension.
   */
  String eventType();

  /**
   * Returns the major version that arrived, before any upcaster, or -1 if this consumer does not
   * read it. Like the type, it is safe as a metric's dimension.
   */
  int majorVersion();

  /** Returns the id of its flow. */
  String correlationId();

  /** Returns what {@link EventContext#attempt()} does. */
  int attempt();

  /** Returns what was done with it, and why. */
  Outcome outcome();

  /** Returns what the handler or the idempotency store threw. Its message may quote the payload. */
  @Nullable Throwable failure();

  /** Returns how long the handler ran, or null if it did not. */
  @Nullable Duration handlerTime();

  /** Returns the time from publishing to the start of this try, or null if that is unknown. */
  @Nullable Duration lag();
}
