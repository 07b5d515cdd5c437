package dev.eventwright.internal.consume;

import org.jspecify.annotations.Nullable;

/**
 * The event that a handler is working on. Its correlation carries this to any thread, so that a
 * publisher can pass the event on as it arrived.
 */
public final class HandledEvent {
  private volatile @Nullable ReceivedEvent received;

  HandledEvent(ReceivedEvent received) {
    this.received = received;
  }

  /** Returns the form in which an event arrived, if it is the one that the handler now has. */
  public @Nullable ArrivedPayload arrivedAs(Object event, String eventType) {
    ReceivedEvent current = received;
    return current != null && current.gave(event) && eventType.equals(current.eventType)
        ? ArrivedPayload.of(current)
        : null;
  }

  /** A handler may keep its correlation for long, and that must not keep the message in memory. */
  void end() {
    received = null;
  }
}
