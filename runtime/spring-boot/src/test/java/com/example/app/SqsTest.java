package com.example.app;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.spring.EventConsumers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.elasticmq.rest.sqs.SQSRestServer;
import org.elasticmq.rest.sqs.SQSRestServerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextRefreshedEvent;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Consumers on ElasticMQ, through the application's own client. */
class SqsTest extends AppFixture {
  private static final String SHIPPING =
      """
      publisher:
        queue-url: ${ORDERS}
      consumers:
        shipping-orders:
          concurrency: 2
          max-attempts: 1
          sqs: {queue-url: '${ORDERS}', dead-letter-queue-url: '${DEAD}', wait-time: 1}
      """;

  private static SQSRestServer server;
  private static SqsClient sqs;

  private final String orders = newQueue();
  private final String dead = newQueue();
  private final Shipping shipping = new Shipping();

  @BeforeAll
  static void startServer() {
    server = SQSRestServerBuilder.withInterface("127.0.0.1").withDynamicPort().start();
    int port = server.waitUntilStarted().localAddress().getPort();
    sqs =
        SqsClient.builder()
            .region(Region.US_EAST_1)
            .credentialsProvider(() -> AwsBasicCredentials.create("dummy", "dummy"))
            .endpointOverride(URI.create("http://127.0.0.1:" + port))
            .build();
  }

  @AfterAll
  static void stopServer() {
    sqs.close();
    server.stopAndWait();
  }

  @BeforeEach
  void nameQueues() {
    variables.put("ORDERS", orders);
    variables.put("DEAD", dead);
  }

  @Test
  void closingStopsAllConsumersAtOnceAndWaitsForTheirHandlers() throws Exception {
    CountDownLatch finish = new CountDownLatch(1);
    shipping.work = () -> finish.await(60, SECONDS);
    variables.put("RETURNS", newQueue());
    String returns =
        "  returns: {sqs: {queue-url: '${RETURNS}', dead-letter-queue-url: '${DEAD}', wait-time: 1}}";
    start(SHIPPING + returns, sqs, shipping, new Shipping.Returns());
    List<RunningConsumer> consumers = bean(EventConsumers.class).all();
    placeOrder();
    placeOrder();
    await().until(() -> shipping.calls.get() == 2);

    CompletableFuture<Void> closed = CompletableFuture.runAsync(context::close);

    await()
        .untilAsserted(
            () ->
                assertThat(consumers)
                    .extracting(consumer -> consumer.operation() + " " + consumer.health().status())
                    .containsExactly("shipping.orders DRAINING", "returns STOPPED"));
    assertThat(closed).isNotDone();
    finish.countDown();
    closed.get(60, SECONDS);
    assertThat(messagesIn(orders)).isZero();
    assertThat(messagesIn(dead)).isZero();
  }

  @Test
  void aHandlerThatOutlastsTheGracePeriodIsInterruptedAndItsMessageKept() {
    AtomicBoolean interrupted = new AtomicBoolean();
    shipping.work =
        () -> {
          try {
            return new CountDownLatch(1).await(20, SECONDS);
          } catch (InterruptedException e) {
            interrupted.set(true);
            throw e;
          }
        };
    start(SHIPPING + "grace-period: 50ms", sqs, shipping);
    placeOrder();
    await().until(() -> shipping.calls.get() == 1);

    context.close();

    await().untilTrue(interrupted);
    assertThat(messagesIn(orders)).isOne();
  }

  @Test
  void aStartThatFailsAfterTheConsumersHaveBegunStopsThem() {
    List<RunningConsumer> consumers = new ArrayList<>();
    class Failing implements ApplicationListener<ContextRefreshedEvent> {
      @Override
      public void onApplicationEvent(ContextRefreshedEvent event) {
        consumers.addAll(event.getApplicationContext().getBean(EventConsumers.class).all());
        throw new IllegalStateException("No cache");
      }
    }

    assertThat(refusal(SHIPPING, sqs, shipping, new Failing())).contains("No cache");

    assertThat(consumers.get(0).health().status()).hasToString("STOPPED");
  }

  @Test
  void aFailureReachesTheDeadLetterQueueAndTheMeters() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    start(SHIPPING, sqs, meters, Shipping.failing());
    assertThat(meters.get("eventwright.dead.letters").counter().count()).isZero();

    placeOrder();

    await().until(() -> meters.get("eventwright.dead.letters").counter().count() == 1);
    assertThat(sqs.receiveMessage(request -> request.queueUrl(dead)).messages())
        .extracting(Message::body)
        .singleElement()
        .asString()
        .contains("Order.Created");
    assertThat(meters.get("eventwright.up").gauge().value()).isOne();
    await().until(() -> meters.get("eventwright.in.flight").gauge().value() == 0);
  }

  @Test
  void aConsumerThatWasStartedByHandStopsWithTheContext() throws Exception {
    start(SHIPPING + "auto-startup: false", sqs, shipping);
    assertThat(health()).isEqualTo("UP {shipping.orders={status=STOPPED, inFlight=0}}");
    RunningConsumer consumer = bean(EventConsumers.class).get("shipping.orders");

    consumer.start();
    placeOrder();
    await().until(() -> shipping.calls.get() == 1);
    context.close();

    assertThat(consumer.health().status()).isEqualTo(Status.STOPPED);
  }

  @Test
  void aContextThatWasStoppedStartsAgain() {
    start(SHIPPING, sqs, shipping);

    context.stop();
    assertThat(status("shipping.orders")).isEqualTo(Status.STOPPED);
    context.start();

    await().until(() -> status("shipping.orders") == Status.UP);
  }

  @Test
  void healthIsDownWhileTheQueueIsMissing() throws Exception {
    sqs.deleteQueue(request -> request.queueUrl(orders));
    start(SHIPPING, sqs, shipping);

    await().until(() -> status("shipping.orders") == Status.DOWN);
    assertThat(health()).startsWith("DOWN {shipping.orders={status=DOWN, inFlight=0, problem=");

    sqs.createQueue(request -> request.queueName(orders.substring(orders.lastIndexOf('/') + 1)));
    await().until(() -> health().equals("UP {shipping.orders={status=UP, inFlight=0}}"));
  }

  private static String newQueue() {
    return sqs.createQueue(request -> request.queueName("q" + UUID.randomUUID())).queueUrl();
  }

  private static int messagesIn(String queue) {
    return sqs
        .getQueueAttributes(
            request ->
                request
                    .queueUrl(queue)
                    .attributeNames(
                        QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES,
                        QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE))
        .attributes()
        .values()
        .stream()
        .mapToInt(Integer::parseInt)
        .sum();
  }
}
