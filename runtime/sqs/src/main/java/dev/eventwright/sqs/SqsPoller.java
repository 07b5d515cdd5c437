package dev.eventwright.sqs;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.observe.Redacted;
import dev.eventwright.internal.service.ConsumerRun;
import dev.eventwright.internal.service.MessageSource;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks for no more messages than there are idle handlers, so that none waits here while another
 * instance could run it. Each FIFO group of an answer, and each other message, is one batch. So are
 * the messages that may have crashed an earlier process, which must run one at a time.
 */
final class SqsPoller implements MessageSource {
  private static final Logger LOG = LoggerFactory.getLogger(SqsAdapter.class);
  private static final long MILLIS_BETWEEN_LOOKS_FOR_A_STOP = 200;

  /** Quick handlers end together, and one poll for ten costs a tenth of ten polls. */
  private static final long MILLIS_TO_FILL_A_POLL = 5;

  /** Large messages wait in SQS, and not in the heap. */
  private static final long MOST_HELD_BYTES = Runtime.getRuntime().maxMemory() / 16;

  /** Enough for a group that was handed back to come up again among the others. */
  private static final int SINGLE_POLLS = 20;

  private static final Object SUSPECTS = new Object();

  private final ConsumerRun run;
  private final ConsumerPipeline pipeline;
  private final PolledQueue queue;
  private final FailureSafetyCheck check;
  private final int fullPoll;
  private final Semaphore idleHandlers;
  private final Deleter deleter;
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicLong heldBytes = new AtomicLong();

  /** How many of the next polls ask for one message only. */
  private final AtomicInteger singlePolls = new AtomicInteger();

  SqsPoller(
      ConsumerRun run,
      ConsumerPipeline pipeline,
      PolledQueue queue,
      FailureSafetyCheck check,
      int concurrency) {
    this.run = run;
    this.pipeline = pipeline;
    this.queue = queue;
    this.check = check;
    fullPoll = Math.min(concurrency, AwsMessage.MAX_ENTRIES);
    idleHandlers = new Semaphore(concurrency);
    deleter = Deleter.start(pipeline.operation(), queue, callsFor(concurrency));
  }

  /** Returns how many calls at once keep this many handlers busy. */
  static int callsFor(int concurrency) {
    return (concurrency + AwsMessage.MAX_ENTRIES - 1) / AwsMessage.MAX_ENTRIES;
  }

  @Override
  public void receive() throws InterruptedException {
    check.beforePoll();
    int reserved = reserveHandlers();
    try {
      if (reserved == 0 || run.isStopping()) {
        return;
      }
      boolean single = run.awaitTurn() || singlePolls.getAndUpdate(n -> Math.max(0, n - 1)) > 0;
      if (run.isStopping()) {
        return;
      }
      // Until SQS has answered once, a long poll would keep the health in doubt for its whole wait.
      List<PolledMessage> messages = queue.receive(single ? 1 : reserved, run.isUp());
      run.markUp();
      for (List<PolledMessage> batch : batchesOf(messages)) {
        hold(batch, 1);
        if (!mustComeAlone(batch) && run.submit(() -> handleOnIdleHandler(batch))) {
          reserved--;
        } else {
          // An interrupted batch runs nothing, and is handed back without using an attempt.
          Thread.currentThread().interrupt();
          handle(batch);
        }
      }
    } finally {
      idleHandlers.release(reserved);
    }
  }

  @Override
  public int inFlight() {
    return running.get() + deleter.pending();
  }

  @Override
  public void close() throws InterruptedException {
    deleter.close();
  }

  private int reserveHandlers() throws InterruptedException {
    if (heldBytes.get() > MOST_HELD_BYTES) {
      run.pause(Duration.ofMillis(MILLIS_TO_FILL_A_POLL));
      return 0;
    }
    if (!idleHandlers.tryAcquire(MILLIS_BETWEEN_LOOKS_FOR_A_STOP, MILLISECONDS)) {
      return 0;
    }
    if (idleHandlers.tryAcquire(fullPoll - 1, MILLIS_TO_FILL_A_POLL, MILLISECONDS)) {
      return fullPoll;
    }
    int reserved = 1;
    while (reserved < fullPoll && idleHandlers.tryAcquire()) {
      reserved++;
    }
    return reserved;
  }

  private void hold(List<PolledMessage> batch, int sign) {
    running.addAndGet(sign * batch.size());
    for (PolledMessage message : batch) {
      heldBytes.addAndGet((long) sign * message.body().length());
    }
  }

  /**
   * The first message of a FIFO group may be crashing every process that runs it. SQS would then
   * dead-letter those behind it too, since they have the same count. One receive of its own puts it
   * ahead of them.
   */
  private boolean mustComeAlone(List<PolledMessage> batch) {
    PolledMessage first = batch.get(0);
    boolean together =
        queue.isFifo()
            && batch.size() > 1
            && first.attempt() == BatchRunner.FIRST_SUSPECT_RECEIVE
            && batch.get(1).attempt() == first.attempt()
            && BatchRunner.of(pipeline).isSuspect(first);
    if (together) {
      singlePolls.set(SINGLE_POLLS);
    }
    return together;
  }

  private Collection<List<PolledMessage>> batchesOf(List<PolledMessage> messages) {
    Map<Object, List<PolledMessage>> batches = new LinkedHashMap<>();
    for (PolledMessage message : messages) {
      Object alone = BatchRunner.of(pipeline).isSuspect(message) ? SUSPECTS : message;
      Object key = Objects.<Object>requireNonNullElse(message.orderingGroup(), alone);
      batches.computeIfAbsent(key, any -> new ArrayList<>()).add(message);
    }
    return batches.values();
  }

  private void handleOnIdleHandler(List<PolledMessage> batch) {
    try {
      handle(batch);
    } finally {
      idleHandlers.release();
    }
  }

  private void handle(List<PolledMessage> batch) {
    try {
      List<Outcome> outcomes = run.process(pipeline, batch);
      for (int i = 0; i < batch.size(); i++) {
        if (outcomes.get(i).settled() && !batch.get(i).isDeleted()) {
          deleter.delete(batch.get(i));
        }
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      LOG.error(
          "Messages were not settled, and will come again: operation={} messageId={}",
          pipeline.operation(),
          batch.get(0).messageId(),
          Redacted.of(e));
    } finally {
      hold(batch, -1);
    }
  }
}
