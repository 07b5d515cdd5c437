package com.example.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.example.notifications.Notifications;
import com.example.recruiting.events.JobCreated;
import com.example.recruiting.events.JobCreatedPublisher;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.RunningConsumer.Status;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RabbitTest extends AppFixture {
  private static final JobCreated JOB = JobCreated.builder().jobId("j-1").companyId("c").build();

  private final String exchange = "events-" + UUID.randomUUID();
  private final List<String> mail = new CopyOnWriteArrayList<>();
  private final Notifications notifications = new Notifications((key, to, text) -> mail.add(text));
  @AutoClose private Connection connection;

  @Test
  void aConsumerOfRabbitMqEventsNeedsOnlyTheUri() throws Exception {
    Channel bare = connect();
    start("rabbitmq: {uri: '${URI}', exchange: '${EXCHANGE}'}", notifications);
    await().until(() -> status("notification-service") == Status.UP);

    bean(JobCreatedPublisher.class).publish(JOB, FLOW);

    await().untilAsserted(() -> assertThat(mail).containsExactly("Job j-1 is posted."));
    assertThat(bare.consumerCount("notification-service." + exchange)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "prefetch: 5, false",
    "quorum: true, false",
    "quorum: false, true",
    "classic: true, true"
  })
  void theQueueAndTheEnvelopeAreAsConfigured(String setting, boolean classic) throws Exception {
    Channel bare = connect();
    start(
        """
        rabbitmq: {uri: '${URI}', exchange: '${EXCHANGE}', compact-envelope: true}
        consumers:
          notification-service:
            max-attempts: 1
            rabbitmq: {queue: 'mail-${EXCHANGE}', %s, binding-keys: [job.*]}
        """
            .formatted(setting),
        new Notifications(
            (key, to, text) -> {
              throw new IllegalStateException();
            }));
    await().until(() -> status("notification-service") == Status.UP);

    bean(JobCreatedPublisher.class).publish(JOB, FLOW);

    String deadLetters = "mail-" + exchange + ".dlq";
    GetResponse letter = await().until(() -> bare.basicGet(deadLetters, true), Objects::nonNull);
    assertThat(new String(letter.getBody(), UTF_8)).contains("\"type\":\"job.created\"");
    // The broker refuses a declaration that differs from the queue.
    bare.queueDeclare(
        deadLetters,
        true,
        false,
        false,
        classic
            ? Map.of("x-queue-type", "classic")
            : Map.of("x-queue-type", "quorum", "x-delivery-limit", 2147483647));
  }

  @Test
  void aClassThatMakesDemandsForSqsRunsUnchanged() throws Exception {
    Channel bare = connect();
    start(
        """
        rabbitmq: {uri: '${URI}'}
        consumers: {shipping-orders: {rabbitmq: {exchange: '${EXCHANGE}'}}}
        """,
        new Shipping());
    await().until(() -> status("shipping.orders") == Status.UP);

    bare.basicPublish(exchange, "", null, "not JSON".getBytes(UTF_8));

    await().until(() -> bare.messageCount("shipping.orders." + exchange + ".dlq") == 1);
  }

  @Test
  void aSilentBrokerHoldsUpNeitherTheStartNorTheHealthCheck() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
      variables.put("URI", "amqp://127.0.0.1:" + silent.getLocalPort());

      start("rabbitmq: {uri: '${URI}', timeout: 10m}", notifications);

      assertThat(health())
          .isEqualTo("OUT_OF_SERVICE {notification-service={status=STARTING, inFlight=0}}");
    }
  }

  private Channel connect() throws Exception {
    String port = System.getenv("EVENTWRIGHT_TEST_RABBITMQ_PORT");
    assumeTrue(port != null, "It needs RabbitMQ: run it with .ci/with-servers.");
    String uri = "amqp://guest:guest@127.0.0.1:" + port;
    variables.put("URI", uri);
    variables.put("EXCHANGE", exchange);
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(uri);
    connection = factory.newConnection();
    return connection.createChannel();
  }
}
