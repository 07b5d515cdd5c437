package dev.eventwright.jdbc;

import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.LogText;
import dev.eventwright.transport.UnsendableException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What became of some rows, until it is written to the table. It keeps none of their events. */
final class Results {
  static final long LONGEST_WAIT_MILLIS = 15_000;

  private static final Backoff BACKOFF = new Backoff(200, LONGEST_WAIT_MILLIS);
  private static final int LONGEST_REASON = 1000;
  private static final int IDS_IN_LOG = 10;

  private final List<Row> sent = new ArrayList<>();
  private final List<Row> stopped = new ArrayList<>();
  private final Map<String, List<Row>> parked = new LinkedHashMap<>();
  private final Map<Retry, List<Row>> retries = new LinkedHashMap<>();

  void sent(Row row) {
    sent.add(row);
  }

  void stopped(Row row) {
    row.data = null;
    stopped.add(row);
  }

  /** Only a fault of the event itself parks it. Anything else is tried again without end. */
  void failed(Row row, String destination, RuntimeException failure) {
    String reason =
        LogText.line(
            failure.getMessage() != null ? failure.getMessage() : failure.getClass().getName(),
            LONGEST_REASON);
    if (failure instanceof UnsendableException) {
      parked.computeIfAbsent(reason, unused -> new ArrayList<>()).add(row);
    } else {
      long most = BACKOFF.after(row.attempts + 1, 0).toMillis();
      retry(row, new Retry(most / 2, most, true, destination, reason));
    }
  }

  /** Sets a row aside for a time, without counting that as a try. */
  void putOff(Row row, String destination, long millis, String reason) {
    retry(row, new Retry(millis, millis, false, destination, reason));
  }

  boolean anySent() {
    return !sent.isEmpty();
  }

  /** Returns whether a row that had failed before has now been sent. */
  boolean anyRecovered() {
    return sent.stream().anyMatch(row -> row.lane == Lanes.RETRY);
  }

  /**
   * Why some rows have not been sent, and the first few of them.
   *
   * @param failed false if they only wait for a call, which may yet succeed
   */
  record Problem(String destination, String reason, boolean failed, List<Long> someIds) {}

  /** Returns what keeps rows back, if anything does. A failure goes before a slow call. */
  @Nullable Problem problem() {
    Problem worst = null;
    for (Map.Entry<Retry, List<Row>> rows : retries.entrySet()) {
      Retry retry = rows.getKey();
      if (worst == null || (retry.tried && !worst.failed)) {
        List<Row> some = rows.getValue().stream().limit(IDS_IN_LOG).toList();
        worst = new Problem(retry.destination, retry.reason, retry.tried, Row.ids(some));
      }
    }
    return worst;
  }

  /** Returns the lanes that held rows went back to. After a failure it can be called again. */
  int write(Connection connection, OutboxChanges changes) throws SQLException {
    int resumed = changes.delete(connection, sent);
    for (Map.Entry<Retry, List<Row>> rows : retries.entrySet()) {
      Retry retry = rows.getKey();
      changes.retryLater(
          connection, rows.getValue(), retry.least, retry.most, retry.tried, retry.reason);
    }
    for (Map.Entry<String, List<Row>> rows : parked.entrySet()) {
      changes.park(connection, rows.getValue(), rows.getKey());
      Log.parked(Row.ids(rows.getValue()), rows.getKey());
    }
    return resumed | changes.hold(connection, stopped);
  }

  private void retry(Row row, Retry retry) {
    retries.computeIfAbsent(retry, unused -> new ArrayList<>()).add(row);
  }

  private record Retry(long least, long most, boolean tried, String destination, String reason) {}
}
