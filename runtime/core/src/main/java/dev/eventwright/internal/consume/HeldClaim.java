package dev.eventwright.internal.consume;

import dev.eventwright.internal.observe.ConsumerObserver;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Disposition;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A claim on an idempotency key, which is renewed for as long as its handler runs. */
final class HeldClaim {
  /** Two renewals may then fail or be late before the lease ends. */
  private static final int RENEWALS_PER_LEASE = 3;

  private static final long MILLIS_FOR_A_RENEWAL = 5_000;

  private final ClaimSettings settings;
  private final IdempotencyStore.Key key;
  private final Delivery delivery;
  private final BatchContext batch;
  private final ConsumerObserver observer;
  private volatile Lease lease;
  private @Nullable Heartbeat renewals;

  HeldClaim(
      ClaimSettings settings,
      IdempotencyStore.Key key,
      Lease lease,
      Attempt attempt,
      ConsumerObserver observer) {
    this.settings = settings;
    this.key = key;
    this.lease = lease;
    this.delivery = attempt.delivery;
    this.batch = attempt.batch;
    this.observer = observer;
  }

  void keepRenewing() {
    Duration interval = settings.renewal().dividedBy(RENEWALS_PER_LEASE);
    // Lambda usually ends the process at the deadline. Only one that runs on needs a longer lease.
    boolean endsAtDeadline = settings.leaseTime() == null && batch.deadline != null;
    Duration first =
        endsAtDeadline ? Duration.between(lease.start(), lease.end()).plusSeconds(1) : interval;
    renewals = Heartbeat.start(first, interval, this::renew);
  }

  long millisLeft() {
    return lease.end().toEpochMilli() - batch.timing.now().toEpochMilli();
  }

  /** A failure here changes no outcome: the work is done or not, and the lease ends by itself. */
  void end(Disposition disposition) {
    boolean done = disposition == Disposition.ACKNOWLEDGE;
    if (renewals != null) {
      // A late renewal cannot undo a completion, but could take a released key again.
      renewals.closeAndWait(done ? 0 : Math.min(MILLIS_FOR_A_RENEWAL, batch.workMillisLeft() / 2));
    }
    IdempotencyStore store = settings.store();
    Throwable failure =
        batch.failureOf(
            () -> {
              if (done) {
                store.complete(key, lease);
              } else if (disposition == Disposition.DEAD_LETTER) {
                store.reset(key, lease);
              } else {
                store.release(key, lease);
              }
            });
    if (failure != null) {
      observer.claimNotEnded(delivery, done, failure);
    }
  }

  private void renew() {
    Lease longer = settings.renewed(lease, batch.timing.now());
    Throwable failure = Interrupts.failureOf(() -> settings.store().renew(key, longer));
    if (failure == null) {
      lease = longer;
    } else {
      observer.claimNotRenewed(delivery, failure);
    }
  }
}
