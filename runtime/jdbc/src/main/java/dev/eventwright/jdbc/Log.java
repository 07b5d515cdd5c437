package dev.eventwright.jdbc;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.observe.Redacted;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that this module logs. A driver's messages may quote rows, so they are left out. */
final class Log {
  private static final Logger LOG = LoggerFactory.getLogger(EventDatabase.class);

  private Log() {}

  static void connectionNotReturned(Exception cause) {
    LOG.warn(
        "A connection could not be reset or closed after its transaction.", Redacted.of(cause));
  }

  static void rollbackNotChecked(Exception cause) {
    LOG.warn(
        "A rollback could not be checked. That matters only if the transaction's own SQL had committed a part of it, as TRUNCATE does on MySQL.",
        Redacted.of(cause));
  }

  static void notPurged(Exception cause) {
    LOG.warn("Expired keys could not be deleted from the inbox.", Redacted.of(cause));
  }

  static void relayFailed(Throwable cause) {
    LOG.warn("The outbox's relay failed, and keeps trying.", Redacted.of(cause));
  }

  static void notSent(Results.Problem problem) {
    warn("could not be sent, and will be tried again", problem);
  }

  static void slow(Results.Problem problem) {
    warn("are waiting for a slow broker", problem);
  }

  private static void warn(String what, Results.Problem problem) {
    LOG.warn(
        "Events in the outbox {}: someIds={} destination={} cause={}",
        what,
        problem.someIds(),
        LogText.id(problem.destination()),
        problem.reason());
  }

  static void parked(List<Long> ids, String reason) {
    LOG.error(
        "Events in the outbox can never be sent, and hold back their keys until you retry or discard them: ids={} cause={}",
        ids,
        reason);
  }
}
