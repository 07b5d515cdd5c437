package dev.eventwright.internal.publish;

import dev.eventwright.NonRetryableException;
import dev.eventwright.internal.large.LargeEvents;
import dev.eventwright.internal.large.Pointer;
import dev.eventwright.internal.large.PointerWriter;
import dev.eventwright.internal.large.PointerWriter.Split;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.LargeEventStore;
import dev.eventwright.transport.LargeEventStore.Location;
import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import dev.eventwright.transport.UnsendableException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A broker that also takes the events that are too large for it, by way of a bucket. Its limits
 * make no call, so an outbox stores the whole event, and the object's life begins when {@link
 * BatchSender} sends it.
 *
 * @param store null for a test's bus, which has the same limits and takes each event whole
 */
public record LargeEventDestination(
    Destination broker, BrokerRules rules, int maxEventBytes, @Nullable LargeEventStore store)
    implements Destination {

  // Two folders, so that each can have its own expiry.
  private static final String SENT = "events/";
  private static final String WAITING = "outbox/";

  private static final Location IN_A_TEST = new Location("test", "");

  /** Returns the destination itself if its broker has no form of pointer. */
  public static Destination around(
      Destination destination, int maxEventBytes, @Nullable LargeEventStore store) {
    return destination instanceof KnownBroker known && known.rules().takesPointers()
        ? new LargeEventDestination(destination, known.rules(), maxEventBytes, store)
        : destination;
  }

  /** A large event's true size is known only once it has been {@linkplain #fit fitted}. */
  @Override
  public long sizeOf(OutgoingEvent event) {
    return Math.min(broker.sizeOf(event), broker.maxBatchBytes());
  }

  @Override
  public void check(OutgoingEvent event) {
    check(event, sizeOf(event));
  }

  /** Checks an event whose {@link #sizeOf} is known. */
  void check(OutgoingEvent event, long knownSize) {
    if (!isTooLarge(event, knownSize)) {
      broker.check(event);
      return;
    }
    int size = event.body().getBytes(StandardCharsets.UTF_8).length;
    if (size > maxEventBytes) {
      throw new IllegalArgumentException(
          Limits.tooLarge(size, maxEventBytes)
              + " Raise "
              + LargeEvents.MAX_BYTES_VARIABLE
              + " for its consumers, and then for its publisher.");
    }
    OutgoingEvent small = split(event, newLocation(SENT)).small();
    if (isTooLarge(small)) {
      throw new IllegalArgumentException(
          Limits.tooLarge(broker.sizeOf(small), broker.maxBatchBytes())
              + " That is with its payload in the bucket.");
    }
    broker.check(small);
  }

  /** Returns whether {@link #fit} has work to do for an event whose {@link #sizeOf} is known. */
  boolean needsStore(OutgoingEvent event, long knownSize) {
    return store != null && (PointerWriter.isPointer(event.body()) || isTooLarge(event, knownSize));
  }

  /**
   * Returns an event that has passed {@link #check} in the form that the broker takes.
   *
   * @throws StoreFailedException if the bucket failed
   * @throws UnsendableException if the event waited in the bucket, and is lost or refused
   */
  OutgoingEvent fit(OutgoingEvent event) {
    OutgoingEvent whole = PointerWriter.isPointer(event.body()) ? fetch(event) : event;
    if (!isTooLarge(whole)) {
      return whole;
    }
    Location location = newLocation(SENT);
    Split split = split(whole, location);
    put(location, split.object());
    return split.small();
  }

  /**
   * Returns an event as an outbox is to store it. One that is too large for the outbox itself waits
   * in the bucket, and gets a new object when it is sent.
   */
  public PreparedEvent fitOutbox(PreparedEvent prepared, long outboxLimit) {
    if (store == null
        || outboxLimit == Long.MAX_VALUE
        || prepared.toBytes().length <= outboxLimit) {
      return prepared;
    }
    OutgoingEvent event = prepared.event();
    if (event.body().getBytes(StandardCharsets.UTF_8).length > maxEventBytes) {
      // The relay could not read it back. The outbox refuses it.
      return prepared;
    }
    Location location = newLocation(WAITING);
    put(location, event.body());
    return new PreparedEvent(
        prepared.transport(),
        event.withBody(PointerWriter.pointerTo(location), event.extraAttributes()));
  }

  private OutgoingEvent fetch(OutgoingEvent waiting) {
    String body;
    try {
      Pointer pointer = Objects.requireNonNull(Pointer.find(waiting.body()), "A damaged pointer");
      body = pointer.resolve(Objects.requireNonNull(store));
    } catch (NonRetryableException lost) {
      throw new UnsendableException(String.valueOf(lost.getMessage()));
    } catch (RuntimeException e) {
      throw new StoreFailedException(e);
    }
    OutgoingEvent whole = waiting.withBody(body, waiting.extraAttributes());
    RuntimeException refusal = Limits.refusal(this, whole, sizeOf(whole));
    if (refusal != null) {
      throw new UnsendableException(String.valueOf(refusal.getMessage()));
    }
    return whole;
  }

  private void put(Location location, String text) {
    try {
      Objects.requireNonNull(store).put(location, text);
    } catch (RuntimeException e) {
      throw new StoreFailedException(e);
    }
  }

  private Split split(OutgoingEvent event, Location location) {
    return rules.isBus()
        ? PointerWriter.payloadOnly(event, location)
        : PointerWriter.wholeBody(event, location);
  }

  /** Each message gets its own object, since an extended client deletes the one that it reads. */
  private Location newLocation(String subfolder) {
    Location folder = store == null ? IN_A_TEST : Objects.requireNonNull(store.folder());
    return new Location(folder.bucket(), folder.key() + subfolder + UUID.randomUUID());
  }

  /** {@link #sizeOf} stops at the limit, so only an event that reaches it is measured again. */
  private boolean isTooLarge(OutgoingEvent event, long knownSize) {
    return knownSize >= broker.maxBatchBytes() && isTooLarge(event);
  }

  private boolean isTooLarge(OutgoingEvent event) {
    return broker.sizeOf(event) > broker.maxBatchBytes();
  }

  @Override
  public @Nullable String name() {
    return broker.name();
  }

  @Override
  public int maxBatchSize() {
    return broker.maxBatchSize();
  }

  @Override
  public long maxBatchBytes() {
    return broker.maxBatchBytes();
  }

  @Override
  public Duration maxDelay(OutgoingEvent event) {
    return broker.maxDelay(event);
  }

  @Override
  public String batchKeyOf(OutgoingEvent event) {
    return broker.batchKeyOf(event);
  }

  @Override
  public boolean ordered() {
    return broker.ordered();
  }

  @Override
  public String groupOf(OutgoingEvent event) {
    return broker.groupOf(event);
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    return broker.send(batch);
  }
}
