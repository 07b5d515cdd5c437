package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.NoOpMetricsCollector;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Health;
import dev.eventwright.RunningConsumer.Status;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class LifecycleTest extends BrokerFixture {
  private final CountDownLatch gate = new CountDownLatch(1);

  @Test
  void holdsNoMoreThanItsPrefetchAndRunsNoMoreThanItsConcurrency() {
    RunningConsumer consumer = start(mail(gated()).concurrency(3).prefetch(5));

    publisherTo(rabbit, exchange).build().publishAll(Job.CONTRACT, Job.range(0, 50), FLOW);

    eventually().until(() -> seen.size() >= 3 && consumer.health().inFlight() >= 5);
    awaitDepth(queue, 45);
    assertThat(consumer.health()).isEqualTo(new Health(Status.UP, 5, ""));
    assertThat(seen).containsExactlyInAnyOrder("0", "1", "2");
    gate.countDown();
    eventually().until(() -> seen.size() == 50 && consumer.health().inFlight() == 0);
  }

  @Test
  void drainsTheRunningHandlerAndLeavesTheRestInOrderForTheNextStart() throws Exception {
    RunningConsumer consumer = start(mail(gated()));
    publish("1", "2", "3");
    eventually().until(() -> consumer.health().inFlight() == 3 && seen.size() == 1);

    CompletableFuture<Boolean> drained =
        CompletableFuture.supplyAsync(() -> consumer.stop(Duration.ofSeconds(30)));
    awaitStatus(consumer, Status.DRAINING);
    gate.countDown();

    assertThat(drained.get()).isTrue();
    assertThat(consumer.health()).isEqualTo(new Health(Status.STOPPED, 0, ""));
    assertThat(seen).containsExactly("1");
    awaitDepth(queue, 2);
    consumer.start();
    eventually().untilAsserted(() -> assertThat(seen).containsExactly("1", "2", "3"));
  }

  @Test
  void interruptsAHandlerThatOutlastsTheGracePeriodAndKeepsItsMessage() throws Exception {
    RunningConsumer consumer = start(mail(gated()));
    publish("1");
    eventually().until(() -> seen.size() == 1);

    assertThat(consumer.stop(Duration.ofMillis(50))).isFalse();

    assertThat(headersOf(take(queue))).doesNotContainKey("eventwright.failures");
  }

  @Test
  void waitsForABrokerThatIsDownAtTheStartAndComesBackAfterALostConnection() throws Exception {
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed = RabbitMq.builder(uri(relay.port())).build()) {
      relay.refuse();
      RunningConsumer consumer =
          startWithoutWaiting(relayed.consumer("mail", gated()).exchange(exchange));
      awaitStatus(consumer, Status.DOWN);
      assertThat(consumer.health().problem())
          .startsWith("Cannot connect to RabbitMQ at 127.0.0.1:" + relay.port());

      relay.accept();
      awaitStatus(consumer, Status.UP);
      publish("1", "2");
      eventually().until(() -> consumer.health().inFlight() == 2 && seen.size() == 1);

      relay.refuse();
      awaitStatus(consumer, Status.DOWN);
      awaitDepth(queue, 2);
      gate.countDown();
      relay.accept();

      // The first ended when it could not be acknowledged, and is not run again.
      eventually().untilAsserted(() -> assertThat(seen).containsExactly("1", "2"));
      eventually().until(() -> consumer.health().inFlight() == 0);
    }
  }

  @Test
  void comesBackAfterTheBrokerClosesItsChannel() throws Exception {
    AtomicReference<Channel> consuming = new AtomicReference<>();
    ConnectionFactory factory = new ConnectionFactory();
    factory.setUri(uri(port));
    factory.setMetricsCollector(
        new NoOpMetricsCollector() {
          @Override
          public void basicConsume(Channel channel, String consumerTag, boolean autoAck) {
            consuming.set(channel);
          }
        });
    try (RabbitMq watched = RabbitMq.builder(factory).build()) {
      start(watched.consumer("mail", recording()).exchange(exchange));
      Channel first = eventually().until(consuming::get, Objects::nonNull);

      // An unknown tag is an error of the channel, and leaves the connection open.
      first.basicAck(99, false);
      eventually().until(() -> !first.isOpen());
      publish("1");

      eventually().until(() -> seen.contains("1"));
      assertThat(first.getCloseReason().getMessage()).contains("unknown delivery tag 99");
    }
  }

  @Test
  void comesBackAfterItsQueueIsDeleted() throws Exception {
    start(mail(recording()));

    bare.queueDelete(queue);

    eventually()
        .until(
            () ->
                publisherTo(rabbit, exchange)
                    .build()
                    .tryPublish(Job.CONTRACT, new Job("1"), FLOW)
                    .published());
    eventually().until(() -> seen.contains("1"));
  }

  @Test
  void stopsAlthoughTheBrokerNoLongerAnswers() throws Exception {
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed =
            RabbitMq.builder(uri(relay.port())).timeout(Duration.ofHours(1)).build()) {
      RunningConsumer consumer = start(relayed.consumer("mail", recording()).exchange(exchange));
      relay.swallow();

      assertThat(CompletableFuture.supplyAsync(() -> consumer.stop(Duration.ZERO)))
          .succeedsWithin(Duration.ofSeconds(8))
          .isEqualTo(true);
      eventually().atMost(Duration.ofSeconds(8)).until(() -> bare.consumerCount(queue) == 0);
    }
  }

  private PipelineBuilder gated() {
    return quick(
        Job.handledBy(
            (job, context) -> {
              seen.add(job.jobId());
              gate.await();
            }));
  }
}
