package dev.eventwright.internal.service;

import dev.eventwright.RunningConsumer;
import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.Heartbeat;
import dev.eventwright.internal.consume.StopSignal;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices when a long-running consumer's handler is stuck, or when its every event fails. */
final class HandlerWatch {
  private static final Logger LOG = LoggerFactory.getLogger(RunningConsumer.class);
  private static final int FAILURES_THAT_MEAN_AN_OUTAGE = 10;

  /** Short, since a run of bad events looks the same, and good ones may wait behind it. */
  private static final Backoff PAUSE = new Backoff(100, 1_000);

  private static final Duration LATE_RETRY = Duration.ofMinutes(1);

  private final String operation;
  private final Set<RunningBatch> running = ConcurrentHashMap.newKeySet();
  private volatile @Nullable BatchRunner pipeline;
  private @Nullable Heartbeat checks;
  private boolean closed;
  private volatile int failuresInARow;

  /** By then every failed event should have been tried again. After it, none is left to fail. */
  private volatile Instant retriesDueBy = Instant.MIN;

  HandlerWatch(String operation) {
    this.operation = operation;
  }

  List<Outcome> run(BatchRunner runner, List<? extends Delivery> deliveries, StopSignal stop) {
    if (pipeline == null) {
      startChecks(runner);
    }
    RunningBatch batch = new RunningBatch(deliveries, runner.timing().now());
    running.add(batch);
    try {
      List<Outcome> outcomes = runner.run(deliveries, null, stop);
      outcomes.forEach(outcome -> count(outcome, runner));
      return outcomes;
    } finally {
      running.remove(batch);
    }
  }

  /** Returns what is wrong with the handlers, in one line; otherwise empty. */
  String problem() {
    BatchRunner runner = pipeline;
    if (runner == null) {
      return "";
    }
    for (RunningBatch batch : running) {
      if (batch.isStuck(runner)) {
        return "A handler has been running for over %d s: messageId=%s"
            .formatted(runner.stuckAfter().toSeconds(), batch.messageId());
      }
    }
    return pause().isZero()
        ? ""
        : "The last " + failuresInARow + " attempts have all failed, so it has slowed down";
  }

  /** Returns how long to wait before the next message: zero unless every event is failing. */
  Duration pause() {
    int over = failuresInARow - FAILURES_THAT_MEAN_AN_OUTAGE;
    BatchRunner runner = pipeline;
    return over < 0 || runner == null || runner.timing().now().isAfter(retriesDueBy)
        ? Duration.ZERO
        : PAUSE.after(over + 1, 0);
  }

  synchronized void close() {
    closed = true;
    if (checks != null) {
      checks.close();
    }
  }

  private synchronized void startChecks(BatchRunner runner) {
    if (checks == null && !closed) {
      Duration interval = Duration.ofMillis(Math.min(1_000, runner.stuckAfter().toMillis()));
      checks = Heartbeat.start(interval, interval, () -> logStuckHandlers(runner));
    }
    pipeline = runner;
  }

  private void count(Outcome outcome, BatchRunner runner) {
    Reason reason = outcome.reason();
    if (reason == Reason.RETRYABLE_ERROR || reason == Reason.STORE_ERROR) {
      failed(runner.timing().now(), outcome.delay());
    } else if (failuresInARow > 0 && (reason == Reason.HANDLED || reason == Reason.DUPLICATE)) {
      succeeded();
    }
  }

  private synchronized void failed(Instant now, Duration retryIn) {
    failuresInARow = now.isAfter(retriesDueBy) ? 1 : failuresInARow + 1;
    Instant due = now.plus(retryIn).plus(LATE_RETRY);
    retriesDueBy = due.isAfter(retriesDueBy) ? due : retriesDueBy;
    if (failuresInARow == FAILURES_THAT_MEAN_AN_OUTAGE) {
      LOG.warn("Every event is failing, so the consumer slows down: operation={}", operation);
    }
  }

  private synchronized void succeeded() {
    if (failuresInARow >= FAILURES_THAT_MEAN_AN_OUTAGE) {
      LOG.info("Events succeed again, so the consumer is at full speed: operation={}", operation);
    }
    failuresInARow = 0;
    retriesDueBy = Instant.MIN;
  }

  private void logStuckHandlers(BatchRunner runner) {
    for (RunningBatch batch : running) {
      if (!batch.logged && batch.isStuck(runner)) {
        batch.logged = true;
        Exception where = new Exception("The handler's thread, " + batch.thread.getName());
        where.setStackTrace(batch.thread.getStackTrace());
        LOG.warn(
            "A handler has been running for over {} s, and may be stuck: operation={} messageId={}",
            runner.stuckAfter().toSeconds(),
            operation,
            batch.messageId(),
            where);
      }
    }
  }

  /** Deliveries that one thread runs in turn. */
  private static final class RunningBatch {
    final Thread thread = Thread.currentThread();
    final List<? extends Delivery> deliveries;
    final Instant start;
    volatile boolean logged;

    RunningBatch(List<? extends Delivery> deliveries, Instant start) {
      this.deliveries = deliveries;
      this.start = start;
    }

    boolean isStuck(BatchRunner runner) {
      Duration allowed = runner.stuckAfter().multipliedBy(deliveries.size());
      return runner.timing().now().isAfter(start.plus(allowed));
    }

    String messageId() {
      return LogText.id(deliveries.get(0).messageId());
    }
  }
}
