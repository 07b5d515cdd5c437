package dev.eventwright.rabbitmq;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The channel on which a consumer receives and acknowledges. When it closes, the broker takes back
 * every message that is not acknowledged, and frees the lock on ordered events, in one step.
 */
final class Subscription {
  static final String CANCELLED = ": the broker cancelled it";

  private final BrokerConnection connection;
  private final Topology topology;
  private final Channel channel;
  private final String lost;
  private final AtomicReference<@Nullable BrokerException> failure = new AtomicReference<>();
  private int consumers;

  Subscription(BrokerConnection connection, Topology topology) throws IOException {
    this.topology = topology;
    this.connection = connection;
    lost = "Lost the subscription to " + topology.queue();
    channel = connection.openChannel();
    channel.addShutdownListener(this::fail);
  }

  /** Starts an AMQP consumer, and returns its tag. Only one thread may call this. */
  String consume(String queue, int prefetch, Consumer<Delivery> receiver) throws BrokerException {
    // Tags that sort as they were made, since older brokers take messages back in that order.
    String tag = "eventwright-" + (1_000_000_000 + consumers++);
    try {
      connection.run(() -> channel.basicQos(prefetch));
      return connection.call(
          () ->
              channel.basicConsume(
                  queue,
                  false,
                  tag,
                  false,
                  false,
                  topology.consumerArguments(queue),
                  (unused, delivery) -> delivered(delivery, receiver),
                  unused -> end(new BrokerException(lost + CANCELLED))));
    } catch (IOException e) {
      throw new BrokerException("Cannot consume " + queue, e);
    }
  }

  void cancel(String tag) throws IOException {
    connection.run(() -> channel.basicCancel(tag));
  }

  void acknowledge(long deliveryTag) throws IOException {
    connection.run(() -> channel.basicAck(deliveryTag, false));
  }

  boolean isOpen() {
    return failure.get() == null && connection.isOpen();
  }

  /** Throws what has ended the subscription, if anything has. */
  void requireOpen() throws BrokerException {
    BrokerException cause = failure.get();
    if (cause != null) {
      throw cause;
    }
  }

  /** Gives the subscription up, so that the consumer starts again from a new connection. */
  void fail(Throwable cause) {
    end(new BrokerException(lost, cause));
  }

  /**
   * Closes the connection within a second, after a last task on it. A second caller waits, or it
   * would close the socket under the last acknowledgements.
   */
  synchronized void close(Runnable lastTask) {
    end(new BrokerException(lost + ": it was closed"));
    connection.close(
        () -> {
          lastTask.run();
          // The broker answers this only after it has taken the channel's acknowledgements.
          connection.closeQuietly(channel);
        });
  }

  private void end(BrokerException cause) {
    failure.compareAndSet(null, cause);
  }

  private void delivered(Delivery delivery, Consumer<Delivery> receiver) {
    try {
      if (isOpen()) {
        receiver.accept(delivery);
      }
    } catch (RuntimeException | Error e) {
      // To go on would let later messages overtake this one.
      fail(e);
    }
  }
}
