package dev.eventwright.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks at queues and exchanges, and creates those that are missing. What exists stays as it is,
 * whatever its arguments. It has a channel to itself, since <a
 * href="https://www.rabbitmq.com/docs/channels#error-handling">a refusal closes the channel</a>.
 */
final class Declarations implements AutoCloseable {
  private final BrokerConnection connection;
  private @Nullable Channel channel;

  Declarations(BrokerConnection connection) {
    this.connection = connection;
  }

  void exchange(String name, String type) throws BrokerException {
    createIfMissing(
        "the exchange " + name,
        on -> on.exchangeDeclarePassive(name),
        on -> on.exchangeDeclare(name, type, true));
  }

  /** Declares a direct exchange that the broker deletes with its last binding. */
  void autoDeletedExchange(String name) throws BrokerException {
    attempt(
        "Cannot declare the exchange " + name,
        on -> on.exchangeDeclare(name, "direct", true, true, Map.of()));
  }

  void queue(String name, Map<String, Object> arguments) throws BrokerException {
    createIfMissing(
        "the queue " + name,
        on -> on.queueDeclarePassive(name),
        on -> on.queueDeclare(name, true, false, false, arguments));
  }

  void bindQueue(String queue, String exchange, String key, Map<String, Object> arguments)
      throws BrokerException {
    attempt(
        "Cannot bind " + queue + " to " + exchange,
        on -> on.queueBind(queue, exchange, key, arguments));
  }

  void bindExchange(String destination, String source, String key) throws BrokerException {
    attempt(
        "Cannot bind " + destination + " to " + source,
        on -> on.exchangeBind(destination, source, key));
  }

  boolean hasExchange(String name) throws IOException {
    return !isRefused(on -> on.exchangeDeclarePassive(name), AMQP.NOT_FOUND);
  }

  int consumersOf(String queue) throws BrokerException {
    return look(queue).getConsumerCount();
  }

  /** Returns how many messages wait in a queue, leaving out those that consumers hold. */
  int messagesIn(String queue) throws BrokerException {
    return look(queue).getMessageCount();
  }

  /**
   * Returns whether a queue that this instance consumes has nothing more to deliver. A quorum queue
   * that is slow to answer is reported with no messages, but then also with no consumers.
   */
  boolean isDrained(String queue) throws BrokerException {
    AMQP.Queue.DeclareOk counts = look(queue);
    return counts.getMessageCount() == 0 && counts.getConsumerCount() > 0;
  }

  @Override
  public synchronized void close() {
    if (channel != null && channel.isOpen()) {
      connection.closeQuietly(channel);
    }
  }

  private AMQP.Queue.DeclareOk look(String queue) throws BrokerException {
    return attempt("Cannot look at the queue " + queue, on -> on.queueDeclarePassive(queue));
  }

  private <T> T attempt(String problem, Request<T> request) throws BrokerException {
    try {
      return send(request);
    } catch (IOException e) {
      throw new BrokerException(problem, e);
    }
  }

  private void createIfMissing(String what, Request<Object> find, Request<Object> create)
      throws BrokerException {
    try {
      if (isRefused(find, AMQP.NOT_FOUND) && isRefused(create, AMQP.PRECONDITION_FAILED)) {
        // Either another client has just created it in its own way, or this fails again.
        send(isRefused(find, AMQP.NOT_FOUND) ? create : find);
      }
    } catch (IOException e) {
      throw new BrokerException("Cannot declare " + what, e);
    }
  }

  private boolean isRefused(Request<Object> request, int replyCode) throws IOException {
    try {
      send(request);
      return false;
    } catch (IOException e) {
      if (BrokerException.hasCode(e, replyCode)) {
        return true;
      }
      throw e;
    }
  }

  private synchronized <T> T send(Request<T> request) throws IOException {
    Channel open = channel != null && channel.isOpen() ? channel : connection.openChannel();
    channel = open;
    return connection.call(() -> request.sendOn(open));
  }

  private interface Request<T> {
    T sendOn(Channel channel) throws IOException;
  }
}
