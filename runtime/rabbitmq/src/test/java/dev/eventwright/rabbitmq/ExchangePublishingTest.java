package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.rabbitmq.client.GetResponse;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishException;
import dev.eventwright.PublishResult;
import dev.eventwright.Timing;
import dev.eventwright.internal.TimeLimit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExchangePublishingTest extends BrokerFixture {
  @Test
  void sendsAPersistentMessageWithTheEventTypeAsRoutingKey() throws Exception {
    declareBound(queue, "job.*", Map.of());

    publisher().publish(Job.CONTRACT, new Job("Zoë"), FLOW.withEventId("e-1"));

    GetResponse message = take(queue);
    assertThat(message.getEnvelope().getRoutingKey()).isEqualTo("job.created");
    assertThat(message.getProps().getDeliveryMode()).isEqualTo(2);
    assertThat(message.getProps().getMessageId()).isEqualTo("e-1");
    assertThat(message.getProps().getCorrelationId()).isEqualTo("c-1");
    assertThat(message.getProps().getContentType()).isEqualTo("application/json");
    assertThat(new String(message.getBody(), UTF_8))
        .startsWith("{\"eventId\":\"e-1\"")
        .contains("\"payload\":{\"jobId\":\"Zoë\"}");
  }

  @Test
  void leavesAnIdThatIsTooLongForAPropertyInTheEnvelope() throws Exception {
    declareBound(queue, "#", Map.of());

    publisher().publish(Job.CONTRACT, new Job("1"), FLOW.withCorrelationId("é".repeat(128)));

    GetResponse message = take(queue);
    assertThat(message.getProps().getCorrelationId()).isNull();
    assertThat(new String(message.getBody(), UTF_8)).contains("é".repeat(128));
  }

  @Test
  void reportsAnEventThatNoQueueIsBoundForUnlessThatIsAllowed() throws Exception {
    assertThatThrownBy(() -> publish("1"))
        .isInstanceOf(PublishException.class)
        .hasMessageContaining(
            "NO_ROUTE: no queue is bound for job.created on the exchange '" + exchange);

    try (RabbitMq lenient = RabbitMq.builder(uri(port)).allowUnroutable().build()) {
      EventPublisher publisher = publisherTo(lenient, exchange).build();
      assertThat(publisher.tryPublish(Job.CONTRACT, new Job("1"), FLOW).published()).isTrue();
    }
  }

  @Test
  void tellsWhichEventsAFullQueueRefused() throws Exception {
    declareBound(queue, "#", Map.of("x-max-length", 2, "x-overflow", "reject-publish"));

    PublishException failure =
        catchThrowableOfType(PublishException.class, () -> publish("1", "2", "3", "4"));

    assertThat(failure).hasMessageContaining("basic.nack");
    assertThat(failure.results())
        .extracting(PublishResult::published)
        .containsExactly(true, true, false, false);
  }

  @Test
  void keepsTheOrderOfABatchThatTakesSeveralCalls() throws Exception {
    start(mail(recording()));
    List<Job> jobs = Job.range(0, 2_100);

    publisher().publishAll(Job.CONTRACT, jobs, FLOW);

    eventually().until(() -> seen.size() >= 2_100);
    assertThat(seen).isEqualTo(jobs.stream().map(Job::jobId).toList());
  }

  @Test
  void publishesFromMoreThreadsThanItHasChannels() throws Exception {
    declareBound(queue, "#", Map.of());
    EventPublisher publisher = publisher();
    Callable<List<String>> five = () -> publisher.publishAll(Job.CONTRACT, Job.range(0, 5), FLOW);
    ExecutorService threads = Executors.newFixedThreadPool(100);

    for (Future<?> call : threads.invokeAll(IntStream.range(0, 200).mapToObj(n -> five).toList())) {
      call.get();
    }
    threads.shutdown();

    assertThat(bare.messageCount(queue)).isEqualTo(1_000);
  }

  @Test
  void declaresADeletedExchangeAgain() throws Exception {
    try (RabbitMq lenient = RabbitMq.builder(uri(port)).allowUnroutable().build()) {
      EventPublisher publisher = publisherTo(lenient, exchange).build();
      publisher.publish(Job.CONTRACT, new Job("1"), FLOW);
      bare.exchangeDelete(exchange);

      assertThat(publisher.tryPublish(Job.CONTRACT, new Job("2"), FLOW).failure()).isNull();
    }
  }

  @Test
  void refusesAnEventAboveTheSizeLimitAndSendsItsNeighbours() throws Exception {
    declareBound(queue, "#", Map.of());
    try (RabbitMq small = RabbitMq.builder(uri(port)).maxMessageBytes(1_000).build()) {
      List<Job> jobs = List.of(new Job("1"), new Job("é".repeat(500)), new Job("3"));

      assertThatThrownBy(
              () -> publisherTo(small, exchange).build().publishAll(Job.CONTRACT, jobs, FLOW))
          .hasMessageContaining("the limit is 1000");
      assertThat(bare.messageCount(queue)).isEqualTo(2);
    }
  }

  @Test
  void failsWhenNoConfirmComesAndGoesOnOverANewConnection() throws Exception {
    declareBound(queue, "#", Map.of());
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed =
            RabbitMq.builder(uri(relay.port())).timeout(Duration.ofSeconds(2)).build()) {
      EventPublisher publisher = publisherTo(relayed, exchange).build();
      publisher.publish(Job.CONTRACT, new Job("1"), FLOW);

      relay.swallow();
      assertThatThrownBy(() -> publisher.publish(Job.CONTRACT, new Job("2"), FLOW))
          .hasMessageContaining("RabbitMQ did not confirm within 2000 ms");

      relay.refuse();
      relay.accept();
      eventually().until(() -> publisher.tryPublish(Job.CONTRACT, new Job("3"), FLOW).published());
      assertThat(bare.messageCount(queue)).isEqualTo(2);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void givesUpAWriteThatNothingReadsAndGoesOnOverANewConnection() throws Exception {
    declareBound(queue, "#", Map.of());
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed =
            RabbitMq.builder(uri(relay.port())).timeout(Duration.ofSeconds(2)).build()) {
      EventPublisher publisher = publisherTo(relayed, exchange).build();
      publisher.publish(Job.CONTRACT, new Job("1"), FLOW);

      relay.freeze();

      // Far more than the sockets' buffers hold.
      Job large = new Job("x".repeat(15_000_000));
      assertThatThrownBy(() -> publisher.publish(Job.CONTRACT, large, FLOW))
          .hasMessageContaining("RabbitMQ did not answer within 2000 ms");
      publisher.publish(Job.CONTRACT, new Job("2"), FLOW);
      assertThat(bare.messageCount(queue)).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void endsACallAtTheDeadlineOfALambdaFunction(boolean connected) throws Exception {
    declareBound(queue, "#", Map.of());
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed =
            RabbitMq.builder(uri(relay.port())).timeout(Duration.ofHours(1)).build()) {
      EventPublisher publisher = publisherTo(relayed, exchange).build();
      if (connected) {
        publisher.publish(Job.CONTRACT, new Job("1"), FLOW);
      }
      relay.swallow();

      TimeLimit limit = TimeLimit.until(Instant.now().plusMillis(300), Timing.system());
      try (limit) {
        assertThat(publisher.tryPublish(Job.CONTRACT, new Job("2"), FLOW).published()).isFalse();
      }
    }
  }

  @Test
  void namesARefusedLoginWithoutThePassword() {
    try (RabbitMq wrong = RabbitMq.builder("amqp://guest:mistyped@127.0.0.1:" + port).build()) {
      assertThatThrownBy(
              () -> publisherTo(wrong, exchange).build().publish(Job.CONTRACT, new Job("1"), FLOW))
          .hasMessageContaining("Cannot connect to RabbitMQ at 127.0.0.1:" + port)
          .hasMessageContaining("ACCESS_REFUSED")
          .hasMessageNotContaining("mistyped");
    }
  }

  @Test
  void triesEachAddressOfACluster() throws Exception {
    declareBound(queue, "#", Map.of());
    try (FaultyRelay down = new FaultyRelay(port);
        RabbitMq cluster =
            RabbitMq.builder(uri(down.port()))
                .addresses(List.of("127.0.0.1:" + down.port(), " 127.0.0.1:" + port))
                .build()) {
      down.refuse();

      publisherTo(cluster, exchange).build().publish(Job.CONTRACT, new Job("1"), FLOW);

      assertThat(bare.messageCount(queue)).isEqualTo(1);
    }
  }

  @Test
  void doesNotConnectAgainOnceClosed() {
    rabbit.close();

    assertThatThrownBy(() -> publish("1")).hasMessageContaining("This RabbitMq has been closed");
  }

  private EventPublisher publisher() {
    return publisherTo(rabbit, exchange).build();
  }
}
