package dev.eventwright.transport;

/** What the delivery policy does with a delivery. */
public enum Disposition {
  /** Nothing is left to do. */
  ACKNOWLEDGE,
  /** It is dropped, by a rule of the consumer's own. */
  DISCARD,
  /** It goes to the dead-letter queue. */
  DEAD_LETTER,
  /** The handler runs again in this process. The pipeline does that, so only hooks see it. */
  RETRY,
  /** It goes back to the transport, to be delivered again. */
  NEEDS_TRANSPORT_RETRY,
  /**
   * A copy is back in its SQS queue, so the original may be deleted. The pipeline does this for a
   * healthy message that the queue's redrive policy would otherwise dead-letter.
   */
  REQUEUED
}
