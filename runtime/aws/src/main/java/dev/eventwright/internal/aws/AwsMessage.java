package dev.eventwright.internal.aws;

import dev.eventwright.internal.LogText;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.large.LargeEvents;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.internal.text.Sha256;
import dev.eventwright.internal.text.Utf8;
import dev.eventwright.transport.OutgoingEvent;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A message for SQS or SNS, and the rules that the two share.
 *
 * @param group what a FIFO queue or topic orders by, in any characters
 * @param uniqueId what it deduplicates by, in any characters
 * @param delay how long a standard queue keeps it hidden
 */
public record AwsMessage(
    String body,
    Map<String, String> attributes,
    String group,
    String uniqueId,
    @Nullable String xrayHeader,
    Duration delay) {

  /** The limit of every batch call. */
  public static final int MAX_ENTRIES = BrokerRules.SQS.maxEvents();

  /** The highest limit for one message with its attributes, and for a whole batch. */
  public static final int MAX_BYTES = BrokerRules.SQS.maxBytes();

  public static final String ATTRIBUTE_TYPE = BrokerRules.ATTRIBUTE_TYPE;

  private static final int LONGEST_FIFO_ID = 128;

  /** Creates a message with no delay. */
  public AwsMessage(
      String body,
      Map<String, String> attributes,
      String group,
      String uniqueId,
      @Nullable String xrayHeader) {
    this(body, attributes, group, uniqueId, xrayHeader, Duration.ZERO);
  }

  /** Returns the message whose body is the event's envelope. */
  public static AwsMessage of(OutgoingEvent event) {
    String xrayHeader = event.traceHeaders().get(TraceHeaders.XRAY);
    return new AwsMessage(
        event.body(),
        event.attributes(),
        event.orderingGroup(),
        event.eventId(),
        xrayHeader,
        event.delay());
  }

  /** Returns a message with every part, for {@link Priming}. */
  public static AwsMessage sample() {
    return new AwsMessage("{}", Map.of("a", "a"), "a", "a", "a");
  }

  /** Returns {@code bytes} if it can be the {@code MaximumMessageSize} of a queue or a topic. */
  public static int checkedSizeLimit(String kind, int bytes) {
    if (bytes < 1024 || bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "A " + kind + "'s size limit is from 1024 to 1048576 bytes, not " + bytes + ".");
    }
    return bytes;
  }

  /** Returns the bytes that it counts towards a size limit. */
  public long size() {
    return Utf8.length(body) + BrokerRules.sizeOfAttributes(attributes);
  }

  public static long sizeOfAttribute(String name, String value) {
    return BrokerRules.sizeOfAttributes(Map.of(name, value));
  }

  /** Returns the data type of an attribute. Only a large event's size is not a string. */
  public static String typeOf(String name, String value) {
    return LargeEvents.SIZE_ATTRIBUTES.contains(name) && value.matches("[0-9]{1,19}")
        ? "Number"
        : ATTRIBUTE_TYPE;
  }

  /** Returns the attributes, each made from its data type and value by one service's SDK. */
  public <V> Map<String, V> attributesAs(BiFunction<String, String, V> toSdkType) {
    Map<String, V> converted = new HashMap<>();
    attributes.forEach(
        (name, value) -> converted.put(name, toSdkType.apply(typeOf(name, value), value)));
    return converted;
  }

  public String groupId() {
    return fifoId(group);
  }

  public String deduplicationId() {
    return fifoId(uniqueId);
  }

  /** Leaves the body out. */
  @Override
  public String toString() {
    return "message " + LogText.id(uniqueId);
  }

  /**
   * Returns the text itself if it is 1 to 128 visible ASCII characters, else its SHA-256, so that
   * equal texts still give equal ids. See
   * https://docs.aws.amazon.com/AWSSimpleQueueService/latest/APIReference/API_SendMessage.html
   */
  public static String fifoId(String text) {
    boolean accepted =
        !text.isEmpty()
            && text.length() <= LONGEST_FIFO_ID
            && text.indexOf(' ') < 0
            && LogText.isPlain(text);
    return accepted ? text : Sha256.hex(text);
  }
}
