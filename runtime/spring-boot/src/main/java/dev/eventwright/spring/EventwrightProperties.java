package dev.eventwright.spring;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.unit.DataSize;

/**
 * The settings under {@code eventwright}. IDEs show each description below, so they have no markup.
 *
 * @param autoStartup Whether consumers start with the application.
 * @param gracePeriod How long running handlers may take when the application stops.
 * @param consumers Settings of each consumer, by its operation name with dashes for dots.
 */
@ConfigurationProperties(EventwrightProperties.PREFIX)
record EventwrightProperties(
    @DefaultValue("true") boolean autoStartup,
    @DefaultValue("25s") @DurationUnit(ChronoUnit.SECONDS) Duration gracePeriod,
    @DefaultValue Map<String, ConsumerProperties> consumers,
    @DefaultValue Publisher publisher,
    @DefaultValue Outbox outbox,
    @DefaultValue LargeEvents largeEvents,
    @DefaultValue Rabbitmq rabbitmq) {
  static final String PREFIX = "eventwright";

  EventwrightProperties {
    if (gracePeriod.isNegative()) {
      throw new IllegalArgumentException("eventwright.grace-period must not be negative.");
    }
  }

  /**
   * Where events go.
   *
   * @param queueUrl URL of the queue for events whose transport is sqs. Defaults to
   *     EVENT_QUEUE_URL.
   * @param topicArn ARN of the topic for events whose transport is sns. Defaults to
   *     EVENT_TOPIC_ARN.
   * @param busName Name or ARN of the bus for events whose transport is eventbridge. Defaults to
   *     EVENT_BUS_NAME.
   * @param routes Queue URL, topic ARN, bus name or exchange for single event types, in place of
   *     that of their transport.
   * @param correlateHttpRequests Whether each servlet request runs in a correlation, taken from its
   *     headers or new.
   * @param newCorrelationIdWhenMissing Whether an event that is published outside any correlation
   *     starts a new one, rather than fail.
   * @param warnAndSkipWhenNoDestination Whether an event with no destination is logged and dropped,
   *     rather than fail. Meant for local runs.
   * @param allowInsideTransaction Whether an event that is published inside a transaction is sent
   *     at once, and stays sent if that rolls back.
   */
  record Publisher(
      @Nullable String queueUrl,
      @Nullable String topicArn,
      @Nullable String busName,
      @DefaultValue Map<String, String> routes,
      @DefaultValue("true") boolean correlateHttpRequests,
      boolean newCorrelationIdWhenMissing,
      boolean warnAndSkipWhenNoDestination,
      boolean allowInsideTransaction) {}

  /**
   * The tables of eventwright-jdbc.
   *
   * @param createTables Whether to create the tables if they are missing.
   * @param service Name of the service that the tables belong to. Defaults to
   *     spring.application.name, or else the name of the application's class.
   * @param tablePrefix Start of each table's name, which may include a schema. Defaults to
   *     eventwright_.
   * @param dataSource Name of the DataSource bean that holds the tables. Defaults to the primary
   *     one.
   * @param relay Whether this instance sends the outbox's events.
   */
  record Outbox(
      boolean createTables,
      @Nullable String service,
      @Nullable String tablePrefix,
      @Nullable String dataSource,
      @DefaultValue("true") boolean relay) {}

  /**
   * The buckets of eventwright-s3.
   *
   * @param bucket Bucket, or bucket/folder, that large events are written to and read from.
   *     Defaults to LARGE_EVENTS_BUCKET.
   * @param readFrom Other buckets or folders that consumers may read. Defaults to
   *     LARGE_EVENTS_READ_FROM.
   * @param maxSize Largest event. Defaults to LARGE_EVENTS_MAX_BYTES, or else 10MB.
   */
  record LargeEvents(
      @Nullable String bucket, @DefaultValue List<String> readFrom, @Nullable DataSize maxSize) {
    LargeEvents {
      bucket = Settings.text(bucket);
    }
  }

  /**
   * The RabbitMQ broker.
   *
   * @param uri URI of the broker, such as amqp://user:password@host:5672/vhost.
   * @param addresses Nodes of a cluster, each as host:port, in place of the host in the URI.
   * @param exchange Exchange that events are published to and consumed from.
   * @param timeout How long connecting, declaring and a confirm may each take. Defaults to 10s.
   * @param maxMessageSize Largest message that the broker takes. Defaults to 16MB.
   * @param allowUnroutable Whether an event that no queue is bound for counts as published.
   * @param compactEnvelope Whether to write the compact envelope, which has no event id.
   */
  record Rabbitmq(
      @Nullable String uri,
      @DefaultValue List<String> addresses,
      @DefaultValue("domain.events") String exchange,
      @DurationUnit(ChronoUnit.SECONDS) @Nullable Duration timeout,
      @Nullable DataSize maxMessageSize,
      boolean allowUnroutable,
      boolean compactEnvelope) {
    /** Leaves out the URI, which holds a password. */
    @Override
    public String toString() {
      return "Rabbitmq[exchange=" + exchange + "]";
    }
  }
}
