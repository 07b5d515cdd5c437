package dev.eventwright.internal.consume;

import dev.eventwright.Correlation;
import dev.eventwright.EventHooks;
import dev.eventwright.internal.AssertionListener;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.large.LargeEvents;
import dev.eventwright.internal.observe.ConsumerObserver;
import dev.eventwright.internal.observe.LogContext;
import dev.eventwright.internal.trace.Tracing;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.Lease;
import dev.eventwright.transport.LargeEventStore;
import dev.eventwright.transport.Outcome;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes one delivery from its body to its outcome: read, route, claim, handle, settle. */
record DeliveryRunner(
    Router router,
    DeliveryPolicy policy,
    FailureHistory history,
    @Nullable ClaimSettings claims,
    @Nullable InboxRunner inbox,
    ErrorRules errors,
    DeliverySettler settler,
    ConsumerObserver observer,
    @Nullable LargeEventStore largeEvents) {
  /** Stands for the id of an event that may or may not be this one, so the duplicate is logged. */
  private static final String UNKNOWN_EVENT = "unknown";

  /**
   * Returns the outcome of a delivery whose turn has come.
   *
   * @param behindAnother whether an earlier message of its group is in the same batch
   */
  Outcome run(Delivery delivery, boolean behindAnother, BatchContext batch) {
    ReceivedEvent event = null;
    AttemptResult failure = null;
    try {
      event = EnvelopeReader.read(delivery, router);
    } catch (UnreadableException | RuntimeException | Error e) {
      failure = AttemptResult.unread(e);
    }
    LargeEventReader.Result large =
        mayBePointer(delivery, event) ? LargeEventReader.read(delivery, router, largeEvents) : null;
    if (large != null) {
      event = large.event() != null ? large.event() : event;
      failure = large.failure();
    }
    if (event == null) {
      return settleUnread(delivery, Objects.requireNonNull(failure), behindAnother, batch);
    }
    Attempt attempt = new Attempt(delivery, event, batch);
    attempt.recall(history.of(delivery), behindAnother);
    Correlation.Scope flow = attempt.correlation.open();
    LogContext ids = observer.putIds(delivery, event);
    try (flow;
        ids) {
      Route.Call<?> call = event.call;
      if (call == null) {
        return settler.settle(attempt, failure != null ? failure : whyNotBound(event));
      }
      IdempotencyStore.Key key =
          claims == null ? null : IdempotencyKeys.of(observer.operation(), delivery, event, call);
      Outcome outcome;
      // An attempt that is made up takes its own claim, or other instances would not count it.
      do {
        outcome =
            claims == null || key == null
                ? handle(attempt, event, call)
                : handleOnce(attempt, event, call, claims, key);
      } while (outcome.disposition() == Disposition.RETRY);
      return outcome;
    }
  }

  /** A pointer is never a valid event. An event of a type that has no handler is not fetched. */
  private boolean mayBePointer(Delivery delivery, @Nullable ReceivedEvent event) {
    if ((event != null && (event.call != null || !router.knows(event.eventType())))
        || delivery instanceof StreamDelivery) {
      return false;
    }
    String body = delivery.body();
    return body.contains(LargeEvents.POINTER_MARK) || body.contains(LargeEvents.DATAREF);
  }

  /** Returns the outcome of a delivery that has not been read, and will not run now. */
  Outcome settleUnread(
      Delivery delivery, AttemptResult result, boolean behindAnother, BatchContext batch) {
    Attempt attempt = new Attempt(delivery, null, batch);
    attempt.recall(history.of(delivery), behindAnother);
    Correlation.Scope flow = attempt.correlation.open();
    LogContext ids = observer.putIds(delivery, null);
    try (flow;
        ids) {
      return settler.settle(attempt, result);
    }
  }

  private Outcome handleOnce(
      Attempt attempt,
      ReceivedEvent event,
      Route.Call<?> call,
      ClaimSettings claims,
      IdempotencyStore.Key key) {
    Lease lease = claims.newLease(attempt.batch, event.eventId);
    Claim claim;
    try {
      claim =
          claims.unscoped().completed(key, event, lease)
              ? Claim.completedBy(UNKNOWN_EVENT)
              : claims.store().claim(key, lease);
    } catch (Exception | Error e) {
      Interrupts.restore(e instanceof InterruptedException);
      String problem = "The idempotency store threw " + observer.describe(e);
      return settler.settle(attempt, AttemptResult.thrown(Reason.STORE_ERROR, problem, e));
    }
    if (claim.state() == IdempotencyStore.State.COMPLETED) {
      if (claim.eventId() != null && !claim.eventId().equals(lease.eventId())) {
        observer.duplicateOfAnotherEvent(event, claim.eventId());
      }
      return settler.settle(attempt, AttemptResult.DUPLICATE);
    }
    if (claim.state() == IdempotencyStore.State.HELD) {
      Instant until = claim.heldUntil();
      Duration held = until == null ? Duration.ZERO : Duration.between(lease.start(), until);
      return settler.settle(attempt, AttemptResult.notNow(Reason.IN_PROGRESS, held));
    }
    countWithStore(attempt, claim.count());
    HeldClaim held = new HeldClaim(claims, key, lease, attempt, observer);
    attempt.claim = held;
    Disposition disposition = Disposition.NEEDS_TRANSPORT_RETRY;
    try {
      held.keepRenewing();
      Outcome outcome = handle(attempt, event, call);
      disposition = outcome.disposition();
      return outcome;
    } finally {
      attempt.claim = null;
      held.end(disposition);
    }
  }

  /** The store has counted the attempts on all instances, where a queue has counted receives. */
  private void countWithStore(Attempt attempt, int claimed) {
    if (!attempt.counted) {
      attempt.counted = true;
      attempt.number = claimed;
    } else if (policy.maxAttempts() == DeliveryPolicy.TRANSPORT_DEFAULT) {
      attempt.correctBy(claimed);
    }
  }

  /** Makes one attempt, with its immediate retries. {@code RETRY} means that the next is due. */
  private Outcome handle(Attempt attempt, ReceivedEvent event, Route.Call<?> call) {
    // A deadline can use up receives too, and so can a store that is down where no copy can be
    // made.
    boolean mayHaveWaited =
        attempt.batch.deadline != null
            || (attempt.delivery.orderingGroup() != null
                && (claims != null || inbox != null || largeEvents != null));
    if (attempt.presumed && !mayHaveWaited && policy.keepsCrashing(attempt.number)) {
      return settler.settle(attempt, AttemptResult.CRASHED);
    }
    while (true) {
      Outcome outcome = runAndSettle(attempt, event, call);
      if (outcome.disposition() != Disposition.RETRY) {
        return outcome;
      }
      try {
        attempt.batch.timing.sleep(outcome.delay());
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return settler.settle(attempt, AttemptResult.notNow(Reason.INTERRUPTED, Duration.ZERO));
      }
      if (attempt.retries >= policy.immediateRetries()) {
        attempt.number++;
        return outcome;
      }
      attempt.retries++;
    }
  }

  private Outcome runAndSettle(Attempt attempt, ReceivedEvent event, Route.Call<?> call) {
    Instant start = settler.nowIfObserved(attempt);
    Tracing tracing = observer.tracing();
    return tracing == null
        ? settler.settleRun(attempt, runInInbox(attempt, event, call), start)
        : TracedRun.run(
            tracing,
            attempt,
            event,
            new HandlerContext(observer.operation(), attempt, event),
            () -> runInInbox(attempt, event, call),
            result -> settler.settleRun(attempt, result, start));
  }

  private AttemptResult runInInbox(Attempt attempt, ReceivedEvent event, Route.Call<?> call) {
    return inbox == null
        ? runHandler(attempt, event, call)
        : inbox.run(attempt, event, call, () -> runHandler(attempt, event, call));
  }

  private AttemptResult runHandler(Attempt attempt, ReceivedEvent event, Route.Call<?> call) {
    HandlerContext context = new HandlerContext(observer.operation(), attempt, event);
    List<EventHooks> hooks = observer.hooks();
    HandledEvent handled = new HandledEvent(event);
    PipelineAccess.get().attach(handled, attempt.correlation);
    Throwable thrown = null;
    try {
      if (hooks.isEmpty()) {
        call.run(context);
      } else {
        new HookChain(hooks, 0, call, context).proceed();
      }
    } catch (Throwable e) {
      thrown = e;
    }
    handled.end();
    if (thrown instanceof AssertionError failed
        && attempt.delivery instanceof AssertionListener test) {
      test.assertionFailed(failed);
    }
    boolean interrupted = Thread.interrupted() || thrown instanceof InterruptedException;
    if (interrupted && attempt.batch.isStop(thrown)) {
      Thread.currentThread().interrupt();
      return AttemptResult.thrown(Reason.INTERRUPTED, "The consumer is stopping", thrown);
    }
    if (thrown != null) {
      return AttemptResult.thrown(errors.classify(thrown), observer.describe(thrown), thrown);
    }
    if (interrupted) {
      // That is how code reports a wait that was cut short, so its work may be unfinished.
      return AttemptResult.of(Reason.RETRYABLE_ERROR, "The handler left its thread interrupted");
    }
    return context.isDuplicate() ? AttemptResult.DUPLICATE : AttemptResult.HANDLED;
  }

  private AttemptResult whyNotBound(ReceivedEvent event) {
    if (event.invalid != null) {
      return AttemptResult.of(Reason.INVALID, event.invalid.getMessage());
    }
    String type = event.eventType();
    if (router.skips(type)) {
      return AttemptResult.of(Reason.DISCARD_RULE, "The consumer skips this type");
    }
    String noHandler = "No handler for " + LogText.id(type);
    if (router.knows(type) && !router.knows(type, event.source)) {
      // Like any other publisher's event of a type that has no handler.
      return AttemptResult.of(Reason.UNKNOWN_TYPE, noHandler + " from " + LogText.id(event.source));
    }
    return router.knows(type)
        ? AttemptResult.of(
            Reason.UNKNOWN_VERSION, noHandler + " version " + LogText.id(event.eventVersion))
        : AttemptResult.of(Reason.UNKNOWN_TYPE, noHandler);
  }
}
