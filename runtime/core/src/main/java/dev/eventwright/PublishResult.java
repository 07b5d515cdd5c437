package dev.eventwright;

import org.jspecify.annotations.Nullable;

/**
 * What became of one event that was to be published.
 *
 * @param eventId the event's id, to pass to {@link PublishOptions#withEventId} on another try
 * @param failure why the broker did not confirm the event, or null if it did
 */
public record PublishResult(String eventId, @Nullable RuntimeException failure) {
  /**
   * Returns whether the broker confirmed the event. From {@code tryPublish} with an outbox, it
   * means that the event is part of the transaction. Hooks hear only of the broker's answer.
   */
  public boolean published() {
    return failure == null;
  }
}
