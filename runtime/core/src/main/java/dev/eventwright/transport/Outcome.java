package dev.eventwright.transport;

import java.time.Duration;

/**
 * How a delivery ended.
 *
 * @param disposition what was done with it
 * @param reason why
 * @param delay how long to wait before the next try, on a transport that can wait
 */
public record Outcome(Disposition disposition, Reason reason, Duration delay) {
  /** Returns whether the transport may now delete the message. If not, it must deliver it again. */
  public boolean settled() {
    return disposition != Disposition.NEEDS_TRANSPORT_RETRY && disposition != Disposition.RETRY;
  }
}
