package dev.eventwright.dynamodb;

import dev.eventwright.internal.text.Sha256;
import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.Put;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/**
 * One event in the outbox table, and the table's format.
 *
 * <p>The events of an ordering key share a partition, {@code pk}, and {@code sk} numbers them. The
 * item numbered 0 is the key's counter. A transaction moves it on the condition that nobody else
 * has, so the numbers are in commit order. Any other event has a partition to itself.
 */
record OutboxItem(Map<String, AttributeValue> attributes) {
  static final long COUNTER = 0;
  static final String LAST = "lastNumber";

  private static final String ORDERED = "key#";
  private static final AttributeValue FORMAT = number(1);
  private static final Duration COUNTER_LIFE = Duration.ofDays(1);

  /** A key is hashed, since it may be sensitive or long. A delayed event gives up its place. */
  static String partitionOf(PreparedEvent prepared) {
    OutgoingEvent event = prepared.event();
    return event.orderingKey() != null && event.delay().isZero()
        ? ORDERED + Sha256.hex(event.orderingKey())
        : "event#" + UUID.randomUUID();
  }

  static boolean isOrdered(String partition) {
    return partition.startsWith(ORDERED);
  }

  static Map<String, AttributeValue> key(String partition, long number) {
    return Map.of("pk", AttributeValue.fromS(partition), "sk", number(number));
  }

  /**
   * Returns the writes that add events to a partition.
   *
   * @param last what the partition's counter said, or null if it has none
   */
  static List<TransactWriteItem> writes(
      String table, String partition, @Nullable Long last, List<byte[]> events, Instant now) {
    List<TransactWriteItem> writes = new ArrayList<>();
    // Counters expire. A new one starts from the clock, and so behind any event that still waits.
    long number = last != null ? last : ChronoUnit.MICROS.between(Instant.EPOCH, now);
    for (byte[] event : events) {
      Map<String, AttributeValue> item = new HashMap<>(key(partition, number + 1));
      item.put("storedAt", number(now.toEpochMilli()));
      item.put("event", AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(event)));
      if (last != null || !writes.isEmpty()) {
        item.put("previous", number(number));
      }
      writes.add(put(table, item, null));
      number++;
    }
    if (isOrdered(partition)) {
      Map<String, AttributeValue> counter = new HashMap<>(key(partition, COUNTER));
      counter.put(LAST, number(number));
      counter.put("ttl", number(now.plus(COUNTER_LIFE).getEpochSecond()));
      writes.add(put(table, counter, last));
    }
    return writes;
  }

  private static TransactWriteItem put(
      String table, Map<String, AttributeValue> item, @Nullable Long expectedLast) {
    item.put("formatVersion", FORMAT);
    Put.Builder put = Put.builder().tableName(table).item(item);
    if (expectedLast == null) {
      put.conditionExpression("attribute_not_exists(pk)");
    } else {
      put.conditionExpression(LAST + " = :last")
          .expressionAttributeValues(Map.of(":last", number(expectedLast)));
    }
    return TransactWriteItem.builder().put(put.build()).build();
  }

  static AttributeValue number(long value) {
    return AttributeValue.fromN(Long.toString(value));
  }

  String partition() {
    return Objects.requireNonNull(attributes.get("pk")).s();
  }

  long number() {
    return Objects.requireNonNull(numberIn("sk"));
  }

  Map<String, AttributeValue> key() {
    return key(partition(), number());
  }

  /** Returns the number of the event that must leave first, unless this one started a counter. */
  @Nullable Long previous() {
    return numberIn("previous");
  }

  Instant storedAt() {
    return Instant.ofEpochMilli(Objects.requireNonNullElse(numberIn("storedAt"), 0L));
  }

  boolean isParked() {
    return attributes.containsKey("parkedReason");
  }

  int size() {
    SdkBytes event = eventBytes();
    return event == null ? 0 : event.asByteArrayUnsafe().length;
  }

  /**
   * Returns the event, with what is left of its delay.
   *
   * @throws UnsendableException if the item is damaged
   * @throws IllegalStateException if a later release wrote it
   */
  PreparedEvent read(Instant now) {
    Long format = numberIn("formatVersion");
    if (format != null && format != 1) {
      throw new IllegalStateException(
          "The item has format " + format + ", and it takes a later release to send it.");
    }
    SdkBytes bytes = eventBytes();
    if (format == null || bytes == null) {
      throw new UnsendableException("The item is damaged: it has no formatVersion or no event.");
    }
    PreparedEvent stored = PreparedEvent.fromBytes(bytes.asByteArrayUnsafe());
    Duration left = stored.event().delay();
    if (now.isAfter(storedAt())) {
      left = left.minus(Duration.between(storedAt(), now));
    }
    return left.isNegative()
        ? stored.withoutDelay()
        : new PreparedEvent(stored.transport(), stored.event().withDelay(left));
  }

  @Nullable Long numberIn(String name) {
    AttributeValue value = attributes.get(name);
    return value == null || value.n() == null ? null : Long.valueOf(value.n());
  }

  private @Nullable SdkBytes eventBytes() {
    AttributeValue event = attributes.get("event");
    return event == null ? null : event.b();
  }

  /** Names the item, and leaves its event out. */
  @Override
  public String toString() {
    return "pk=" + partition() + " sk=" + number();
  }
}
