package dev.eventwright.jdbc;

import dev.eventwright.transport.OutgoingEvent;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event in the outbox that can never be sent as things stand.
 *
 * @param id the row's id, to retry or discard it by
 * @param parkedAt when the relay gave up, by the database's clock
 * @param attempts how often it was tried
 * @param reason why it was parked, free of payload values
 * @param event the event, whose body is not masked; null if the row cannot be read
 */
public record ParkedEvent(
    long id, Instant parkedAt, int attempts, String reason, @Nullable OutgoingEvent event) {}
