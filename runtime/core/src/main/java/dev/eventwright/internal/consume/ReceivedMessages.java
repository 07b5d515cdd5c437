package dev.eventwright.internal.consume;

import dev.eventwright.internal.RedriveCount;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.observe.ConsumerObserver;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import dev.eventwright.transport.Visibility;
import dev.eventwright.transport.Visibility.Change;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one batch's calls to the SQS queue that it came from: it hides messages while they run and
 * until their retry, deletes them early, and requeues them. A call that fails is logged, and loses
 * nothing, since the message then comes again.
 */
final class ReceivedMessages {
  /** A backoff is not worth a timeout, and a client's first call takes about half of this. */
  static final long MILLIS_FOR_A_CALL = 1000;

  private static final long MILLIS_FOR_A_BEAT = 5_000;

  /** SQS refuses to go past 12 hours from the receive, which a batch window may have begun. */
  private static final Duration LONGEST_HOLD = Duration.ofHours(12).minusMinutes(10);

  /** From this receive on, few are left to outlast an outage with. */
  private static final int LATE_RECEIVE = 3;

  private final List<? extends Delivery> deliveries;
  private final QueueSettings settings;
  private final DeliveryRunner runner;
  private final ConsumerObserver observer;
  private final BatchContext batch;
  private final IdentityHashMap<Delivery, Duration> hiddenInAdvance = new IdentityHashMap<>(0);
  private final Set<Delivery> deleted = Collections.synchronizedSet(newIdentitySet());
  private boolean redeliveries;
  private boolean mayCrash;
  private @Nullable Heartbeat heartbeat;

  ReceivedMessages(
      List<? extends Delivery> deliveries,
      QueueSettings settings,
      DeliveryRunner runner,
      BatchContext batch) {
    this.deliveries = deliveries;
    this.settings = settings;
    this.runner = runner;
    this.observer = runner.observer();
    this.batch = batch;
  }

  /** Hides what needs it before the first handler runs. */
  void beforeBatch() {
    boolean mayTimeOut = batch.deadline != null && runner.policy().backoff() == null;
    for (Delivery delivery : deliveries) {
      redeliveries |= delivery.attempt() > 1;
      mayCrash |= CrashIsolation.isSuspect(delivery, runner.history());
      if (mayTimeOut && delivery.attempt() >= LATE_RECEIVE) {
        hiddenInAdvance.put(delivery, backoffAfterTimeout(delivery));
      } else if (batch.deadline == null && CrashIsolation.isSuspect(delivery, runner.history())) {
        spreadOut(delivery);
      }
    }
    if (!hiddenInAdvance.isEmpty() && batch.workMillisLeft() >= 2 * MILLIS_FOR_A_CALL) {
      hide(hiddenInAdvance::get);
    }
    Duration interval = settings.beatInterval();
    if (interval != null) {
      heartbeat = Heartbeat.start(interval, interval, this::beat);
    }
  }

  boolean hasRedeliveries() {
    return redeliveries;
  }

  /** If the batch has crashed before, a later message may do it again: this one must stay done. */
  void settledEarly(Delivery delivery) {
    if (mayCrash && batch.workMillisLeft() >= MILLIS_FOR_A_CALL) {
      delete(List.of(delivery));
    }
  }

  /** Requeues or hides what is not settled, and changes the outcomes of what it has requeued. */
  void afterBatch(Outcome[] outcomes) {
    boolean outage = looksLikeAnOutage(outcomes);
    IdentityHashMap<Delivery, Duration> waits = null;
    for (int i = 0; i < outcomes.length; i++) {
      if (!outcomes[i].settled()) {
        waits = waits != null ? waits : new IdentityHashMap<>();
        Delivery delivery = deliveries.get(i);
        // In an outage, a message that comes straight back would use up its receives within it.
        boolean backsOff = outage && outcomes[i].delay().isZero() && delivery.attempt() > 1;
        waits.put(delivery, backsOff ? backoffOf(delivery) : outcomes[i].delay());
      }
    }
    if (waits == null) {
      close();
      return;
    }
    if (heartbeat != null) {
      heartbeat.closeAndWait(
          Math.min(MILLIS_FOR_A_BEAT, batch.workMillisLeft() - 2 * MILLIS_FOR_A_CALL));
    }
    if (batch.workMillisLeft() >= MILLIS_FOR_A_CALL) {
      Set<Delivery> requeued = requeue(outcomes);
      for (int i = 0; i < outcomes.length; i++) {
        if (requeued.contains(deliveries.get(i))) {
          outcomes[i] =
              new Outcome(Disposition.REQUEUED, outcomes[i].reason(), outcomes[i].delay());
          waits.remove(deliveries.get(i));
        }
      }
      hide(waits::get);
    }
  }

  void close() {
    if (heartbeat != null) {
      heartbeat.close();
    }
  }

  void delete(List<Delivery> settled) {
    callEachQueue(
        "deleting",
        settled,
        (queue, messages) -> {
          if (queue instanceof OwnQueue own) {
            own.delete(messages);
            deleted.addAll(messages);
          }
        });
  }

  /**
   * In an outage a handler may hang until Lambda ends it, and nothing can be hidden after that. The
   * jitter also parts a message that crashes the function from the rest of its batch.
   */
  private Duration backoffAfterTimeout(Delivery delivery) {
    return backoffOf(delivery).plusMillis(Math.max(0, batch.workMillisLeft()));
  }

  private Duration backoffOf(Delivery delivery) {
    return runner
        .policy()
        .backoffOn(delivery.capabilities())
        .after(delivery.attempt(), batch.timing.jitter());
  }

