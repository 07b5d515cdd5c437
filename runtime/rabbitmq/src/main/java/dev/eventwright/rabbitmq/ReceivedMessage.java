package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Envelope;
import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.rabbitmq.LargeHeaders;
import dev.eventwright.internal.rabbitmq.MessageCopies;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** A message from its delivery to its acknowledgement. One thread at a time works on it. */
final class ReceivedMessage {
  /** The header that names the queue which a copy was first delivered from. */
  static final String ORIGIN = DeadLetterAttributes.ORIGIN;

  /** The header that counts failed attempts. A dead letter has none, so it can start afresh. */
  static final String FAILURES = DeadLetterAttributes.FAILURES;

  private static final String ROUTING_KEY = DeadLetterAttributes.ROUTING_KEY;

  /** An existing quorum queue may drop a message that comes back a few more times than this. */
  private static final int MANY_RETURNS = 3;

  final AMQP.BasicProperties properties;
  final BodyStore.Body body;

  /** How often a quorum queue has had the message back. It is always 0 on a classic queue. */
  final int returns;

  /** The value of the contract's {@code orderingKey}, if it has one. */
  @Nullable String orderingKey;

  /** Whether its type is known to have no ordering key, so that any instance may run it. */
  boolean unordered;

  /** Whether an earlier delivery may have started it. */
  boolean mayHaveRun;

  int failures;

  private final Envelope envelope;
  private final QueueReader.Window window;
  private final @Nullable String givenId;
  private final long bodyHash;
  private @Nullable String id;
  private @Nullable String fingerprint;

  ReceivedMessage(
      Envelope envelope,
      AMQP.BasicProperties properties,
      byte[] bytes,
      BodyStore bodies,
      QueueReader.Window window) {
    this.envelope = envelope;
    this.properties = properties;
    this.window = window;
    body = bodies.add(bytes, properties.getHeaders() == null ? 0 : LargeHeaders.sizeOf(properties));
    String messageId = properties.getMessageId();
    givenId = messageId == null || messageId.isBlank() ? null : messageId;
    id = givenId;
    CRC32 checksum = new CRC32();
    checksum.update(bytes);
    bodyHash = checksum.getValue();
    mayHaveRun = envelope.isRedeliver();
    returns = mayHaveRun ? Math.max(count("x-delivery-count"), count("x-acquired-count")) : 0;
    failures = count(FAILURES);
  }

  /** Returns the publisher's message id, or else one that stays the same from now on. */
  String id() {
    if (id == null) {
      id = UUID.randomUUID().toString();
    }
    return id;
  }

  boolean hasPublishersId() {
    return givenId != null;
  }

  String routingKey() {
    return envelope.getRoutingKey();
  }

  Map<String, Object> headers() {
    return Objects.requireNonNullElse(properties.getHeaders(), Map.of());
  }

  /** Returns whether it is not a redelivery, a copy or a retry. */
  boolean isFirstSight() {
    return !mayHaveRun && fingerprint == null && !headers().containsKey(ROUTING_KEY);
  }

  boolean wasOftenReturned() {
    return returns >= MANY_RETURNS;
  }

  /**
   * Returns what the messages that must not run side by side have in common: the ordering key, or
   * else the message itself, which a lost connection brings again while it is still running.
   */
  @Nullable Object schedulingKey() {
    return orderingKey != null || givenId == null ? orderingKey : List.of(givenId, bodyHash);
  }

  /** Returns a name for the message that is the same in each of its deliveries. */
  String fingerprint(byte[] bytes) {
    if (fingerprint == null) {
      fingerprint = AmqpNames.digest(String.valueOf(givenId).getBytes(UTF_8), bytes);
    }
    return fingerprint;
  }

  /** Returns false once the channel has closed, and so the broker has the message back. */
  boolean isHeld() {
    return window.isOpen();
  }

  void acknowledge() throws IOException {
    body.release();
    window.acknowledge(envelope.getDeliveryTag());
  }

  /** Returns the properties for a copy, with these headers added. */
  AMQP.BasicProperties propertiesOfCopy(String origin, Map<String, Object> addedHeaders) {
    Map<String, Object> copied = MessageCopies.headers(properties);
    copied.remove(FAILURES);
    copied.putIfAbsent(ROUTING_KEY, routingKey());
    copied.put(ORIGIN, origin);
    copied.putAll(addedHeaders);
    return MessageCopies.properties(properties, copied).messageId(id()).build();
  }

  private int count(String header) {
    return headers().get(header) instanceof Number count
        ? (int) Math.max(0, Math.min(count.longValue(), Integer.MAX_VALUE - 1))
        : 0;
  }
}
