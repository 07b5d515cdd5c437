package dev.eventwright.internal.cli.dlq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import com.rabbitmq.client.ShutdownSignalException;
import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.rabbitmq.BrokerReplies;
import dev.eventwright.internal.rabbitmq.LargeHeaders;
import dev.eventwright.internal.rabbitmq.MessageCopies;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A dead-letter queue on RabbitMQ. Letters are fetched and not acknowledged, so the broker puts
 * them back when the connection ends.
 */
final class RabbitMqLetterSource implements LetterSource {
  private static final int TIMEOUT_MILLIS = 30_000;

  private static final String DELIVERY_COUNT = "x-delivery-count";

  private final String queue;
  private final Connection connection;
  private final Channel reading;
  private final long depth;
  private final Map<String, GetResponse> batch = new HashMap<>();
  private final AtomicBoolean returned = new AtomicBoolean();
  private @Nullable Channel sending;
  private long fetched;
  private long read;
  private boolean renewing;

  RabbitMqLetterSource(ConnectionFactory factory, String queue) {
    this.queue = queue;
    factory.setAutomaticRecoveryEnabled(false);
    factory.setChannelRpcTimeout(TIMEOUT_MILLIS);
    try {
      connection = factory.newConnection("eventwright dlq");
      LargeHeaders.acceptOn(connection);
    } catch (IOException | TimeoutException e) {
      throw failure(
          "Cannot connect to RabbitMQ at " + factory.getHost() + ":" + factory.getPort(), e);
    }
    try {
      reading = connection.createChannel();
      depth = reading.messageCount(queue);
    } catch (IOException | IllegalArgumentException e) {
      connection.abort(TIMEOUT_MILLIS);
      throw failure("Cannot read " + queue, e);
    }
  }

  @Override
  public String queueName() {
    return queue;
  }

  @Override
  public long depth() {
    return depth;
  }

  @Override
  public List<Letter> next(int most) {
    batch.clear();
    List<Letter> letters = new ArrayList<>();
    try {
      // Anything after these arrived later, and may be a letter of this run that failed again.
      while (letters.size() < most && read < depth) {
        GetResponse message = reading.basicGet(queue, false);
        if (message == null) {
          break;
        }
        if (needsRenewal(message)) {
          renew(message);
        } else {
          read++;
          letters.add(letterOf(message));
        }
      }
    } catch (IOException | ShutdownSignalException e) {
      throw failure("Cannot read " + queue, e);
    }
    return letters;
  }

  /**
   * A quorum queue counts each letter that is put back, and <a
   * href="https://www.rabbitmq.com/docs/quorum-queues#poison-message-handling">drops it at a
   * limit</a> that AMQP cannot show. So none is put back twice. Once one letter has been moved to
   * the back, the rest follow it, to keep their order.
   */
  private boolean needsRenewal(GetResponse message) {
    fetched++;
    boolean putBackBefore =
        headersOf(message).get(DELIVERY_COUNT) instanceof Number count && count.longValue() > 0;
    renewing |= putBackBefore;
    return putBackBefore || (renewing && fetched <= depth);
  }

  /** Replaces a letter with a copy at the back of the queue, whose delivery count is 0. */
  private void renew(GetResponse message) throws IOException {
    Map<String, Object> headers = new HashMap<>(headersOf(message));
    Map<String, Object> kept = MessageCopies.headers(message.getProps());
    headers.keySet().removeIf(name -> !name.matches("x-(first|last)-death-.*"));
    kept.putAll(headers);
    publish(queue, message, kept);
    reading.basicAck(message.getEnvelope().getDeliveryTag(), false);
  }

  private Letter letterOf(GetResponse message) {
    String handle = Long.toString(message.getEnvelope().getDeliveryTag());
    batch.put(handle, message);
    Map<String, String> headers = new HashMap<>();
    headersOf(message).forEach((name, value) -> headers.put(name, String.valueOf(value)));
    // After a retry, the first death is that in a delay queue.
    String origin =
        headers.getOrDefault(DeadLetterAttributes.ORIGIN, headers.get("x-first-death-queue"));
    RedriveTarget target = origin == null ? null : RedriveTarget.queue(origin);
    String death =
        headers.getOrDefault(
            "x-last-death-reason", headers.getOrDefault("x-first-death-reason", ""));
    FailureCause cause =
        headers.containsKey(DeadLetterAttributes.REASON)
            ? FailureCause.recorded(headers)
            : FailureCause.of(death.isEmpty() ? Letter.UNKNOWN : "rabbitmq", death, "");
    return new Letter(
        handle,
        Objects.requireNonNullElse(message.getProps().getMessageId(), "#" + read),
        null,
        Letter.consumerName(headers.getOrDefault(DeadLetterAttributes.CONSUMER, ""), target, ""),
        target,
        cause,
        RedrivePayload.forQueue(
            new String(message.getBody(), StandardCharsets.UTF_8), Map.of(), null));
  }

