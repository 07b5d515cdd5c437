package dev.eventwright.dynamodb;

import dev.eventwright.dynamodb.DynamoDbGateway.Written;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.text.Sha256;
import dev.eventwright.transport.IdempotencyStore;
import java.time.Instant;
import java.util.Map;

/**
 * One item for each key, changed only by conditional writes. A write that is refused returns the
 * item in its way, so nothing is ever read, stale or otherwise.
 */
final class DynamoDbStore implements IdempotencyStore {
  private static final long FORMAT_VERSION = 1;
  private static final String IN_PROGRESS = "IN_PROGRESS";
  private static final String RELEASED = "RELEASED";
  private static final String COMPLETED = "COMPLETED";

  private static final String SET_LEASE =
      "SET #formatVersion = :formatVersion, #status = :inProgress, #owner = :owner,"
          + " #leaseEnd = :leaseEnd, #ttl = :ttl";

  // DynamoDB takes days to delete an expired item, so the conditions compare ttl themselves.
  private static final Update CLAIM =
      Update.of(
          SET_LEASE + " ADD #claims :one",
          "attribute_not_exists(pk) OR #formatVersion = :formatVersion AND #ttl >= :nowSeconds"
              + " AND ( #status = :released OR #status = :inProgress AND #leaseEnd <= :now )");
  private static final Update CLAIM_EXPIRED =
      Update.of(SET_LEASE + ", #claims = :one", "attribute_not_exists(pk) OR #ttl < :nowSeconds");

  private static final String IS_OURS = "#owner = :owner AND #status = :inProgress";
  private static final Update COMPLETE =
      Update.of("SET #status = :completed, #ttl = :ttl, #eventId = :eventId", IS_OURS);
  private static final Update RENEW = Update.of("SET #leaseEnd = :leaseEnd, #ttl = :ttl", IS_OURS);
  private static final Update RESET =
      Update.of("SET #status = :released, #claims = :zero", IS_OURS);
  private static final Update RELEASE = Update.of("SET #status = :released", IS_OURS);

  private final DynamoDbAdapter adapter;
  private final String table;

  DynamoDbStore(DynamoDbAdapter adapter, String table) {
    this.adapter = adapter;
    this.table = TableName.checked(table);
  }

  @Override
  public Claim claim(Key key, Lease lease) {
    Written written = write(key, lease, CLAIM);
    if (!written.applied() && isExpired(written.item(), lease)) {
      // A second write, since one cannot both add to the count and start it again.
      written = write(key, lease, CLAIM_EXPIRED);
    }
    Map<String, String> item = written.item();
    if (!Long.toString(FORMAT_VERSION).equals(item.get("formatVersion"))) {
      throw unreadable(key);
    }
    String status = item.get("status");
    if (COMPLETED.equals(status)) {
      String eventId = item.get("eventId");
      if (eventId == null && lease.end().equals(lease.start())) {
        // The pipeline is asking whether 0.1.0 could have completed it for some event.
        return new Claim(State.COMPLETED, 0, Instant.ofEpochMilli(number(key, item, "leaseEnd")));
      }
      return Claim.completedBy(eventId == null || eventId.isEmpty() ? null : eventId);
    }
    if (!IN_PROGRESS.equals(status)) {
      // Another run claimed and released it between the two writes.
      return Claim.held(null);
    }
    // Ours though refused, if the client's retry met its own first write.
    return lease.owner().equals(item.get("owner"))
        ? Claim.acquired((int) number(key, item, "claims"))
        : Claim.held(Instant.ofEpochMilli(number(key, item, "leaseEnd")));
  }

  @Override
  public void complete(Key key, Lease lease) {
    write(key, lease, COMPLETE);
  }

  @Override
  public void release(Key key, Lease lease) {
    write(key, lease, RELEASE);
  }

  @Override
  public void renew(Key key, Lease lease) {
    write(key, lease, RENEW);
  }

  @Override
  public void reset(Key key, Lease lease) {
    write(key, lease, RESET);
  }

  private Written write(Key key, Lease lease, Update update) {
    Map<String, Object> values =
        Map.ofEntries(
            Map.entry(":formatVersion", FORMAT_VERSION),
            Map.entry(":inProgress", IN_PROGRESS),
            Map.entry(":released", RELEASED),
            Map.entry(":completed", COMPLETED),
            Map.entry(":zero", 0L),
            Map.entry(":one", 1L),
            Map.entry(":owner", lease.owner()),
            Map.entry(":eventId", lease.eventId() == null ? "" : lease.eventId()),
            Map.entry(":now", lease.start().toEpochMilli()),
            Map.entry(":nowSeconds", secondsRoundedUp(lease.start())),
            Map.entry(":leaseEnd", lease.end().toEpochMilli()),
            Map.entry(":ttl", secondsRoundedUp(lease.keepUntil())));
    return adapter.gateway().write(table, partitionKey(key), update, values);
  }

  private static boolean isExpired(Map<String, String> item, Lease lease) {
    String ttl = item.get("ttl");
    return ttl != null && Long.parseLong(ttl) < secondsRoundedUp(lease.start());
  }

  private static long secondsRoundedUp(Instant time) {
    return time.getEpochSecond() + (time.getNano() > 0 ? 1 : 0);
  }

  private long number(Key key, Map<String, String> item, String name) {
    String number = item.get(name);
    if (number == null) {
      throw unreadable(key);
    }
    return Long.parseLong(number);
  }

  private ServiceException unreadable(Key key) {
    return new ServiceException(
        "The item "
            + LogText.id(partitionKey(key))
            + " in "
            + table
            + " is not in format version "
            + FORMAT_VERSION
            + ". If a newer release wrote it, upgrade this consumer.",
        null);
  }

  /**
   * The digest bounds the key's length, and keeps payload values out of the table. It is taken of
   * the value as JSON writes it, since plain UTF-8 would merge values that have lone surrogates.
   */
  private static String partitionKey(Key key) {
    String value = Json.escapeUnsafe(Json.escape(key.value()));
    return escape(key.operation()) + '#' + escape(key.eventType()) + '#' + Sha256.hex(value);
  }

  private static String escape(String part) {
    return part.replace("%", "%25").replace("#", "%23");
  }
}
