package dev.eventwright.internal.cli.dlq;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One dead letter, whoever wrote it.
 *
 * @param handle what its broker knows it by during this run
 * @param sentAt null on a broker that does not say
 * @param consumer the name that it is listed under, and that {@code --to} takes
 * @param target where it says that it failed
 */
record Letter(
    String handle,
    String id,
    @Nullable Instant sentAt,
    String consumer,
    @Nullable RedriveTarget target,
    FailureCause cause,
    RedrivePayload payload) {
  static final String UNKNOWN = "unknown";

  /** Names the consumer by the best that is known: its operation, its target, or its source. */
  static String consumerName(String operation, @Nullable RedriveTarget target, String source) {
    if (!operation.isEmpty()) {
      return operation;
    }
    return target != null ? target.shortName() : source.isEmpty() ? UNKNOWN : source;
  }
}
