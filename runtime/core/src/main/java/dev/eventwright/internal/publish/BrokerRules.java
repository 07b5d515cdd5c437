package dev.eventwright.internal.publish;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonParser.NumberType;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.internal.BareAttributes;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.internal.text.Utf8;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/**
 * What each broker accepts under its default settings. The adapters and the test kit both ask here,
 * so that a test refuses what production would.
 */
public enum BrokerRules {
  /**
   * See
   * https://docs.aws.amazon.com/AWSSimpleQueueService/latest/APIReference/API_SendMessageBatch.html
   */
  SQS(10, 1_048_576),

  /** See https://docs.aws.amazon.com/sns/latest/api/API_PublishBatch.html */
  SNS(10, 262_144),

  /**
   * AWS says "less than 1 MB", and this is less by either meaning. See
   * https://docs.aws.amazon.com/eventbridge/latest/APIReference/API_PutEvents.html
   */
  CLASSIC_BUS(10, 999_999),

  /**
   * AWS allows 1,048,576 bytes and does not say how it counts. The difference is 485 bytes for each
   * entry of a full call, which covers its two ids, its time and the names of its fields.
   */
  ENHANCED_BUS(100, 1_000_000),

  /** See {@code max_message_size} in https://www.rabbitmq.com/docs/configure */
  RABBITMQ(Integer.MAX_VALUE, 16_777_216);

  /**
   * The type of a message attribute on SQS and SNS. It counts towards the size, as would Number.
   */
  public static final String ATTRIBUTE_TYPE = "String";

  private static final int LONGEST_DETAIL_TYPE = 128;
  private static final int LONGEST_SOURCE = 256;

  private final int maxEvents;
  private final int maxBytes;

  BrokerRules(int maxEvents, int maxBytes) {
    this.maxEvents = maxEvents;
    this.maxBytes = maxBytes;
  }

  /** Returns the most events that one call takes. */
  public int maxEvents() {
    return maxEvents;
  }

  /** Returns the most bytes that one call takes, and so the size of the largest event. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Returns the longest delay that the broker keeps. A FIFO queue keeps none. */
  public Duration maxDelay() {
    return this == SQS ? Duration.ofMinutes(15) : Duration.ZERO;
  }

  /** A RabbitMQ consumer keeps order by the payload, so it needs that before it runs the event. */
  boolean takesPointers() {
    return this != RABBITMQ;
  }

  boolean isBus() {
    return this == CLASSIC_BUS || this == ENHANCED_BUS;
  }

  /** Returns how many bytes an event counts towards {@link #maxBytes()}. */
  public long sizeOf(OutgoingEvent event) {
    long besideBody =
        switch (this) {
          case SQS, SNS -> sizeOfAttributes(event.attributes());
          case CLASSIC_BUS, ENHANCED_BUS ->
              Utf8.length(event.source()) + Utf8.length(event.eventType()) + resources(event);
          case RABBITMQ -> 0;
        };
    return Utf8.length(event.body()) + besideBody;
  }

  /** Returns the group where an event that has no ordering key waits for no other. */
  public static String groupByKeyOrAlone(OutgoingEvent event) {
    return event.orderingKey() != null ? event.orderingKey() : event.eventId();
  }

  /** Returns what message attributes count towards a size limit of SQS or SNS. */
  public static long sizeOfAttributes(Map<String, String> attributes) {
    long size = 0;
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      size +=
          attribute.getKey().length() + ATTRIBUTE_TYPE.length() + Utf8.length(attribute.getValue());
    }
    return size;
  }

  /**
   * Refuses an event that breaks a rule other than the size. A bus would refuse the whole call,
   * with an error code that does not say why.
   *
   * @throws IllegalArgumentException with the rule, and no payload value
   */
  public void check(OutgoingEvent event) {
    if (!isBus()) {
      return;
    }
    if (event.eventType().length() > LONGEST_DETAIL_TYPE) {
      throw new IllegalArgumentException("EventBridge takes an eventType of up to 128 characters.");
    }
    if (event.source().length() > LONGEST_SOURCE || event.source().startsWith("aws.")) {
      throw new IllegalArgumentException(
          "EventBridge takes a source of up to 256 characters that does not start with aws.");
    }
    if (this == CLASSIC_BUS) {
      checkIntegers(event.body());
    }
  }

  private static void checkIntegers(String json) {
    try (JsonParser detail = Json.parser(json, 0)) {
      for (JsonToken token = detail.nextToken(); token != null; token = detail.nextToken()) {
        if (token == JsonToken.VALUE_NUMBER_INT
            && detail.getNumberType() == NumberType.BIG_INTEGER) {
          throw new IllegalArgumentException(
              "A classic bus takes integers of up to 64 bits. Send a larger one as a string.");
        }
      }
    } catch (IOException malformed) {
      // No cause: the parser's message quotes the input.
      throw new IllegalArgumentException(
          "The event " + Payloads.describe(malformed).message() + ".");
    }
  }

  private static long resources(OutgoingEvent event) {
    return event.extraAttributes().isEmpty()
        ? 0
        : Utf8.length(String.join("", BareAttributes.asResources(event.extraAttributes())));
  }
}
