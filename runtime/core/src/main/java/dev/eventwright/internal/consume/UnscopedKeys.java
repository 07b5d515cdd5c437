package dev.eventwright.internal.consume;

import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Claim;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.time.Duration;
import java.time.Instant;

/**
 * Honours the keys that 0.1.0 completed, which name no tenant. Such a key counts only for an event
 * that was published early enough to be the one that completed it.
 *
 * @param builtAt when this pipeline was built. Later events cost no look-up
 */
record UnscopedKeys(IdempotencyStore store, Instant builtAt) {
  private static final Duration CLOCK_SKEW = Duration.ofMinutes(1);

  /** Returns whether the work of a tenant's event was completed under its key alone. */
  boolean completed(IdempotencyStore.Key key, ReceivedEvent event, Lease lease) throws Exception {
    IdempotencyStore.Key unscoped = IdempotencyKeys.withoutTenant(key, event);
    Instant published = event.publishedAt != null ? event.publishedAt : event.timestamp;
    if (unscoped == null || (published != null && published.isAfter(builtAt.plus(CLOCK_SKEW)))) {
      return false;
    }
    // A store has no plain read, but a lease that has already ended holds nothing.
    Instant now = lease.start();
    Claim claim = store.claim(unscoped, new Lease(lease.owner(), now, now, now));
    Instant leaseEnd = claim.heldUntil();
    // A key with an event id was completed by this release, for an event with no tenant.
    return claim.state() == IdempotencyStore.State.COMPLETED
        && claim.eventId() == null
        && (published == null || leaseEnd == null || !published.isAfter(leaseEnd));
  }
}
