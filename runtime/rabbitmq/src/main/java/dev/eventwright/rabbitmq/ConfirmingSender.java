package dev.eventwright.rabbitmq;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.rabbitmq.client.AMQP;
import dev.eventwright.transport.Destination.Rejection;
import java.io.IOException;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Publishes with confirms from many threads. Each call borrows a channel, so that an error which
 * closes one fails no other thread's messages.
 */
final class ConfirmingSender {
  private static final int MAX_CHANNELS = 64;

  /** No queue has the empty name, so the broker confirms this and drops it. */
  private static final List<OutgoingMessage> ALARM_PROBE =
      List.of(new OutgoingMessage("", "", new AMQP.BasicProperties(), new byte[1]));

  private final Connector connector;
  private final Duration timeout;
  private final Semaphore channels = new Semaphore(MAX_CHANNELS, true);
  private final Deque<ConfirmChannel> idle = new ConcurrentLinkedDeque<>();
  private final ReentrantLock connecting = new ReentrantLock();
  private volatile @Nullable BrokerConnection connection;
  private volatile boolean closed;

  ConfirmingSender(Connector connector, Duration timeout) {
    this.connector = connector;
    this.timeout = timeout;
  }

  /** Returns the messages that the broker did not confirm, or returned as unroutable. */
  List<Rejection> send(List<OutgoingMessage> batch, boolean mandatory)
      throws IOException, InterruptedException {
    return send(unblockedConnection(), batch, mandatory, true);
  }

  /**
   * Sends for a consumer, which must not wait for a memory or disk alarm to end, since it may be
   * the one to end it. Under an alarm this throws at once, and has sent nothing.
   */
  List<Rejection> sendUnlessBlocked(List<OutgoingMessage> batch)
      throws IOException, InterruptedException {
    BrokerConnection current = connection();
    current.requireUnblocked(0);
    // The broker tells of an alarm only in answer to a message, which it takes when the alarm ends.
    send(current, ALARM_PROBE, false, false);
    return send(current, batch, true, false);
  }

  /** Returns an open connection that the broker is reading from, after a wait if need be. */
  BrokerConnection unblockedConnection() throws IOException, InterruptedException {
    BrokerConnection current = connection();
    current.requireUnblocked(current.millisAllowed());
    return current;
  }

  /** Returns an open connection. */
  BrokerConnection connection() throws IOException, InterruptedException {
    if (!connecting.tryLock(BrokerConnection.millisAllowed(timeout), MILLISECONDS)) {
      throw new BrokerException("RabbitMQ has not accepted a connection yet.");
    }
    try {
      BrokerConnection current = connection;
      if (!closed && (current == null || !current.isOpen())) {
        current = connector.connect("eventwright publisher");
        connection = current;
      }
      if (closed || current == null) {
        close();
        throw new BrokerException("This RabbitMq has been closed.");
      }
      return current;
    } finally {
      connecting.unlock();
    }
  }

  void close() {
    closed = true;
    BrokerConnection current = connection;
    if (current != null && current.isOpen()) {
      current.close();
    }
  }

  private List<Rejection> send(
      BrokerConnection current,
      List<OutgoingMessage> batch,
      boolean mandatory,
      boolean waitsOutAlarms)
      throws IOException, InterruptedException {
    if (!channels.tryAcquire(current.millisAllowed(), MILLISECONDS)) {
      throw new BrokerException("All " + MAX_CHANNELS + " channels are waiting for RabbitMQ.");
    }
    try {
      ConfirmChannel channel = borrow();
      try {
        return channel.send(batch, mandatory, waitsOutAlarms);
      } finally {
        if (channel.isReusable()) {
          idle.push(channel);
        } else {
          channel.discard();
        }
      }
    } finally {
      channels.release();
    }
  }

  private ConfirmChannel borrow() throws IOException, InterruptedException {
    for (ConfirmChannel channel = idle.poll(); channel != null; channel = idle.poll()) {
      if (channel.isReusable()) {
        return channel;
      }
    }
    BrokerConnection current = connection();
    current.requireUnblocked(0);
    try {
      return new ConfirmChannel(current);
    } catch (IOException e) {
      throw new BrokerException("Cannot open a channel to RabbitMQ", e);
    }
  }
}
