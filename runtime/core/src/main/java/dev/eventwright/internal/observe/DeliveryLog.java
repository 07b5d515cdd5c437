package dev.eventwright.internal.observe;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.DeliveryReport;
import dev.eventwright.Envelope;
import dev.eventwright.internal.LogText;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Logs the deliveries that were not handled, by their ids. Starting a logging system is slow, so
 * this class is not loaded until there is something to say.
 */
final class DeliveryLog {
  private static final Logger LOG = LoggerFactory.getLogger(ConsumerPipeline.class);

  private DeliveryLog() {}

  /** The facts are in the text, for plain layouts, and in the MDC, for structured ones. */
  static void outcome(DeliveryReport report, String problem, @Nullable Throwable cause) {
    Outcome outcome = report.outcome();
    Level level =
        switch (outcome.disposition()) {
          case ACKNOWLEDGE -> Level.DEBUG;
          case DISCARD -> Level.INFO;
          case RETRY, NEEDS_TRANSPORT_RETRY, REQUEUED -> Level.WARN;
          case DEAD_LETTER -> Level.ERROR;
        };
    if (!LOG.isEnabledForLevel(level)) {
      return;
    }
    String disposition = outcome.disposition().name().toLowerCase(Locale.ROOT);
    String reason = outcome.reason().name().toLowerCase(Locale.ROOT);
    String attempt = Integer.toString(report.attempt());
    Envelope event = report.envelope();
    LogContext fields =
        LogContext.open()
            .put("disposition", disposition)
            .put("reason", reason)
            .put("attempt", attempt);
    try (fields) {
      LOG.atLevel(level)
          .setCause(cause)
          .log(
              "{}: operation={} reason={} attempt={} messageId={} eventType={} eventId={}"
                  + " correlationId={}: {}",
              disposition,
              report.operation(),
              reason,
              attempt,
              LogText.id(report.delivery().messageId()),
              LogText.id(event == null ? null : event.eventType()),
              LogText.id(event == null ? null : event.eventId()),
              LogText.id(report.correlationId()),
              problem);
    }
  }

  static void deadLetterFailed(String operation, Delivery delivery, Throwable failure) {
    LOG.error(
        "The dead-letter queue did not take a message, so it goes back: operation={} messageId={}",
        operation,
        LogText.id(delivery.messageId()),
        failure);
  }

  static void claimNotEnded(String operation, Delivery delivery, boolean done, Throwable failure) {
    LOG.warn(
        done
            ? "The idempotency store did not record a handled event, so a duplicate may run:"
                + " operation={} messageId={}"
            : "The idempotency store did not free a failed event, so its retry waits for the lease"
                + " to end: operation={} messageId={}",
        operation,
        LogText.id(delivery.messageId()),
        failure);
  }

  static void claimNotRenewed(String operation, Delivery delivery, Throwable failure) {
    LOG.warn(
        "The idempotency store did not renew a running handler's lease: operation={} messageId={}",
        operation,
        LogText.id(delivery.messageId()),
        failure);
  }

  static void duplicateOfAnotherEvent(String operation, Envelope event, String handledId) {
    LOG.warn(
        "An event is skipped as a duplicate, since another event had the same idempotency key:"
            + " operation={} eventType={} eventId={} handledEventId={}",
        operation,
        LogText.id(event.eventType()),
        LogText.id(event.eventId()),
        LogText.id(handledId));
  }

  static void queueCallFailed(String operation, String action, String queue, Throwable failure) {
    LOG.warn(
        "Messages keep the visibility timeout that they had, since {} them failed: operation={}"
            + " queue={}",
        action,
        operation,
        LogText.id(queue),
        failure);
  }

  static void pipelineFailed(String operation, Throwable failure) {
    LOG.error("A message could not be settled, so it goes back: operation={}", operation, failure);
  }
}
