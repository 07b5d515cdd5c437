package dev.eventwright.internal.service;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Health;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.Timing;
import dev.eventwright.internal.Backoff;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A consumer from one start to its stop: its threads, its reconnecting and its drain. */
public final class ConsumerRun {
  private static final Logger LOG = LoggerFactory.getLogger(RunningConsumer.class);
  private static final Backoff RECONNECT = new Backoff(200, 5_000);
  private static final int LONGEST_PROBLEM = 500;

  // Together they stay under the two seconds that stop() may add to its grace period.
  private static final long MILLIS_FOR_INTERRUPTED_HANDLERS = 500;
  private static final long MILLIS_TO_CLOSE = 1_200;

  private final String operation;
  private final ThreadPoolExecutor handlers;
  private final HandlerWatch watch;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final AtomicBoolean closing = new AtomicBoolean();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Null until the broker first answers or fails to; then empty, or what is wrong. */
  private final AtomicReference<@Nullable String> problem = new AtomicReference<>();

  private volatile @Nullable MessageSource source;
  private volatile boolean interruptedHandlers;

  ConsumerRun(String operation, int concurrency) {
    this.operation = operation;
    watch = new HandlerWatch(operation);
    handlers =
        new ThreadPoolExecutor(
            concurrency,
            concurrency,
            0,
            MILLISECONDS,
            new LinkedBlockingQueue<>(),
            new DaemonThreads(operation));
  }

  /** Queues work for a handler thread. Returns false if the run is stopping and will not do it. */
  public boolean submit(Runnable work) {
    try {
      handlers.execute(work);
      return true;
    } catch (RejectedExecutionException stopped) {
      return false;
    }
  }

  /**
   * Runs deliveries through a pipeline on this thread, under the eye of the health check. It leaves
   * the thread's interrupt flag cleared, so that the caller can still settle them.
   */
  public List<Outcome> process(ConsumerPipeline pipeline, List<? extends Delivery> deliveries) {
    try {
      return watch.run(BatchRunner.of(pipeline), deliveries, this::isStopping);
    } finally {
      Thread.interrupted();
    }
  }

  /**
   * Waits up to a second while every event is failing, to spare whatever the handlers call.
   *
   * @return whether it had to wait
   */
  public boolean awaitTurn() throws InterruptedException {
    Duration wait = watch.pause();
    if (!wait.isZero()) {
      pause(wait);
    }
    return !wait.isZero();
  }

  /** Forgets the work that has not started. */
  public void dropWaiting() {
    handlers.getQueue().clear();
  }

  /** Adds a thread, in place of one whose handler has been given up on and may never return. */
  public synchronized void addHandlerThread() {
    handlers.setMaximumPoolSize(handlers.getMaximumPoolSize() + 1);
    handlers.setCorePoolSize(handlers.getMaximumPoolSize());
  }

  /** Returns whether no more handlers may start. */
  public boolean isStopping() {
    return stopping.getCount() == 0;
  }

  /** Waits, and returns early if the run is stopping. */
  public void pause(Duration duration) throws InterruptedException {
    stopping.await(duration.toMillis(), MILLISECONDS);
  }

  /** Returns whether the broker answered the last call. */
  public boolean isUp() {
    return "".equals(problem.get());
  }

  /** Records that the broker has answered. */
  public void markUp() {
    if (!"".equals(problem.getAndSet(""))) {
      LOG.info("Receiving: operation={}", operation);
    }
  }

  void start(MessageSource source, int receivers) {
    this.source = source;
    Thread keepsJvmAlive = new Thread(this::awaitEnd, "eventwright-" + operation);
    keepsJvmAlive.setDaemon(false);
    keepsJvmAlive.start();
    ThreadFactory threads = new DaemonThreads(operation + "-receiver");
    for (int i = 0; i < receivers; i++) {
      threads.newThread(() -> receiveUntilStopped(source)).start();
    }
  }

  void awaitEnd() {
    ended.join();
  }

  Health health() {
    if (ended.isDone()) {
      return new Health(Status.STOPPED, 0, "");
    }
    int inFlight = Objects.requireNonNull(source).inFlight();
    String current = problem.get();
    if (isStopping() || current == null) {
      return new Health(isStopping() ? Status.DRAINING : Status.STARTING, inFlight, "");
    }
    if (!current.isEmpty()) {
      return new Health(Status.DOWN, inFlight, current);
    }
    String trouble = watch.problem();
    return new Health(trouble.isEmpty() ? Status.UP : Status.DEGRADED, inFlight, trouble);
  }

  boolean stop(Duration grace) {
    if (ended.isDone()) {
      return ended.join();
    }
    stopping.countDown();
    handlers.shutdown();
    try {
      if (!handlers.awaitTermination(NANOSECONDS.convert(grace), NANOSECONDS)) {
        interruptHandlers();
        handlers.awaitTermination(MILLIS_FOR_INTERRUPTED_HANDLERS, MILLISECONDS);
      }
      startClosing();
      closed.await(MILLIS_TO_CLOSE, MILLISECONDS);
    } catch (InterruptedException e) {
      interruptHandlers();
      startClosing();
      Thread.currentThread().interrupt();
    }
    watch.close();
    ended.complete(!interruptedHandlers);
    return ended.join();
  }

  private void interruptHandlers() {
    // Idle threads take a moment to end, which a grace period of zero does not give them.
    if (handlers.getActiveCount() > 0) {
      interruptedHandlers = true;
      LOG.warn("The grace period is over, so handlers are interrupted: operation={}", operation);
    }
    handlers.shutdownNow();
  }

  /** Closes on a thread of its own, since a broker that does not answer must not hold up a stop. */
  private void startClosing() {
    if (!closing.getAndSet(true)) {
      new DaemonThreads(operation + "-closer").newThread(this::closeSource).start();
    }
  }

  private void closeSource() {
    try {
      Objects.requireNonNull(source).close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      closed.countDown();
    }
  }

  private void receiveUntilStopped(MessageSource source) {
    int failures = 0;
    while (!isStopping()) {
      try {
        if (failures > 0) {
          pause(RECONNECT.after(failures, Timing.system().jitter()));
        }
        if (!isStopping()) {
          source.receive();
        }
        failures = 0;
      } catch (Exception | Error e) {
        // Whatever went wrong, a receiver that died here would leave the consumer UP and idle.
        failures = isUp() ? 1 : failures + 1;
        markDown(e);
      }
    }
  }

  private void markDown(Throwable failure) {
    String message = failure.getMessage();
    String line =
        LogText.line(
            message == null || message.isBlank() ? failure.toString() : message, LONGEST_PROBLEM);
    if (!line.equals(problem.getAndSet(line)) && !isStopping()) {
      LOG.warn("Cannot receive, and keeps trying: operation={}: {}", operation, line);
      LOG.debug("The cause: operation={}", operation, failure);
    }
  }
}
