package dev.eventwright.transport;

import dev.eventwright.transport.IdempotencyStore.Claim;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Makes the duplicate check and a handler's work one transaction, so that a redelivery has no
 * second effect. It must be safe on many threads.
 *
 * <pre>{@code
 * BillingPipeline.builder(billing).inbox(database.inbox()).build();
 * }</pre>
 */
public interface Inbox {
  /**
   * Records the key and runs the handler on this thread, in one transaction, unless the key has
   * been recorded before. If the handler throws, it rolls back and throws.
   *
   * @param key null for an event that has none, which gets a transaction and no check
   * @param eventId the event's id, if it has one; at most 256 characters
   * @param retention how long the key is to be remembered
   * @return an acquired claim if the handler ran and its work has committed; otherwise who has the
   *     key
   * @throws Exception if the work may not have committed. The event then goes back to its transport
   */
  Claim runOnce(
      IdempotencyStore.@Nullable Key key,
      @Nullable String eventId,
      Duration retention,
      Runnable handler)
      throws Exception;
}