  @Override
  public @Nullable String reasonToRefuse(RedriveTarget target, boolean chosen) {
    if (!target.equals(RedriveTarget.queue(target.name()))) {
      return "a letter on RabbitMQ can go only to queue:NAME on the same broker";
    }
    return target.name().equals(queue) ? "it would go to the dead-letter queue itself" : null;
  }

  @Override
  public Map<String, String> send(RedriveTarget target, List<Letter> letters) {
    Map<String, String> failures = new HashMap<>();
    for (Letter letter : letters) {
      GetResponse message = Objects.requireNonNull(batch.get(letter.handle()));
      Map<String, Object> headers = MessageCopies.headers(message.getProps());
      headers.keySet().removeIf(RabbitMqLetterSource::describesTheFailure);
      try {
        publish(target.name(), message, headers);
      } catch (ServiceException e) {
        failures.put(letter.handle(), String.valueOf(e.getMessage()));
      }
    }
    return failures;
  }

  /** Sends through the default exchange, which reaches the one queue, and waits for the confirm. */
  private void publish(String to, GetResponse message, Map<String, Object> headers) {
    try {
      Channel channel = sendingChannel();
      returned.set(false);
      AMQP.BasicProperties copied = MessageCopies.properties(message.getProps(), headers).build();
      channel.basicPublish(
          "", to, true, LargeHeaders.fit(copied, connection.getFrameMax()), message.getBody());
      if (!channel.waitForConfirms(TIMEOUT_MILLIS)) {
        throw new ServiceException("queue " + to + " refused the message", null);
      }
      // The broker confirms what it could not route too, but returns it first.
      if (returned.get()) {
        throw new ServiceException("queue " + to + " does not exist", null);
      }
    } catch (IOException
        | TimeoutException
        | ShutdownSignalException
        | IllegalArgumentException e) {
      sending = null;
      throw failure("Cannot send to queue " + to, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure("Cannot send to queue " + to, e);
    }
  }

  /** A refused publish closes its channel, which must not be the one that holds the letters. */
  private Channel sendingChannel() throws IOException {
    if (sending == null) {
      Channel channel = connection.createChannel();
      channel.confirmSelect();
      channel.addReturnListener(message -> returned.set(true));
      sending = channel;
    }
    return sending;
  }

  @Override
  public int delete(List<Letter> letters) {
    try {
      for (Letter letter : letters) {
        reading.basicAck(Long.parseLong(letter.handle()), false);
      }
      return 0;
    } catch (IOException | ShutdownSignalException e) {
      throw failure("Cannot delete from " + queue, e);
    }
  }

  @Override
  public List<String> gaps() {
    return read < depth
        ? List.of(ReportText.letters(depth - read) + " not reached. Another reader may have them.")
        : List.of();
  }

  @Override
  public void close() {
    try {
      // The broker answers this only after the acknowledgements before it.
      reading.abort();
    } catch (IOException e) {
      throw failure("Cannot close " + queue, e);
    } finally {
      connection.abort(TIMEOUT_MILLIS);
    }
  }

  /** The routing key is kept, since the redriven message no longer arrives under it. */
  private static boolean describesTheFailure(String header) {
    return header.startsWith(DeadLetterAttributes.PREFIX)
        && !header.equals(DeadLetterAttributes.ROUTING_KEY);
  }

  private static Map<String, Object> headersOf(GetResponse message) {
    return Objects.requireNonNullElse(message.getProps().getHeaders(), Map.of());
  }

  private static ServiceException failure(String problem, Throwable cause) {
    return new ServiceException(problem + ": " + BrokerReplies.describe(cause), cause);
  }
}
