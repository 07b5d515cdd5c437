package dev.eventwright.dynamodb;

import dev.eventwright.internal.text.Utf8;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;

/**
 * Refuses a transaction that DynamoDB would, and says what share the events have in that. It is
 * never split, since its parts could then fail apart. See
 * https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/transaction-apis.html
 */
final class TransactionLimits {
  private static final int MAX_ITEMS = 100;
  private static final int MAX_BYTES = 4 * 1024 * 1024;
  static final int MAX_ITEM_BYTES = 400 * 1024;

  private TransactionLimits() {}

  static void check(List<TransactWriteItem> usersItems, List<TransactWriteItem> outboxItems) {
    if (usersItems.size() + outboxItems.size() > MAX_ITEMS) {
      throw new IllegalArgumentException(
          ("A DynamoDB transaction takes 100 items, and this one has %d of yours and %d for the"
                  + " outbox: one for each event, and one for each ordering key.")
              .formatted(usersItems.size(), outboxItems.size()));
    }
    long usersBytes = checkedSize(usersItems, "One of your items");
    long outboxBytes = checkedSize(outboxItems, "An event's item in the outbox");
    if (usersBytes + outboxBytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          ("A DynamoDB transaction takes 4 MB (4194304 bytes), and this one has %d bytes of your"
                  + " items and %d of events.")
              .formatted(usersBytes, outboxBytes));
    }
  }

  private static long checkedSize(List<TransactWriteItem> items, String what) {
    long total = 0;
    for (TransactWriteItem item : items) {
      // Only DynamoDB knows how large an item is after an update.
      long size = item.put() == null ? 0 : sizeOf(item.put().item());
      if (size > MAX_ITEM_BYTES) {
        throw new IllegalArgumentException(
            what + " is " + size + " bytes, and DynamoDB takes 400 KB (409600 bytes).");
      }
      total += size;
    }
    return total;
  }

  /**
   * See
   * https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/CapacityUnitCalculations.html
   */
  private static long sizeOf(Map<String, AttributeValue> item) {
    return item.entrySet().stream()
        .mapToLong(attribute -> Utf8.length(attribute.getKey()) + sizeOf(attribute.getValue()))
        .sum();
  }

  private static long sizeOf(AttributeValue value) {
    if (value.s() != null) {
      return Utf8.length(value.s());
    }
    if (value.n() != null) {
      return sizeOfNumber(value.n());
    }
    if (value.b() != null) {
      return sizeOf(value.b());
    }
    if (value.hasM()) {
      return 3 + value.m().size() + sizeOf(value.m());
    }
    if (value.hasL()) {
      return 3 + value.l().stream().mapToLong(element -> 1 + sizeOf(element)).sum();
    }
    long set =
        value.ss().stream().mapToLong(Utf8::length).sum()
            + value.ns().stream().mapToLong(TransactionLimits::sizeOfNumber).sum()
            + value.bs().stream().mapToLong(TransactionLimits::sizeOf).sum();
    return Math.max(1, set);
  }

  private static long sizeOf(SdkBytes bytes) {
    return bytes.asByteArrayUnsafe().length;
  }

  private static long sizeOfNumber(String number) {
    return (new BigDecimal(number).stripTrailingZeros().precision() + 1L) / 2 + 1;
  }
}
