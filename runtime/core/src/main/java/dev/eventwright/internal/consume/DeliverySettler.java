package dev.eventwright.internal.consume;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.DeliveryPolicy.Owner;
import dev.eventwright.internal.consume.DeliveryPolicy.Progress;
import dev.eventwright.internal.consume.DeliveryPolicy.Situation;
import dev.eventwright.internal.observe.ConsumerObserver;
import dev.eventwright.internal.observe.Metrics;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.DeadLetterQueue;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns an attempt's result into an outcome: it asks the policy, dead-letters, and reports. */
final class DeliverySettler {
  private static final Outcome HANDLED =
      new Outcome(Disposition.ACKNOWLEDGE, Reason.HANDLED, Duration.ZERO);

  private final Router router;
  private final DeliveryPolicy policy;
  private final FailureHistory history;
  private final @Nullable DeadLetterQueue deadLetters;
  private final ConsumerObserver observer;

  DeliverySettler(
      Router router,
      DeliveryPolicy policy,
      FailureHistory history,
      @Nullable DeadLetterQueue deadLetters,
      ConsumerObserver observer) {
    this.router = router;
    this.policy = policy;
    this.history = history;
    this.deadLetters = deadLetters;
    this.observer = observer;
  }

  /** Returns the time, unless no hook or metric would use it. */
  @Nullable Instant nowIfObserved(Attempt attempt) {
    return observer.wantsEveryReport() ? attempt.batch.timing.now() : null;
  }

  /** Settles an attempt in which the handler did not run. */
  Outcome settle(Attempt attempt, AttemptResult result) {
    return settle(attempt, byRoutingKey(attempt, result), nowIfObserved(attempt), null);
  }

  /** Settles a run of the handler that began at {@code start}, and has just ended. */
  Outcome settleRun(Attempt attempt, AttemptResult result, @Nullable Instant start) {
    Duration took = start == null ? null : AttemptReport.between(start, attempt.batch.timing.now());
    return settle(attempt, result, start, took);
  }

  private Outcome settle(
      Attempt attempt,
      AttemptResult result,
      @Nullable Instant start,
      @Nullable Duration handlerTime) {
    // The usual case reads neither the clock nor the random source.
    Outcome outcome = result.reason() == Reason.HANDLED ? HANDLED : decide(attempt, result);
    if (outcome.settled()) {
      history.forget(attempt.delivery);
    } else {
      remember(attempt, result.reason());
    }
    if (!result.succeeded() || observer.wantsEveryReport()) {
      observer.report(
          new AttemptReport(
              observer.operation(),
              knownType(attempt),
              attempt,
              attempt.number,
              outcome,
              result.thrown(),
              start,
              handlerTime),
          result.succeeded() ? null : result.problem(),
          attempt.batch.metrics);
    }
    return outcome;
  }

  private Outcome decide(Attempt attempt, AttemptResult result) {
    Situation situation =
        new Situation(
            attempt.delivery.capabilities(),
            progressOf(attempt),
            ownerOf(attempt, result.reason()),
            attempt.retries,
            // With no payload there is nothing to run again.
            attempt.event == null || attempt.event.call == null ? 0 : attempt.millisLeft(),
            result.succeeded() ? 0 : attempt.batch.timing.jitter());
    Outcome outcome = policy.decide(result.reason(), situation);
    if (outcome.disposition() == Disposition.DEAD_LETTER && !deadLetter(attempt, result)) {
      outcome = policy.handBack(result.reason(), situation);
    }
    return !outcome.settled() && outcome.delay().compareTo(result.earliestRetry()) < 0
        ? new Outcome(outcome.disposition(), outcome.reason(), result.earliestRetry())
        : outcome;
  }

  private static Progress progressOf(Attempt attempt) {
    Instant since = attempt.firstFailure;
    return new Progress(
        attempt.counted,
        attempt.number,
        attempt.delivery.attempt(),
        attempt.presumed,
        attempt.delivery.orderingGroup() != null,
        since == null ? Duration.ZERO : Duration.between(since, attempt.batch.timing.now()));
  }

