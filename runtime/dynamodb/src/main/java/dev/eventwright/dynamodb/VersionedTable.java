package dev.eventwright.dynamodb;

import java.util.Map;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * A table in which an item only moves forward, whatever duplicates, retries and replays arrive and
 * in whatever order. Many threads and processes may write to it at once.
 *
 * <pre>{@code
 * VersionedTable orders = new DynamoDbAdapter().versionedTable("orders", "version");
 * if (!orders.putIfNewer(change.version(), item)) {
 *   context.markDuplicate();
 * }
 * }</pre>
 */
@FunctionalInterface
public interface VersionedTable {
  /**
   * Replaces the item that has the same key, unless that one has this version or a later one.
   *
   * @param version a number that the producer raises with each change to the item
   * @param item the whole item, with its key. The version attribute is set to {@code version}
   * @return false if the table has this version or a later one, which is a success too
   * @throws RuntimeException if the write failed, so that the event is delivered again
   */
  boolean putIfNewer(long version, Map<String, AttributeValue> item);
}
