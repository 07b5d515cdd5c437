package dev.eventwright.benchmarks.contenders;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** RabbitMQ's own Java client. */
public final class BareRabbitClient implements RabbitClient {
  private static final long MILLIS_FOR_CONFIRMS = 60_000;
  private static final ObjectReader ENVELOPES =
      PeerJson.MAPPER
          .readerFor(PeerEnvelope.class)
          .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private final ConnectionFactory broker;
  private final String name;
  private final boolean bindsJson;
  private final Channel publishing;
  private final List<Prepared> messages = new ArrayList<>();

  /**
   * Uses the exchange and the queue that are both called {@code name}.
   *
   * @param events the messages to repeat, as Eventwright writes them
   * @param bindsJson whether Jackson writes and reads each message. Otherwise the bytes are ready
   *     before the clock starts, and nothing looks at them
   */
  public BareRabbitClient(
      ConnectionFactory broker, String name, List<OutgoingEvent> events, boolean bindsJson)
      throws IOException, TimeoutException {
    this.broker = broker;
    this.name = name;
    this.bindsJson = bindsJson;
    for (OutgoingEvent event : events) {
      messages.add(new Prepared(event));
    }
    publishing = broker.newConnection().createChannel();
    publishing.confirmSelect();
  }

  @Override
  public void publish(int count) throws IOException, InterruptedException, TimeoutException {
    for (int i = 0; i < count; i++) {
      Prepared message = messages.get(i % messages.size());
      byte[] body = bindsJson ? PeerJson.MAPPER.writeValueAsBytes(message.envelope) : message.body;
      publishing.basicPublish(name, message.envelope.eventType(), true, message.properties, body);
    }
    publishing.waitForConfirmsOrDie(MILLIS_FOR_CONFIRMS);
  }

  @Override
  public AutoCloseable consume(Runnable handled) throws IOException, TimeoutException {
    Connection connection = broker.newConnection();
    Channel channel = connection.createChannel();
    channel.basicQos(PREFETCH);
    channel.basicConsume(
        name,
        false,
        (tag, message) -> {
          HandledOrders.add(
              bindsJson ? ENVELOPES.<PeerEnvelope>readValue(message.getBody()) : message.getBody());
          // Closing waits here for the last acknowledgement.
          synchronized (this) {
            handled.run();
            channel.basicAck(message.getEnvelope().getDeliveryTag(), false);
          }
        },
        tag -> {});
    return () -> {
      synchronized (this) {
        channel.close();
      }
      connection.close();
    };
  }

  private static final class Prepared {
    final byte[] body;
    final PeerEnvelope envelope;
    final AMQP.BasicProperties properties;

    Prepared(OutgoingEvent event) throws IOException {
      body = event.body().getBytes(UTF_8);
      envelope = ENVELOPES.readValue(body);
      properties =
          new AMQP.BasicProperties.Builder()
              .contentType("application/json")
              .deliveryMode(2)
              .messageId(event.eventId())
              .correlationId(event.correlationId())
              .build();
    }
  }
}
