package dev.eventwright.testkit;

import dev.eventwright.testkit.LocalSubscriber.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@link LocalSubscriber.Builder} was told. With no start, there is no replay. */
record SubscriberSettings(
    String name,
    boolean fifo,
    boolean withMetadata,
    Map<Scope, EventPattern> filters,
    int maxBatchSize,
    int maxRetryAttempts,
    Duration maxEventAge,
    boolean deadLetterQueue,
    @Nullable Instant start,
    Instant end) {

  boolean wants(AcceptedEvent event, boolean replay) {
    EventPattern data = filters.get(Scope.DATA);
    EventPattern system = filters.get(Scope.SYSTEM_METADATA);
    return (start == null || !event.ingested().isBefore(start))
        && !event.ingested().isAfter(end)
        && !filters.containsKey(Scope.METADATA)
        && (data == null || data.matches(event.data()))
        && (system == null || system.matches(event.systemMetadata(replay)));
  }
}
