package dev.eventwright.jdbc;

import dev.eventwright.EventPublisher;
import dev.eventwright.PublishResult;
import dev.eventwright.Transport;
import dev.eventwright.internal.observe.Redacted;
import dev.eventwright.internal.service.DaemonThreads;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Sends a page of rows in waves. A wave has the first unsent row of each key, and is spread over
 * several threads. The next wave starts when the broker has answered, so no row overtakes its key.
 *
 * <p>A call that is slow to answer is left to run, and its rows are set aside until it does. So a
 * broker or a queue that hangs does not hold up the others. Only the relay's thread calls this
 * class.
 */
final class PageSender {
  private static final int MOST_THREADS_PER_ROUTE = 8;
  private static final int LEAST_EVENTS_PER_THREAD = 20;

  /** After this no wave starts, so that one busy key cannot keep the other lanes waiting. */
  private static final long PAGE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);
  private static final long WAIT_FOR_SLOW_CALL_MILLIS = 1000;

  private final EventPublisher publisher;
  private final long leaseMillis;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(new DaemonThreads("outbox-sender"));
  private final List<Call> slowCalls = new ArrayList<>();

  /** When the last rows that were set aside behind a slow call fall due. */
  private long rowsBehindDueAt = System.nanoTime();

  PageSender(EventPublisher publisher, Duration leaseTime) {
    this.publisher = publisher;
    leaseMillis = leaseTime.toMillis();
  }

  /**
   * Notes in {@code results} what became of each row, and returns the lanes of those left untried.
   */
  int send(List<Row> rows, Results results) throws InterruptedException {
    List<Deque<Row>> lines = byKey(rows, results);
    long start = System.nanoTime();
    do {
      lines = sendWave(lines, results);
    } while (!lines.isEmpty() && System.nanoTime() - start < PAGE_NANOS);
    return Lanes.of(lines.stream().map(line -> (long) line.getFirst().lane).toList());
  }

  /** Returns the results of the slow calls that have ended since, or null if none has. */
  @Nullable Results lateResults() {
    if (!slowCalls.isEmpty()) {
      rowsBehindDueAt =
          System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(WAIT_FOR_SLOW_CALL_MILLIS);
    }
    List<Call> ended = slowCalls.stream().filter(Call::hasEnded).toList();
    if (ended.isEmpty()) {
      return null;
    }
    slowCalls.removeAll(ended);
    Results results = new Results();
    ended.forEach(call -> call.report(publisher, results));
    return results;
  }

  void awaitSlowCalls() throws InterruptedException {
    for (Call call : slowCalls) {
      call.ended.await();
    }
  }

  /** Waits until the rows behind a recent slow call are due. Returns false if there was none. */
  boolean awaitRowsBehindSlowCalls() throws InterruptedException {
    long left = rowsBehindDueAt - System.nanoTime();
    TimeUnit.NANOSECONDS.sleep(left);
    return left > 0;
  }

  void close() {
    threads.shutdownNow();
  }

  /** Returns the rows of each key in order. A row with no key has a line of its own. */
  private static List<Deque<Row>> byKey(List<Row> rows, Results results) {
    List<Deque<Row>> lines = new ArrayList<>();
    Map<Long, Deque<Row>> ofKey = new HashMap<>();
    for (Row row : rows) {
      if (row.stopped) {
        results.stopped(row);
        continue;
      }
      Deque<Row> line =
          row.keyHash == null
              ? new ArrayDeque<>(1)
              : ofKey.computeIfAbsent(row.keyHash, key -> new ArrayDeque<>());
      if (line.isEmpty()) {
        lines.add(line);
      }
      line.add(row);
    }
    return lines;
  }

  /** Sends the first row of each line, and returns the lines that can go on. */
  private List<Deque<Row>> sendWave(List<Deque<Row>> lines, Results results)
      throws InterruptedException {
    List<Call> calls = new ArrayList<>();
    firstRows(lines, results).forEach((route, items) -> start(route, items, calls, results));
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    List<Deque<Row>> goingOn = new ArrayList<>();
    for (Call call : calls) {
      if (call.ended.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
        goingOn.addAll(call.report(publisher, results));
      } else {
        slowCalls.add(call);
        putOff(call.route, call.items, leaseMillis, results);
      }
    }
    return goingOn;
  }

  private static Map<Route, List<Item>> firstRows(List<Deque<Row>> lines, Results results) {
    Map<Route, List<Item>> wave = new LinkedHashMap<>();
    for (Deque<Row> line : lines) {
      Row row = line.removeFirst();
      try {
        PreparedEvent event = PreparedEvent.fromBytes(row.data());
        Route route = new Route(event.transport(), event.event().eventType());
        wave.computeIfAbsent(route, unused -> new ArrayList<>()).add(new Item(row, event, line));
      } catch (UnsendableException | IllegalStateException unreadable) {
        results.failed(row, "unknown", unreadable);
      }
      row.data = null;
    }
    return wave;
  }

  private void start(Route route, List<Item> items, List<Call> calls, Results results) {
    if (slowCalls.stream().anyMatch(call -> call.route.equals(route) && !call.hasEnded())) {
      putOff(route, items, WAIT_FOR_SLOW_CALL_MILLIS, results);
      return;
    }
    int parts =
        Math.max(1, Math.min(MOST_THREADS_PER_ROUTE, items.size() / LEAST_EVENTS_PER_THREAD));
    for (int part = 0; part < parts; part++) {
      Call call =
          new Call(
              route, items.subList(items.size() * part / parts, items.size() * (part + 1) / parts));
      calls.add(call);
      threads.execute(() -> call.make(publisher));
    }
  }

  private void putOff(Route route, List<Item> items, long millis, Results results) {
    for (Item item : items) {
      item.rest.clear();
      results.putOff(
          item.row,
          item.destination(publisher),
          millis,
          "A call to " + route.transport + " has not been answered yet.");
    }
  }

  /** What picks an event's destination. */
  private record Route(Transport transport, String eventType) {}

  private record Item(Row row, PreparedEvent event, Deque<Row> rest) {
    String destination(EventPublisher publisher) {
      return Objects.requireNonNullElse(publisher.destinationName(event), "unknown");
    }
  }

  /** One thread's share of a wave. */
  private static final class Call {
    final Route route;
    final List<Item> items;
    final CountDownLatch ended = new CountDownLatch(1);
    private List<PublishResult> answers = List.of();

    Call(Route route, List<Item> items) {
      this.route = route;
      this.items = items;
    }

    void make(EventPublisher publisher) {
      try {
        answers = publisher.sendPrepared(items.stream().map(Item::event).toList());
      } catch (RuntimeException | Error e) {
        RuntimeException failure =
            new IllegalStateException("Sending threw " + Redacted.describe(e));
        answers = Collections.nCopies(items.size(), new PublishResult("", failure));
      } finally {
        ended.countDown();
      }
    }

    boolean hasEnded() {
      return ended.getCount() == 0;
    }

    /** Returns the lines that can go on. */
    List<Deque<Row>> report(EventPublisher publisher, Results results) {
      List<Deque<Row>> goingOn = new ArrayList<>();
      for (int i = 0; i < answers.size(); i++) {
        Item item = items.get(i);
        RuntimeException failure = answers.get(i).failure();
        if (failure != null) {
          results.failed(item.row, item.destination(publisher), failure);
        } else {
          results.sent(item.row);
          if (!item.rest.isEmpty()) {
            goingOn.add(item.rest);
          }
        }
      }
      return goingOn;
    }
  }
}
