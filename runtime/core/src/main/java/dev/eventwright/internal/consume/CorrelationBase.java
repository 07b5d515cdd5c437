package dev.eventwright.internal.consume;

import org.jspecify.annotations.Nullable;

/**
 * Lets a handler's correlation carry the event that is being handled, to any thread, without making
 * that public API. A publisher can then pass the event on as it arrived.
 */
public abstract class CorrelationBase {
  /** The correlation of the delivery: this one, or the one that it is a copy of. */
  private @Nullable CorrelationBase ofDelivery;

  private volatile @Nullable ReceivedEvent handled;

  protected CorrelationBase(@Nullable CorrelationBase copied) {
    ofDelivery = copied == null ? null : copied.ofDelivery;
  }

  /** Returns the form in which an event arrived, if a handler under the correlation now has it. */
  protected static @Nullable ArrivedPayload arrivedAs(
      CorrelationBase flow, Object event, String eventType) {
    ReceivedEvent received = flow.ofDelivery == null ? null : flow.ofDelivery.handled;
    return received != null && received.gave(event) && eventType.equals(received.eventType)
        ? ArrivedPayload.of(received)
        : null;
  }

  final void startHandling(ReceivedEvent event) {
    ofDelivery = this;
    handled = event;
  }

  /** A handler may keep its correlation for long, and that must not keep the message in memory. */
  final void endHandling() {
    handled = null;
  }
}
