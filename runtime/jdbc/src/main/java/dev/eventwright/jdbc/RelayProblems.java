package dev.eventwright.jdbc;

import dev.eventwright.internal.SafeToLog;
import dev.eventwright.internal.observe.Redacted;
import java.util.concurrent.TimeUnit;

/** What is wrong with a relay now, for its health and for a log that an outage does not flood. */
final class RelayProblems {
  /** A row that still fails is tried again within this time. If none has, another relay sent it. */
  private static final long MEMORY_NANOS =
      TimeUnit.MILLISECONDS.toNanos(2 * Results.LONGEST_WAIT_MILLIS);

  private String ofDatabase = "";
  private String ofBroker = "";
  private long brokerFailedAt;
  private long nextDatabaseLog = System.nanoTime();
  private long nextBrokerLog = System.nanoTime();
  private long nextSlowLog = System.nanoTime();

  synchronized String current() {
    if (!ofDatabase.isEmpty()) {
      return ofDatabase;
    }
    return System.nanoTime() - brokerFailedAt < MEMORY_NANOS ? ofBroker : "";
  }

  synchronized void passSucceeded() {
    ofDatabase = "";
  }

  synchronized void passFailed(Throwable failure) {
    ofDatabase =
        failure instanceof SafeToLog
            ? String.valueOf(failure.getMessage())
            : Redacted.describe(failure);
    if (System.nanoTime() - nextDatabaseLog >= 0) {
      nextDatabaseLog = System.nanoTime() + MEMORY_NANOS;
      Log.relayFailed(failure);
    }
  }

  synchronized void sent(Results results) {
    Results.Problem problem = results.problem();
    if (problem == null) {
      ofBroker = results.anyRecovered() ? "" : ofBroker;
      return;
    }
    ofBroker = problem.reason();
    brokerFailedAt = System.nanoTime();
    if (problem.failed() && brokerFailedAt - nextBrokerLog >= 0) {
      nextBrokerLog = brokerFailedAt + MEMORY_NANOS;
      Log.notSent(problem);
    } else if (!problem.failed() && brokerFailedAt - nextSlowLog >= 0) {
      nextSlowLog = brokerFailedAt + MEMORY_NANOS;
      Log.slow(problem);
    }
  }
}
