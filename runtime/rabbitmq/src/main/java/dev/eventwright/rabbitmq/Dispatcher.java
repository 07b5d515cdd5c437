package dev.eventwright.rabbitmq;

import dev.eventwright.internal.service.ConsumerRun;
import dev.eventwright.rabbitmq.KeyScheduler.Ticket;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives received messages to handler threads, each key's in order. It outlives connections, so that
 * a handler which is still running from a lost one keeps holding back its key. Thread-safe.
 */
final class Dispatcher {
  private final ConsumerRun run;
  private final int concurrency;
  private final Semaphore seats;
  private final KeyScheduler<Work> scheduler = new KeyScheduler<>();
  private final Set<Turn> turns = new HashSet<>();

  /** Threads that have been asked for, and have not taken a message yet. */
  private int starting;

  private boolean paused;

  Dispatcher(ConsumerRun run, int concurrency) {
    this.run = run;
    this.concurrency = concurrency;
    seats = new Semaphore(concurrency, true);
  }

  synchronized void add(ReceivedMessage message, DeliveryWorker worker) {
    if (message.isHeld()) {
      scheduler.add(new Work(message, worker), message.schedulingKey());
      startThreads();
    } else {
      message.body.release();
    }
  }

  /** Returns how many messages are running, or will run without waiting for a retry. */
  synchronized int active() {
    return scheduler.active();
  }

  /** Returns how many messages wait for a retry: their own, or that of an earlier one. */
  synchronized int heldBack() {
    return scheduler.heldBack();
  }

  synchronized boolean isIdle() {
    return turns.isEmpty();
  }

  /** Starts no more messages until {@link #dropWaiting}. */
  synchronized void pause() {
    paused = true;
  }

  /** Forgets the messages that have not started, once the broker has them back. */
  synchronized void dropWaiting() {
    scheduler.removeWaiting().forEach(work -> work.message.body.release());
    paused = false;
  }

  /**
   * Gives up on each handler that has run for longer than the broker waits. It is interrupted, and
   * another thread takes its place, since it may never return.
   */
  synchronized void abandonLongerThan(Duration timeout) {
    for (Turn turn : List.copyOf(turns)) {
      Consumer<Duration> onAbandon = turn.onAbandon;
      if (onAbandon != null
          && !turn.ticket.item.message.isHeld()
          && turn.sinceStart.hasPassed(timeout)) {
        onAbandon.accept(timeout);
        turn.thread.interrupt();
        run.addHandlerThread();
        end(turn, null);
      }
    }
    startThreads();
  }

  private void startThreads() {
    while (!paused
        && turns.size() + starting < concurrency
        && starting < scheduler.ready()
        && run.submit(this::work)) {
      starting++;
    }
  }

  private void work() {
    for (Turn turn = firstTurn(); turn != null; ) {
      Work work = turn.ticket.item;
      Duration retryAfter = work.worker.handle(work.message, turn);
      turn = nextTurn(turn, retryAfter);
    }
  }

  private synchronized @Nullable Turn firstTurn() {
    starting--;
    return takeTurn();
  }

  private synchronized @Nullable Turn nextTurn(Turn last, @Nullable Duration retryAfter) {
    if (!turns.contains(last)) {
      return null;
    }
    end(last, retryAfter);
    Turn next = takeTurn();
    startThreads();
    return next;
  }

  private @Nullable Turn takeTurn() {
    Ticket<Work> ticket = paused || run.isStopping() ? null : scheduler.next();
    if (ticket == null) {
      return null;
    }
    Turn turn = new Turn(ticket);
    turns.add(turn);
    return turn;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Resuming a message that has gone does nothing.
  private void end(Turn turn, @Nullable Duration retryAfter) {
    turns.remove(turn);
    seats.release(turn.seatsTaken);
    Ticket<Work> ticket = turn.ticket;
    if (retryAfter != null && ticket.item.message.isHeld()) {
      scheduler.postpone(ticket);
      Watchdog.after(retryAfter.toMillis(), () -> resume(ticket));
    } else {
      scheduler.finish(ticket);
      ticket.item.message.body.release();
    }
  }

  private synchronized void resume(Ticket<Work> ticket) {
    scheduler.resume(ticket);
    startThreads();
  }

  private record Work(ReceivedMessage message, DeliveryWorker worker) {}

  /** One thread's go at one message. */
  final class Turn {
    private final Ticket<Work> ticket;
    private final Thread thread = Thread.currentThread();
    private final Stopwatch sinceStart = new Stopwatch();
    private volatile int seatsTaken;
    private volatile @Nullable Consumer<Duration> onAbandon;

    private Turn(Ticket<Work> ticket) {
      this.ticket = ticket;
    }

    /** Waits until this part of all the handlers is idle, and keeps it so. With 1 it runs alone. */
    void reserve(double share) throws InterruptedException {
      int wanted = (int) Math.max(1, Math.min(concurrency, Math.ceil(share * concurrency)));
      seats.release(seatsTaken);
      seatsTaken = 0;
      seats.acquire(wanted);
      seatsTaken = wanted;
    }

    /** Starts the clock for {@link #abandonLongerThan}, and says what to do in that case. */
    void handlerStarts(Consumer<Duration> onAbandon) {
      sinceStart.restart();
      this.onAbandon = onAbandon;
    }
  }
}
