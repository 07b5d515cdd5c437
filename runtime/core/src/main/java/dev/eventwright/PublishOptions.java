package dev.eventwright;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one call to publish sets differently from the defaults. Instances are immutable.
 *
 * <pre>{@code
 * reminders.publish(reminder, PublishOptions.defaults().withDelay(Duration.ofMinutes(10)));
 * }</pre>
 */
public final class PublishOptions {
  private static final PublishOptions DEFAULTS =
      new PublishOptions(null, null, null, null, null, Duration.ZERO, null);

  final @Nullable String correlationId;
  final @Nullable String tenantId;
  final @Nullable String eventId;
  final @Nullable String idempotencyKey;
  final @Nullable Instant timestamp;
  private final Duration delay;
  private final @Nullable Instant deliveryTime;

  private PublishOptions(
      @Nullable String correlationId,
      @Nullable String tenantId,
      @Nullable String eventId,
      @Nullable String idempotencyKey,
      @Nullable Instant timestamp,
      Duration delay,
      @Nullable Instant deliveryTime) {
    this.correlationId = correlationId;
    this.tenantId = tenantId;
    this.eventId = eventId;
    this.idempotencyKey = idempotencyKey;
    this.timestamp = timestamp;
    this.delay = delay;
    this.deliveryTime = deliveryTime;
  }

  /** Returns the options that change nothing. */
  public static PublishOptions defaults() {
    return DEFAULTS;
  }

  /** Sets the correlation id, in place of the current {@link Correlation}'s. */
  public PublishOptions withCorrelationId(String id) {
    return new PublishOptions(
        notBlank(id, "correlation id"),
        tenantId,
        eventId,
        idempotencyKey,
        timestamp,
        delay,
        deliveryTime);
  }

  /** Sets the tenant id, in place of the current {@link Correlation}'s. */
  public PublishOptions withTenantId(String id) {
    return new PublishOptions(
        correlationId,
        notBlank(id, "tenant id"),
        eventId,
        idempotencyKey,
        timestamp,
        delay,
        deliveryTime);
  }

  /**
   * Sets the id of a single event, in place of a random one. A broker that deduplicates does so by
   * this id, so pass the same one when you repeat a call.
   */
  public PublishOptions withEventId(String id) {
    return new PublishOptions(
        correlationId,
        tenantId,
        notBlank(id, "event id"),
        idempotencyKey,
        timestamp,
        delay,
        deliveryTime);
  }

  /** Sets the idempotency key of a single event, in place of the contract's or the event id. */
  public PublishOptions withIdempotencyKey(String key) {
    return new PublishOptions(
        correlationId,
        tenantId,
        eventId,
        notBlank(key, "idempotency key"),
        timestamp,
        delay,
        deliveryTime);
  }

  /** Sets when the event happened, in place of now. It is sent to the millisecond. */
  public PublishOptions withTimestamp(Instant time) {
    return new PublishOptions(
        correlationId,
        tenantId,
        eventId,
        idempotencyKey,
        Objects.requireNonNull(time),
        delay,
        deliveryTime);
  }

  /**
   * Has the event delivered no sooner than {@code delay} from now, in place of any delivery time.
   * Publishing fails unless the outbox or the destination can keep a delay of that length.
   *
   * <p>A delayed event gives up its place in the order of its {@code orderingKey}: the key's other
   * events do not wait for it, nor it for them.
   */
  public PublishOptions withDelay(Duration delay) {
    if (delay.isNegative()) {
      throw new IllegalArgumentException("The delay must not be negative.");
    }
    return new PublishOptions(
        correlationId, tenantId, eventId, idempotencyKey, timestamp, delay, null);
  }

  /**
   * Does what {@link #withDelay} does, with the time that is left until {@code time} when the event
   * is published. A time in the past means no delay.
   */
  public PublishOptions withDeliveryTime(Instant time) {
    return new PublishOptions(
        correlationId,
        tenantId,
        eventId,
        idempotencyKey,
        timestamp,
        Duration.ZERO,
        Objects.requireNonNull(time));
  }

  Duration delayFrom(Instant now) {
    return deliveryTime != null && deliveryTime.isAfter(now)
        ? Duration.between(now, deliveryTime)
        : delay;
  }

  private static String notBlank(String value, String name) {
    if (value.isBlank()) {
      throw new IllegalArgumentException("The " + name + " must not be blank.");
    }
    return value;
  }
}
