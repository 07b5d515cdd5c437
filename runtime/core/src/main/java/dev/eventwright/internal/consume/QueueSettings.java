package dev.eventwright.internal.consume;

import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Visibility;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a pipeline reaches the queue that it reads, and whether it sends heartbeats to it.
 *
 * @param queue the consumer's own queue, or null to ask the adapters for each delivery's origin
 * @param beatInterval the time between two heartbeats, or null for none
 * @param beatHidesFor how long each heartbeat hides the messages
 */
record QueueSettings(
    @Nullable Visibility queue,
    List<Adapter> adapters,
    @Nullable Duration beatInterval,
    Duration beatHidesFor) {
  @Nullable Visibility queueAt(String origin) {
    return queue != null ? queue : find(adapters, origin);
  }

  /** Returns the queue with this URL or ARN, from the first adapter that can reach it. */
  static @Nullable Visibility find(List<Adapter> adapters, String address) {
    for (Adapter adapter : adapters) {
      Visibility found = adapter.visibility(address);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
