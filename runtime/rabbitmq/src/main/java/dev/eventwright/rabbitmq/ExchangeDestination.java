package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.rabbitmq.client.AMQP;
import dev.eventwright.internal.BareAttributes;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.internal.rabbitmq.MessageCopies;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Publishes each event as one persistent message, with its type as the routing key. */
final class ExchangeDestination implements Destination {
  private static final int MAX_UNCONFIRMED = 1_000;

  private final ConfirmingSender sender;
  private final String exchange;
  private final int maxMessageBytes;
  private final boolean mandatory;
  private volatile boolean knownToExist;

  ExchangeDestination(
      ConfirmingSender sender, String exchange, int maxMessageBytes, boolean mandatory) {
    this.sender = sender;
    this.exchange = exchange;
    this.maxMessageBytes = maxMessageBytes;
    this.mandatory = mandatory;
  }

  @Override
  public String name() {
    return exchange;
  }

  @Override
  public int maxBatchSize() {
    return MAX_UNCONFIRMED;
  }

  @Override
  public long maxBatchBytes() {
    return maxMessageBytes;
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return event.body().getBytes(UTF_8).length;
  }

  @Override
  public boolean ordered() {
    // The broker can refuse one message of a call and take the next, so a retry would overtake.
    return true;
  }

  @Override
  public String groupOf(OutgoingEvent event) {
    return BrokerRules.groupByKeyOrAlone(event);
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    List<OutgoingMessage> messages = new ArrayList<>(batch.size());
    for (OutgoingEvent event : batch) {
      messages.add(toMessage(event));
    }
    try {
      if (!knownToExist) {
        try (Declarations broker = new Declarations(sender.unblockedConnection())) {
          broker.exchange(exchange, "topic");
        }
        knownToExist = true;
      }
      List<Rejection> rejections = sender.send(messages, mandatory);
      if (!rejections.isEmpty() && rejections.stream().anyMatch(Rejection::retryable)) {
        // A deleted exchange closes the channel, so look for it again before the retry.
        knownToExist = false;
      }
      return rejections;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The thread was interrupted before RabbitMQ confirmed.", e);
    }
  }

  private OutgoingMessage toMessage(OutgoingEvent event) {
    Map<String, String> headers = event.traceHeaders();
    Map<String, String> extra = event.extraAttributes();
    if (!extra.isEmpty()) {
      headers = new HashMap<>(headers);
      headers.putAll(extra);
      headers.remove(OutgoingEvent.CONTENT_TYPE);
      headers.remove(BareAttributes.ROUTING_KEY);
    }
    AMQP.BasicProperties properties =
        new AMQP.BasicProperties.Builder()
            .contentType(extra.getOrDefault(OutgoingEvent.CONTENT_TYPE, "application/json"))
            .deliveryMode(MessageCopies.PERSISTENT)
            .messageId(ifItFits(event.eventId()))
            .correlationId(ifItFits(event.correlationId()))
            .headers(headers.isEmpty() ? null : Map.copyOf(headers))
            .build();
    String routingKey = extra.getOrDefault(BareAttributes.ROUTING_KEY, event.eventType());
    return new OutgoingMessage(exchange, routingKey, properties, event.body().getBytes(UTF_8));
  }

  private static @Nullable String ifItFits(String id) {
    return AmqpNames.fits(id) ? id : null;
  }
}
