package dev.eventwright;

import dev.eventwright.transport.IdempotencyStore;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * An idempotency store for tests, and for a consumer that runs in one process. It forgets all when
 * the process ends, and instances on Lambda do not share it. It is safe on many threads.
 */
public final class InMemoryIdempotencyStore implements IdempotencyStore {
  private static final int FIRST_SWEEP = 1024;

  private final Map<Key, Entry> entries = new HashMap<>();
  private int sweepAt = FIRST_SWEEP;

  /** Creates an empty store. */
  public InMemoryIdempotencyStore() {}

  @Override
  public synchronized Claim claim(Key key, Lease lease) {
    Instant now = lease.start();
    Entry entry = entries.get(key);
    int count = 1;
    if (entry != null && !entry.isExpired(now)) {
      if (entry.status() == Status.COMPLETED) {
        return Claim.completedBy(entry.lease().eventId());
      }
      if (entry.isClaimedBy(lease)) {
        return Claim.acquired(entry.count());
      }
      if (entry.status() == Status.CLAIMED && entry.lease().end().isAfter(now)) {
        return Claim.held(entry.lease().end());
      }
      count += entry.count();
    }
    entries.put(key, new Entry(Status.CLAIMED, lease, count));
    if (entries.size() >= sweepAt) {
      // Sweeping each time the size doubles costs each claim a constant share.
      entries.values().removeIf(old -> old.isExpired(now));
      sweepAt = Math.max(FIRST_SWEEP, 2 * entries.size());
    }
    return Claim.acquired(count);
  }

  @Override
  public void complete(Key key, Lease lease) {
    update(key, lease, Status.COMPLETED);
  }

  @Override
  public void release(Key key, Lease lease) {
    update(key, lease, Status.RELEASED);
  }

  @Override
  public void renew(Key key, Lease lease) {
    update(key, lease, Status.CLAIMED);
  }

  @Override
  public synchronized void reset(Key key, Lease lease) {
    Entry entry = entries.get(key);
    if (entry != null && entry.isClaimedBy(lease)) {
      entries.remove(key);
    }
  }

  synchronized int size() {
    return entries.size();
  }

  private synchronized void update(Key key, Lease lease, Status status) {
    Entry entry = entries.get(key);
    if (entry != null && entry.isClaimedBy(lease)) {
      entries.put(key, new Entry(status, lease, entry.count()));
    }
  }

  private enum Status {
    CLAIMED,
    RELEASED,
    COMPLETED
  }

  private record Entry(Status status, Lease lease, int count) {
    boolean isExpired(Instant now) {
      return now.isAfter(lease.keepUntil());
    }

    boolean isClaimedBy(Lease other) {
      return status == Status.CLAIMED && lease.owner().equals(other.owner());
    }
  }
}
