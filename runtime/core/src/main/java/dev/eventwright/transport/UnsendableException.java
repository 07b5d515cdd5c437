package dev.eventwright.transport;

/**
 * Says that the fault is in a prepared event itself, so that another try would fail too. An outage,
 * a missing permission and a missing queue are not such faults.
 */
public final class UnsendableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Takes a message that is free of payload values. */
  public UnsendableException(String message) {
    super(message);
  }
}
