package dev.eventwright.internal.consume;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.observe.ConsumerObserver;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.Inbox;
import dev.eventwright.transport.Reason;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts one run of a handler inside an inbox's transaction, which commits only if the run succeeds.
 */
record InboxRunner(Inbox inbox, Duration retention, ConsumerObserver observer) {
  AttemptResult run(
      Attempt attempt, ReceivedEvent event, Route.Call<?> call, Supplier<AttemptResult> handler) {
    IdempotencyStore.Key key =
        IdempotencyKeys.of(observer.operation(), attempt.delivery, event, call);
    String eventId = event.eventId == null ? null : LogText.id(event.eventId);
    Run run = new Run(handler);
    Claim claim;
    try {
      claim = inbox.runOnce(key, eventId, retention, run);
    } catch (Exception | Error e) {
      Interrupts.restore(e instanceof InterruptedException);
      return afterFailure(run.result, e);
    } finally {
      Interrupts.restore(run.interrupted);
    }
    if (run.result != null) {
      return run.result;
    }
    if (claim.state() != IdempotencyStore.State.COMPLETED) {
      return AttemptResult.notNow(Reason.IN_PROGRESS, Duration.ZERO);
    }
    if (claim.eventId() != null && !claim.eventId().equals(eventId)) {
      observer.duplicateOfAnotherEvent(event, claim.eventId());
    }
    return AttemptResult.DUPLICATE;
  }

  private AttemptResult afterFailure(@Nullable AttemptResult ofHandler, Throwable thrown) {
    if (ofHandler == null) {
      return AttemptResult.thrown(
          Reason.STORE_ERROR, "The inbox threw " + observer.describe(thrown), thrown);
    }
    // The handler's own writes can make a commit fail every time, so that uses up an attempt.
    return ofHandler.succeeded()
        ? AttemptResult.thrown(
            Reason.RETRYABLE_ERROR, "The inbox's commit threw " + observer.describe(thrown), thrown)
        : ofHandler;
  }

  private static final class Run implements Runnable {
    private final Supplier<AttemptResult> handler;
    @Nullable AttemptResult result;
    boolean interrupted;

    Run(Supplier<AttemptResult> handler) {
      this.handler = handler;
    }

    @Override
    public void run() {
      result = handler.get();
      // A driver may refuse to roll back on an interrupted thread.
      interrupted = Thread.interrupted();
      if (!result.succeeded()) {
        throw new IllegalStateException("The handler failed, so its transaction rolls back.");
      }
    }
  }
}
