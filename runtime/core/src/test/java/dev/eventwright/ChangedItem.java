package dev.eventwright;

import dev.eventwright.internal.consume.StreamDelivery;
import java.time.Instant;
import java.util.Optional;

/** A record of a table's stream. Its item is null if it is malformed. */
record ChangedItem(String tableName, Kind kind, String item)
    implements FirstDelivery, StreamDelivery, ItemChange {
  ChangedItem(String tableName, Kind kind) {
    this(tableName, kind, "{\"id\":\"a\"}");
  }

  @Override
  public ItemChange change() {
    return this;
  }

  @Override
  public Instant changedAt() {
    return Instant.parse("2026-01-02T03:03:00Z");
  }

  @Override
  public String messageId() {
    return "r-1";
  }

  @Override
  public String idempotencyKey() {
    return tableName + ":r-1";
  }

  @Override
  public String body() {
    return "{}";
  }

  @Override
  public String origin() {
    return "stream";
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.STREAM;
  }

  @Override
  public boolean expired() {
    return false;
  }

  @Override
  public String sequenceNumber() {
    return "1";
  }

  @Override
  public JsonValue keys() {
    return JsonValue.parse("{}");
  }

  @Override
  public <T> Optional<T> newImage(EventContract<T> contract) {
    return Optional.empty();
  }

  @Override
  public <T> Optional<T> oldImage(EventContract<T> contract) {
    return Optional.empty();
  }
}
