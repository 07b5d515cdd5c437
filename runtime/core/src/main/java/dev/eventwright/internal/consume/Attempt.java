package dev.eventwright.internal.consume;

import dev.eventwright.Correlation;
import dev.eventwright.transport.Delivery;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What is known of one delivery on its way through the pipeline. One thread owns it. */
final class Attempt {
  final Delivery delivery;
  final BatchContext batch;

  /** Null if the message was unreadable, or was not read. */
  final @Nullable ReceivedEvent event;

  /** While a traced handler runs, it has the trace headers of the handler's span. */
  Correlation correlation;

  /** Which attempt this is, from 1. On SQS it can be lower than the receive count. */
  int number;

  /** Whether anything counts attempts: the transport, or else the idempotency store. */
  boolean counted;

  /** Whether {@link #number} is only the receive count, with nothing to confirm it. */
  boolean presumed;

  /** Whether other instances may have made attempts that this one cannot count. */
  boolean mayHaveRunElsewhere;

  /** When the message first failed in this process, if it has. */
  @Nullable Instant firstFailure;

  /** How often the handler has run again within this attempt. */
  int retries;

  /** Set while this attempt holds the event's idempotency key. */
  @Nullable HeldClaim claim;

  Attempt(Delivery delivery, @Nullable ReceivedEvent event, BatchContext batch) {
    this.delivery = delivery;
    this.event = event;
    this.batch = batch;
    this.number = delivery.attempt();
    this.counted = delivery.capabilities().countsAttempts();
    this.correlation = CorrelationChain.of(delivery, event);
  }

  /**
   * Takes away the receives in which the message is known not to have failed.
   *
   * @param behindAnother whether an earlier message of its group is in the same batch
   */
  void recall(FailureHistory.@Nullable Entry last, boolean behindAnother) {
    int receive = delivery.attempt();
    firstFailure = last == null ? null : last.firstFailure();
    if (delivery.capabilities() != Delivery.Capabilities.QUEUE || receive == 1) {
      return;
    }
    if (behindAnother && firstFailure == null) {
      // A FIFO queue has always delivered it behind that one, so it has never failed.
      number = 1;
    } else if (last != null && last.receive() < receive) {
      number = last.attempts() + receive - last.receive();
      boolean missedReceives = last.receive() < receive - 1;
      presumed = missedReceives && firstFailure == null;
      // Of a message that has only waited here, the earlier attempts are not remembered.
      mayHaveRunElsewhere = missedReceives || firstFailure == null;
    } else {
      mayHaveRunElsewhere = true;
      presumed = true;
    }
  }

  /** Corrects a queue's count of receives by the store's count of claims on all instances. */
  void correctBy(int claims) {
    // A duplicate's claims are among them.
    int most = Math.min(claims, delivery.attempt());
    if (mayHaveRunElsewhere && most != number) {
      // A claim may also have ended in another message's crash, so a higher count is no proof.
      presumed = most > number;
      number = most;
    }
    mayHaveRunElsewhere = false;
  }

  /** Returns the time that a wait and another run may take: others must not take the key over. */
  long millisLeft() {
    long left = batch.workMillisLeft();
    return claim == null ? left : Math.min(left, claim.millisLeft());
  }
}
