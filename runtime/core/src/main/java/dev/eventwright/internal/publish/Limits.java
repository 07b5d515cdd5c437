package dev.eventwright.internal.publish;

import dev.eventwright.Transport;
import dev.eventwright.internal.large.LargeEvents;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Holds an event to the rules of its destination, before any call is made. */
public final class Limits {
  static final String USE_S3 =
      " To send it by way of S3, add the dependency "
          + LargeEvents.MODULE
          + " and set "
          + LargeEvents.BUCKET_VARIABLE
          + ".";

  private Limits() {}

  static String tooLarge(long size, long limit) {
    return "The event is " + size + " bytes, and the limit is " + limit + ".";
  }

  /** Returns the delay that a test's bus allows. An ordering key asks for a FIFO queue. */
  public static Duration usualMaxDelay(Transport transport, OutgoingEvent event) {
    return transport == Transport.SQS && event.orderingKey() == null
        ? BrokerRules.SQS.maxDelay()
        : Duration.ZERO;
  }

  /** Returns the rule that an event of {@code size} bytes breaks, if it breaks one. */
  public static @Nullable IllegalArgumentException refusal(
      Destination destination, OutgoingEvent event, long size) {
    long limit = destination.maxBatchBytes();
    if (size > limit) {
      boolean bucketHelps =
          destination instanceof KnownBroker known && known.rules().takesPointers();
      return new IllegalArgumentException(tooLarge(size, limit) + (bucketHelps ? USE_S3 : ""));
    }
    try {
      if (destination instanceof LargeEventDestination large) {
        large.check(event, size);
      } else {
        destination.check(event);
      }
      return null;
    } catch (IllegalArgumentException refusal) {
      return refusal;
    }
  }

  /** Throws if the destination cannot keep the event's delay. */
  public static void checkDelay(Destination destination, OutgoingEvent event) {
    Duration longest = destination.maxDelay(event);
    if (event.delay().compareTo(longest) <= 0) {
      return;
    }
    String limit =
        longest.isZero()
            ? "cannot delay events"
            : "delays an event by at most " + longest.toSeconds() + " seconds";
    throw new IllegalArgumentException(
        "The destination of "
            + event.eventType()
            + " "
            + limit
            + ". Publish it through the outbox of eventwright-jdbc, which keeps a delay of any"
            + " length.");
  }
}
