package dev.eventwright.rabbitmq;

import dev.eventwright.internal.service.MessageSource;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a consumer connected. Whatever ends a connection's work, the cure is the same: a new
 * connection, on which all that is missing is declared again.
 *
 * <p>A stop neither cancels nor rejects. What has not started stays unacknowledged, and returns to
 * the queue when the channel closes.
 */
final class QueueSource implements MessageSource {
  /** The broker names its limit only when it closes a channel for passing it. */
  private static final Pattern TIMEOUT_IN_REPLY = Pattern.compile("Timeout value used: (\\d+) ms");

  /** https://www.rabbitmq.com/docs/consumers#acknowledgement-timeout */
  private static final Duration USUAL_TIMEOUT = Duration.ofMinutes(30);

  private final ConsumerParts parts;
  private final Connector connector;
  private volatile @Nullable ConnectedConsumer current;

  /** Null until the broker has ended a subscription for want of an acknowledgement. */
  private @Nullable Duration acknowledgementTimeout;

  QueueSource(ConsumerParts parts, Connector connector) {
    this.parts = parts;
    this.connector = connector;
  }

  @Override
  public void receive() throws IOException, InterruptedException {
    Topology topology = parts.settings().topology();
    BrokerConnection connection = connector.connect("eventwright " + topology.queue());
    ConnectedConsumer consumer = null;
    try {
      consumer = new ConnectedConsumer(parts, connection, current);
      current = consumer;
      if (parts.run().isStopping()) {
        return;
      }
      consumer.start();
      parts.run().markUp();
      while (consumer.keepGoing()) {
        if (acknowledgementTimeout != null) {
          parts.dispatcher().abandonLongerThan(acknowledgementTimeout);
        }
      }
    } catch (IOException e) {
      throw learnFrom(consumer == null ? e : consumer.firstFailure(e));
    } finally {
      if (consumer == null) {
        connection.close();
      } else {
        consumer.close();
      }
      parts.dispatcher().dropWaiting();
    }
  }

  @Override
  public int inFlight() {
    ConnectedConsumer consumer = current;
    return consumer == null ? 0 : consumer.inFlight();
  }

  @Override
  public void close() {
    ConnectedConsumer consumer = current;
    if (consumer != null) {
      consumer.close();
    }
  }

  private IOException learnFrom(IOException failure) {
    String problem = String.valueOf(failure.getMessage());
    Matcher reply = TIMEOUT_IN_REPLY.matcher(problem);
    if (reply.find()) {
      acknowledgementTimeout = Duration.ofMillis(Long.parseLong(reply.group(1)));
    } else if (acknowledgementTimeout == null && problem.endsWith(Subscription.CANCELLED)) {
      // From 4.3, the broker cancels the consumer instead, and names no limit.
      acknowledgementTimeout = USUAL_TIMEOUT;
    }
    return failure;
  }
}
