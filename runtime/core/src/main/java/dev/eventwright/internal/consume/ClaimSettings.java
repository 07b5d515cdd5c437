package dev.eventwright.internal.consume;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.publish.EventIds;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.IdempotencyStore.Lease;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A consumer's idempotency store, and how long its claims and its keys last.
 *
 * @param leaseTime how long a claim lasts unless it is renewed, or null for until the deadline
 */
record ClaimSettings(
    IdempotencyStore store,
    UnscopedKeys unscoped,
    @Nullable Duration leaseTime,
    Duration retention) {
  private static final Duration LEASE_WITHOUT_DEADLINE = Duration.ofMinutes(5);

  Lease newLease(BatchContext batch, @Nullable String eventId) {
    Instant now = batch.timing.now();
    Deadline deadline = batch.deadline;
    Instant end = leaseTime == null && deadline != null ? deadline.at() : now.plus(renewal());
    String id = eventId == null ? null : LogText.id(eventId);
    return new Lease(EventIds.next(), now, end, end.plus(retention), id);
  }

  Lease renewed(Lease lease, Instant now) {
    Instant end = now.plus(renewal());
    return new Lease(lease.owner(), now, end, end.plus(retention), lease.eventId());
  }

  /** Returns how long a claim lasts from each renewal. */
  Duration renewal() {
    return leaseTime != null ? leaseTime : LEASE_WITHOUT_DEADLINE;
  }
}
