package dev.eventwright.internal.rabbitmq;

import com.rabbitmq.client.AMQP;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What a received message keeps when it is published again to one queue. */
public final class MessageCopies {
  /** The delivery mode of a message that survives a restart of the broker. */
  public static final int PERSISTENT = 2;

  /**
   * The first two would <a href="https://www.rabbitmq.com/docs/sender-selected">route a copy to
   * further queues</a>. The broker writes the rest itself.
   */
  private static final Set<String> NOT_COPIED =
      Set.of(
          "CC",
          "BCC",
          "x-death",
          "x-first-death-exchange",
          "x-first-death-queue",
          "x-first-death-reason",
          "x-last-death-exchange",
          "x-last-death-queue",
          "x-last-death-reason",
          "x-delivery-count",
          "x-acquired-count");

  private MessageCopies() {}

  /** Returns the headers to keep, in a map that the caller may change. */
  public static Map<String, Object> headers(AMQP.BasicProperties original) {
    Map<String, Object> copied =
        new HashMap<>(Objects.requireNonNullElse(original.getHeaders(), Map.of()));
    copied.keySet().removeAll(NOT_COPIED);
    return copied;
  }

  public static AMQP.BasicProperties.Builder properties(
      AMQP.BasicProperties original, Map<String, Object> headers) {
    return original
        .builder()
        .headers(headers)
        .deliveryMode(PERSISTENT)
        // It would cut a delay short, and delete a dead letter.
        .expiration(null)
        // The broker refuses a user id other than that of the connection.
        .userId(null);
  }
}
