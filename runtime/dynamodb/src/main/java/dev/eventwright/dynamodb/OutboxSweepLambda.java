package dev.eventwright.dynamodb;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.EventPublisher;
import dev.eventwright.internal.TimeLimit;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The scheduled Lambda function that sends what {@link OutboxRelayLambda} has not: after an outage,
 * or when the stream lost a record after its 24 hours. It keeps each key's order in the same way.
 *
 * <p>Name this class as the handler, or extend it to route events yourself:
 *
 * <pre>{@code
 * public class Sweep extends OutboxSweepLambda {
 *   public Sweep() {
 *     super(new DynamoDbAdapter().outbox("outbox"), Publishers.create());
 *   }
 * }
 * }</pre>
 */
public class OutboxSweepLambda implements RequestStreamHandler {
  /** The relay is probably at work on a younger event, and both would send it. */
  private static final Duration LEFT_TO_RELAY = Duration.ofSeconds(30);

  private static final Duration OVERDUE = Duration.ofMinutes(5);

  private final OutboxTable table;
  private final EventPublisher publisher;

  /** Reads the same variables as {@link OutboxRelayLambda#OutboxRelayLambda()}. */
  public OutboxSweepLambda() {
    this(OutboxFunctions.outboxFromEnvironment(), OutboxFunctions.publisherFromEnvironment());
  }

  /** Sends the events of {@code outbox} to the destinations of {@code publisher}. */
  public OutboxSweepLambda(DynamoDbOutbox outbox, EventPublisher publisher) {
    this.table = outbox.table;
    this.publisher = Objects.requireNonNull(publisher);
  }

  /**
   * Sends what has waited for 30 seconds. It ignores its input.
   *
   * @throws IllegalStateException if an event is parked, or is still there after five minutes. One
   *     alarm on this function's errors thus covers those, and a sweep that cannot run
   */
  @Override
  public final void handleRequest(
      InputStream input, OutputStream output, @Nullable Context context) {
    RelayRun run = new RelayRun(table, publisher);
    Map<String, Instant> left = new HashMap<>();
    TimeLimit limit = OutboxFunctions.timeLimit(context);
    try (limit) {
      OutboxTable.Page page = null;
      do {
        page = table.waiting(page == null ? null : page.next());
        Map<String, Instant> due = oldestByPartition(page);
        run.drain(due.keySet()).forEach(partition -> left.put(partition, due.get(partition)));
      } while (page.next() != null && RelayRun.hasTime());
      run.retryAlone();
    }
    left.putAll(run.waitingSince());
    Instant overdueBefore = Instant.now().minus(OVERDUE);
    long overdue = left.values().stream().filter(since -> since.isBefore(overdueBefore)).count();
    if (overdue > 0 || !run.parked().isEmpty()) {
      throw new IllegalStateException(
          ("In the outbox %s, %d key(s) are held back by a parked event, and %d more have waited"
                  + " for over five minutes.%s")
              .formatted(
                  table.name(),
                  run.parked().size(),
                  overdue,
                  run.parked().stream().findFirst().map(pk -> " One parked: pk=" + pk).orElse("")));
    }
  }

  private static Map<String, Instant> oldestByPartition(OutboxTable.Page page) {
    Instant dueBefore = Instant.now().minus(LEFT_TO_RELAY);
    Map<String, Instant> oldest = new HashMap<>();
    for (OutboxItem item : page.items()) {
      if (item.storedAt().isBefore(dueBefore)) {
        oldest.merge(item.partition(), item.storedAt(), (a, b) -> a.isBefore(b) ? a : b);
      }
    }
    return oldest;
  }
}
