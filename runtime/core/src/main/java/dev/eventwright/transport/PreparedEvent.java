package dev.eventwright.transport;

import dev.eventwright.Transport;
import dev.eventwright.internal.publish.StoredForm;
import java.time.Duration;

/**
 * A finished event that has not been sent yet. Any instance of the service can send it, with no
 * need of its generated class.
 *
 * <pre>{@code
 * byte[] stored = prepared.toBytes();
 * publisher.sendPrepared(List.of(PreparedEvent.fromBytes(stored)));
 * }</pre>
 *
 * @param transport the contract's transport. With the event's type, it finds the destination
 * @param event the event in its envelope
 */
public record PreparedEvent(Transport transport, OutgoingEvent event) {
  /** Returns the form to store, which every later release reads. It is UTF-8 text. */
  public byte[] toBytes() {
    return StoredForm.write(this);
  }

  /**
   * Reads what {@link #toBytes()} wrote.
   *
   * @throws UnsendableException if the bytes are damaged
   * @throws IllegalStateException if it takes a later release to send the event
   */
  public static PreparedEvent fromBytes(byte[] stored) {
    return StoredForm.read(stored);
  }

  /** Returns the same event, to be delivered as soon as it is sent. */
  public PreparedEvent withoutDelay() {
    return new PreparedEvent(transport, event.withDelay(Duration.ZERO));
  }
}
