package dev.eventwright.transport;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which events a consumer has handled, and which it is handling now. All instances of the
 * consumer share it, so each call must be one atomic step. It must be safe on many threads, and
 * take the time from the {@link Lease}, never from a clock of its own.
 */
public interface IdempotencyStore {
  /**
   * Takes a key that is free: it has no record, its record is past {@link Lease#keepUntil()}, it
   * was released, or its lease ended at or before {@code lease.start()}. A live claim by the same
   * owner is taken too, since a client's retry may meet its own first write.
   *
   * @throws Exception if the answer is unknown; the event then goes back to its transport
   */
  Claim claim(Key key, Lease lease) throws Exception;

  /** Records that the work is done. It does nothing if another owner has taken the key over. */
  void complete(Key key, Lease lease) throws Exception;

  /**
   * Frees a key whose work failed, and keeps its count of claims. It does nothing if the key is
   * completed, or if another owner has taken it over.
   */
  void release(Key key, Lease lease) throws Exception;

  /**
   * Moves the end of a live claim to that of {@code lease}, which has the same owner. The pipeline
   * calls it while a handler runs. By default it claims the key again.
   */
  default void renew(Key key, Lease lease) throws Exception {
    claim(key, lease);
  }

  /**
   * Frees the key of an event that was dead-lettered, and sets its count of claims to zero, so that
   * a redriven event gets all its attempts again. By default it only releases the key.
   */
  default void reset(Key key, Lease lease) throws Exception {
    release(key, lease);
  }

  /**
   * Names one piece of work, so that two consumers or two event types never skip each other's.
   *
   * @param operation the consumer's name
   * @param eventType the event's type
   * @param value the event's idempotency key, of any length. A business key includes its tenant
   */
  record Key(String operation, String eventType, String value) {
    /** Leaves the value out, since it may come from the payload. */
    @Override
    public String toString() {
      return operation + " " + eventType;
    }
  }

  /**
   * One run's hold on a key.
   *
   * @param owner a token that no other run has
   * @param start the current time when the claim is made
   * @param end when others may take the key over, if the work has not been completed
   * @param keepUntil when the record may be forgotten; never before {@code end}
   * @param eventId the id of the event that is run, if it has one; at most 256 characters
   */
  record Lease(
      String owner, Instant start, Instant end, Instant keepUntil, @Nullable String eventId) {
    /** Creates a lease for an event that has no id. */
    public Lease(String owner, Instant start, Instant end, Instant keepUntil) {
      this(owner, start, end, keepUntil, null);
    }
  }

  /**
   * The answer to a claim.
   *
   * @param state who has the key
   * @param count if acquired, how often the key has been, this time included; otherwise 0
   * @param heldUntil if held, the end of the other owner's lease, where that is known. A store may
   *     give it for a completed key too, if the caller's lease has no length
   * @param eventId if completed, the {@link Lease#eventId()} that did the work, where that is known
   */
  record Claim(State state, int count, @Nullable Instant heldUntil, @Nullable String eventId) {
    /** Creates an answer that names no event. */
    public Claim(State state, int count, @Nullable Instant heldUntil) {
      this(state, count, heldUntil, null);
    }

    /**
     * Returns the answer for a key that is now the caller's, and was claimed {@code count} times.
     */
    public static Claim acquired(int count) {
      return new Claim(State.ACQUIRED, count, null);
    }

    /** Returns the answer for a key on which another owner has a live lease. */
    public static Claim held(@Nullable Instant until) {
      return new Claim(State.HELD, 0, until);
    }

    /** Returns the answer for a key whose work is done. */
    public static Claim completed() {
      return completedBy(null);
    }

    /** Returns the answer for a key whose work was done for this event. */
    public static Claim completedBy(@Nullable String eventId) {
      return new Claim(State.COMPLETED, 0, null, eventId);
    }
  }

  /** Who has a key. */
  enum State {
    /** The caller, who must complete or release it. */
    ACQUIRED,
    /** Another run, which may yet fail. */
    HELD,
    /** Nobody: its work is done. */
    COMPLETED
  }
}
