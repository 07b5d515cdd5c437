package dev.eventwright.rabbitmq;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.internal.rabbitmq.BrokerUri;
import dev.eventwright.transport.Delivery.Capabilities;
import dev.eventwright.transport.Destination;
import java.time.Duration;
import java.util.List;

/**
 * One RabbitMQ broker or cluster: its exchanges to publish to, and consumers of them. Build one for
 * the application. It is thread-safe, connects on first use, and connects again when the connection
 * is lost.
 *
 * <pre>{@code
 * RabbitMq rabbit = RabbitMq.builder("amqp://billing:secret@broker:5672").build();
 *
 * EventPublisher publisher =
 *     EventPublisher.builder().route(Transport.RABBITMQ, rabbit.exchange()).build();
 *
 * RunningConsumer consumer = rabbit.consumer("billing", BillingPipeline.builder(billing)).build();
 * consumer.start();
 * }</pre>
 *
 * <p>All publishing shares one connection, retries and dead letters included, and each consumer has
 * its own. A broker that stops reading from publishers therefore still takes acknowledgements.
 */
public final class RabbitMq implements AutoCloseable {
  /** The exchange that publishers and consumers use unless they name another. */
  static final String DEFAULT_EXCHANGE = "domain.events";

  private final Connector connector;
  private final ConfirmingSender sender;
  private final int maxMessageBytes;
  private final boolean allowsUnroutable;

  private RabbitMq(Builder builder) {
    connector = new Connector(builder.factory, builder.addresses, builder.timeout);
    sender = new ConfirmingSender(connector, builder.timeout);
    maxMessageBytes = builder.maxMessageBytes;
    allowsUnroutable = builder.allowsUnroutable;
  }

  /**
   * Returns a builder for the broker at {@code amqp://user:password@host:5672/vhost}. With {@code
   * amqps}, the certificate and the host name are verified against the JVM's trust store.
   *
   * @throws IllegalArgumentException if {@code uri} is no such URI; the message does not quote it
   */
  public static Builder builder(String uri) {
    return new Builder(BrokerUri.toFactory(uri));
  }

  /**
   * Returns a builder that connects as {@code factory} does now, for settings that a URI cannot
   * hold. The client's automatic recovery is not used, since it misses too many kinds of failure.
   */
  public static Builder builder(ConnectionFactory factory) {
    return new Builder(factory.clone());
  }

  /** Returns the exchange {@code domain.events}, to publish to. */
  public Destination exchange() {
    return exchange(DEFAULT_EXCHANGE);
  }

  /**
   * Returns an exchange to publish to, with the event type as routing key. If it does not exist, it
   * is declared as a durable topic exchange.
   */
  public Destination exchange(String name) {
    return new ExchangeDestination(
        sender, AmqpNames.checked("exchange", name), maxMessageBytes, !allowsUnroutable);
  }

  /**
   * Returns a builder for a consumer of the queue {@code <service>.<exchange>}. All instances of a
   * service share that queue.
   *
   * <p>It builds {@code pipeline} now and does not change it. The pipeline's dead-letter queue and
   * visibility settings are for SQS, and are not used.
   *
   * @throws IllegalStateException if the pipeline cannot be built
   */
  public RabbitMqConsumerBuilder consumer(String service, PipelineBuilder pipeline) {
    return new RabbitMqConsumerBuilder(
        connector, sender, service, pipeline.buildFor(Capabilities.EXCHANGE));
  }

  /** Closes the connection for publishing. Stop the consumers first, since their retries use it. */
  @Override
  public void close() {
    sender.close();
  }

  /**
   * Collects the settings for a broker. Not thread-safe.
   *
   * <pre>{@code
   * RabbitMq.builder(uri).addresses(List.of("node1:5672", "node2:5672", "node3:5672")).build();
   * }</pre>
   */
  public static final class Builder {
    private final ConnectionFactory factory;
    private List<Address> addresses = List.of();
    private Duration timeout = Duration.ofSeconds(10);
    private int maxMessageBytes = 16 * 1024 * 1024;
    private boolean allowsUnroutable;

    private Builder(ConnectionFactory factory) {
      this.factory = factory;
    }

    /** Connects to the first of these {@code host:port} that answers, in place of the one host. */
    public Builder addresses(List<String> addresses) {
      this.addresses = addresses.stream().map(String::strip).map(Address::parseAddress).toList();
      return this;
    }

    /**
     * Sets how long connecting, declaring, a write and a confirm may each take. Default: 10
     * seconds.
     */
    public Builder timeout(Duration timeout) {
      if (timeout.compareTo(Duration.ofMillis(1)) < 0
          || timeout.compareTo(Duration.ofHours(1)) > 0) {
        throw new IllegalArgumentException("The timeout must be from 1 millisecond to 1 hour.");
      }
      this.timeout = timeout;
      return this;
    }

    /**
     * Tells publishers the broker's {@code max_message_size}. Default: 16 MiB, as in RabbitMQ 4.
     */
    public Builder maxMessageBytes(int bytes) {
      if (bytes < 1) {
        throw new IllegalArgumentException("maxMessageBytes must be at least 1.");
      }
      maxMessageBytes = bytes;
      return this;
    }

    /** Counts an event that no queue is bound for as published, although the broker drops it. */
    public Builder allowUnroutable() {
      return allowUnroutable(true);
    }

    /** Switches {@link #allowUnroutable()} on or off. */
    public Builder allowUnroutable(boolean allowed) {
      allowsUnroutable = allowed;
      return this;
    }

    /** Returns the broker. It opens no connection yet. */
    public RabbitMq build() {
      return new RabbitMq(this);
    }
  }
}
