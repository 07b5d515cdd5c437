package dev.eventwright.internal.publish;

import dev.eventwright.transport.Destination.Rejection;
import java.util.Set;

/** The broker answered a call, and did not accept this entry of it. */
final class RejectedException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  /**
   * The codes of SQS, SNS and EventBridge that can only mean the event's content, and the test
   * kit's. Any other may come from the set-up, and the event then goes when that is fixed.
   */
  private static final Set<String> CONTENT_FAULTS =
      Set.of(
          "InvalidMessageContents", "ParameterValueInvalid", "MalformedDetail", "InjectedFailure");

  private final boolean blamesEvent;

  RejectedException(Rejection rejection) {
    super("The broker answered " + rejection.code() + ".");
    blamesEvent = !rejection.retryable() && CONTENT_FAULTS.contains(rejection.code());
  }

  boolean blamesEvent() {
    return blamesEvent;
  }
}