  private Owner ownerOf(Attempt attempt, Reason reason) {
    Delivery delivery = attempt.delivery;
    ReceivedEvent event = attempt.event;
    if (event == null || (reason != Reason.UNKNOWN_TYPE && reason != Reason.UNKNOWN_VERSION)) {
      return Owner.THIS_CONSUMER;
    }
    String type = event.eventType();
    boolean otherSource = reason == Reason.UNKNOWN_TYPE && router.knows(type);
    if (delivery.isExpected(otherSource ? Router.nameWithSource(type, event.source) : type)) {
      return Owner.OTHER_INSTANCE;
    }
    // A route that leaves out a kind of change is a choice. A table with no route is a mistake.
    boolean unwanted =
        delivery instanceof StreamDelivery record
            ? router.namesTable(record.change().tableName())
            : delivery.capabilities().deliversEveryType();
    return unwanted ? Owner.OTHER_CONSUMERS : Owner.THIS_CONSUMER;
  }

  /** Corrects a result where RabbitMQ's routing key names another owner than the body does. */
  private AttemptResult byRoutingKey(Attempt attempt, AttemptResult result) {
    ReceivedEvent event = attempt.event;
    Reason ownerInDoubt = event == null ? Reason.UNREADABLE : Reason.UNKNOWN_TYPE;
    String key =
        result.reason() == ownerInDoubt ? CopiedAttributes.routingKey(attempt.delivery) : null;
    if (key == null) {
      return result;
    }
    if (event == null) {
      // During a deployment, only the new instances can read a new contract's bare payloads.
      return !router.knows(key) && attempt.delivery.isExpected(key)
          ? AttemptResult.of(Reason.RETRYABLE_ERROR, "Only other instances read " + LogText.id(key))
          : result;
    }
    String type = event.eventType();
    if (!router.knows(type)
        && router.knows(key)
        && (event instanceof ForeignEvent || router.readsForeignForms())) {
      // It was sent to this consumer, so it must not be acknowledged as another's.
      return AttemptResult.of(
          Reason.UNREADABLE,
          "The message was routed as " + LogText.id(key) + ", but is a " + LogText.id(type));
    }
    return result;
  }

  private void remember(Attempt attempt, Reason reason) {
    if (attempt.delivery.capabilities().ownQueues()) {
      return;
    }
    boolean failed = !AttemptResult.isWaiting(reason);
    if (failed && attempt.firstFailure == null) {
      attempt.firstFailure = attempt.batch.timing.now();
    }
    // Receives that nothing confirms must not pass for failures next time.
    int used = failed ? attempt.number : attempt.presumed ? 0 : attempt.number - 1;
    history.put(
        attempt.delivery,
        new FailureHistory.Entry(attempt.delivery.attempt(), used, attempt.firstFailure));
  }

  private boolean deadLetter(Attempt attempt, AttemptResult result) {
    DeadLetter letter =
        new DeadLetter(
            observer.operation(),
            result.reason(),
            result.problem(),
            attempt.delivery,
            attempt.event,
            attempt.correlation.correlationId(),
            attempt.number);
    DeadLetterQueue queue =
        Objects.requireNonNullElse(attempt.delivery.deadLetterQueue(), deadLetters);
    Throwable failure = attempt.batch.failureOf(() -> queue.send(letter));
    if (failure != null) {
      observer.deadLetterFailed(attempt.delivery, failure);
      Metrics metrics = attempt.batch.metrics;
      if (metrics != null) {
        metrics.deadLetterFailed(knownType(attempt));
      }
    }
    return failure == null;
  }

  private String knownType(Attempt attempt) {
    ReceivedEvent event = attempt.event;
    return event != null
            && (event.call != null || event.invalid != null || router.knows(event.eventType()))
        ? event.eventType()
        : "unknown";
  }
}