  private static boolean looksLikeAnOutage(Outcome[] outcomes) {
    boolean failure = false;
    for (Outcome outcome : outcomes) {
      Reason reason = outcome.reason();
      if (reason == Reason.HANDLED) {
        return false;
      }
      failure |= reason == Reason.RETRYABLE_ERROR || reason == Reason.STORE_ERROR;
    }
    return failure;
  }

  /** Messages that die together in a poller then come back apart, and not in the same process. */
  private void spreadOut(Delivery delivery) {
    if (settings.beatInterval() != null) {
      long usual = settings.beatHidesFor().toMillis();
      hiddenInAdvance.put(
          delivery, Duration.ofMillis(Math.round(usual * (1 + 3 * batch.timing.jitter()))));
    }
  }

  /** Covers the whole batch: a message that is done is usually not deleted until the batch is. */
  private void beat() {
    // An invocation that has timed out may run on, but its messages must come again.
    if (batch.workMillisLeft() > 0) {
      // A beat that ended late could undo the backoff that follows it.
      TimeLimit limit =
          TimeLimit.until(batch.timing.now().plusMillis(MILLIS_FOR_A_BEAT), batch.timing);
      try (limit) {
        hide(each -> longer(settings.beatHidesFor(), hiddenInAdvance.get(each)));
      }
    }
  }

  private Set<Delivery> requeue(Outcome[] outcomes) {
    Map<Duration, List<Delivery>> byDelay = new LinkedHashMap<>();
    for (int i = 0; i < outcomes.length; i++) {
      if (!outcomes[i].settled() && needsFreshCount(deliveries.get(i), outcomes[i])) {
        // Whole minutes, so that a batch needs few calls.
        Duration delay = Duration.ofMinutes(outcomes[i].delay().plusMillis(59_999).toMinutes());
        byDelay.computeIfAbsent(delay, any -> new ArrayList<>()).add(deliveries.get(i));
      }
    }
    Set<Delivery> requeued = newIdentitySet();
    for (Map.Entry<Duration, List<Delivery>> waiting : byDelay.entrySet()) {
      callEachQueue(
          "requeueing",
          waiting.getValue(),
          (queue, messages) -> {
            if (queue instanceof OwnQueue own) {
              own.sendAgain(messages, waiting.getKey(), requeued::add);
            }
          });
    }
    requeued.forEach(runner.history()::forget);
    return requeued;
  }

  /**
   * Returns whether a message is losing receives by waiting. A copy would lose its place in a FIFO
   * group, so only standard queues get one.
   */
  private boolean needsFreshCount(Delivery delivery, Outcome outcome) {
    FailureHistory.Entry history = runner.history().of(delivery);
    if (delivery.orderingGroup() != null || history == null) {
      return false;
    }
    int receive = delivery.attempt();
    int attempts = runner.policy().attemptsOn(delivery.capabilities());
    int last = RedriveCount.LEAST_ADVISED;
    // Another run's claim may be one that this very message left when it killed its process.
    boolean mayBeOwnClaim =
        outcome.reason() == Reason.IN_PROGRESS && history.firstFailure() == null;
    if (!AttemptResult.isWaiting(outcome.reason()) || mayBeOwnClaim) {
      return receive >= last && history.attempts() < Math.min(receive, attempts);
    }
    // One lost receive is common, and harmless while attempts are left after it. A store that is
    // down gets the growing waits first.
    return outcome.delay().isZero() ? receive > 1 || attempts <= 2 : receive >= last - 1;
  }

  /** Hides each message for its time. One with no time is left as it is. */
  private void hide(Function<Delivery, @Nullable Duration> times) {
    Duration longest = Duration.between(batch.timing.now(), batch.start.plus(LONGEST_HOLD));
    if (longest.isNegative()) {
      return;
    }
    IdentityHashMap<Delivery, Change> changes = new IdentityHashMap<>();
    List<Delivery> changed = new ArrayList<>();
    for (Delivery delivery : deliveries) {
      Duration time = deleted.contains(delivery) ? null : times.apply(delivery);
      String receipt = time == null ? null : delivery.receipt();
      if (time != null && receipt != null) {
        changes.put(delivery, new Change(receipt, time.compareTo(longest) > 0 ? longest : time));
        changed.add(delivery);
      }
    }
    callEachQueue(
        "hiding",
        changed,
        (queue, messages) -> queue.change(messages.stream().map(changes::get).toList()));
  }

  /** One function can read several queues, and one that fails must not stop the others' calls. */
  private void callEachQueue(String action, List<Delivery> messages, QueueCall call) {
    Map<String, List<Delivery>> byOrigin = new LinkedHashMap<>();
    for (Delivery message : messages) {
      if (message.receipt() != null) {
        byOrigin.computeIfAbsent(message.origin(), origin -> new ArrayList<>()).add(message);
      }
    }
    for (Map.Entry<String, List<Delivery>> from : byOrigin.entrySet()) {
      Throwable failure =
          batch.failureOf(
              () -> {
                Visibility queue = settings.queueAt(from.getKey());
                if (queue != null) {
                  call.make(queue, from.getValue());
                }
              });
      if (failure != null) {
        observer.queueCallFailed(action, from.getKey(), failure);
      }
    }
  }

  private static Duration longer(Duration one, @Nullable Duration other) {
    return other != null && other.compareTo(one) > 0 ? other : one;
  }

  private static Set<Delivery> newIdentitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>(0));
  }

  private interface QueueCall {
    void make(Visibility queue, List<Delivery> messages) throws Exception;
  }
}
