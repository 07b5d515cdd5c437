package dev.eventwright.dynamodb;

import com.amazonaws.services.lambda.runtime.Context;
import dev.eventwright.EventPublisher;
import dev.eventwright.Timing;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.internal.Environment;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.sns.SnsAdapter;
import dev.eventwright.sqs.SqsAdapter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What the relay and the sweep both take from Lambda: their settings and their deadline. */
final class OutboxFunctions {
  private static final long MILLIS_TO_ANSWER = 500;

  private OutboxFunctions() {}

  static DynamoDbOutbox outboxFromEnvironment() {
    String table = Environment.get(System.getenv(), "OUTBOX_TABLE");
    if (table == null) {
      throw new IllegalStateException("Set OUTBOX_TABLE to the name of the outbox's table.");
    }
    return new DynamoDbAdapter().outbox(table);
  }

  /** An adapter's class is loaded only if its address is set, so the others may be missing. */
  static EventPublisher publisherFromEnvironment() {
    EventPublisher.Builder publisher = EventPublisher.builder();
    if (isSet("EVENT_QUEUE_URL")) {
      publisher.adapter(new SqsAdapter());
    }
    if (isSet("EVENT_TOPIC_ARN")) {
      publisher.adapter(new SnsAdapter());
    }
    if (isSet("EVENT_BUS_NAME")) {
      publisher.adapter(new EventBridgeAdapter());
    }
    return publisher.build();
  }

  private static boolean isSet(String variable) {
    return Environment.get(System.getenv(), variable) != null;
  }

  /** With no {@code context}, as in a test, there is no deadline. */
  static @Nullable TimeLimit timeLimit(@Nullable Context context) {
    return context == null
        ? null
        : TimeLimit.until(
            Instant.now().plusMillis(context.getRemainingTimeInMillis() - MILLIS_TO_ANSWER),
            Timing.system());
  }
}
