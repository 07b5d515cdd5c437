package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.rabbitmq.client.Channel;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishException;
import dev.eventwright.RunningConsumer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderingTest extends BrokerFixture {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsEachKeysOrderThroughRetriesConcurrencyAndAChangeOfInstance(boolean classic)
      throws Exception {
    Set<String> failedOnce = ConcurrentHashMap.newKeySet();
    PipelineBuilder pipeline =
        quick(
            Step.handledBy(
                (step, context) -> {
                  if (step.name().endsWith("7") && failedOnce.add(step.name())) {
                    throw new IOException();
                  }
                  Thread.sleep(step.name().hashCode() % 3);
                  seen.add(step.name());
                }));
    RunningConsumer first = start(mail(pipeline).classic(classic).concurrency(8));
    start(mail(pipeline).concurrency(8));
    start(mail(pipeline).concurrency(8));

    assertThat(bare.consumerCount(queue)).isOne();

    // With no routing key, id or header: only the body tells the key.
    publishBareSteps(Step.names("abcd", 100));
    eventually().until(() -> seen.size() >= 100);
    first.close();

    awaitInOrder("abcd", 100);
  }

  @Test
  void aFailingKeyStopsNoOtherEvenWithMoreEventsThanThePrefetch() throws Exception {
    AtomicBoolean broken = new AtomicBoolean(true);
    PipelineBuilder pipeline =
        Step.handledBy(
            (step, context) -> {
              if (step.name().startsWith("a") && broken.get()) {
                throw new IOException();
              }
              seen.add(step.name());
            });
    start(mail(quick(pipeline).maxAttempts(10_000)).prefetch(10));

    publishBareSteps(Step.names("ab", 60));

    awaitInOrder("b", 60);
    broken.set(false);
    awaitInOrder("ab", 60);
  }

  @Test
  void aKeyGoesOnOnceItsFailingEventIsDeadLettered() {
    PipelineBuilder pipeline =
        Step.handledBy(
            (step, context) -> {
              seen.add(step.name() + " " + context.attempt());
              if (step.name().equals("a1")) {
                throw new IOException();
              }
            });
    start(mail(quick(pipeline).maxAttempts(3)).concurrency(4));

    publishSteps(List.of("a1", "a2"));

    assertThat(headersOf(take(deadLetters))).containsEntry("eventwright.attempt", "3");
    eventually()
        .untilAsserted(() -> assertThat(seen).containsExactly("a1 1", "a1 2", "a1 3", "a2 1"));
  }

  @Test
  void ridesOutAnOutageWithTheDefaultAttempts() throws Exception {
    // The default waits and a ten-minute outage, both at a two-hundredth of their length.
    Stopwatch outage = new Stopwatch();
    PipelineBuilder pipeline =
        Step.handledBy((step, context) -> recordAfter(outage, step.name()))
            .on(Job.CONTRACT, (job, context) -> recordAfter(outage, job.jobId()))
            .backoff(Duration.ofMillis(5), Duration.ofMillis(1_500));
    start(mail(pipeline).concurrency(4));

    outage.restart();
    publishSteps(Step.names("ab", 5));
    publish("job");

    awaitInOrder("ab", 5);
    eventually().until(() -> seen.contains("job"));
    assertThat(bare.messageCount(deadLetters)).isZero();
  }

  @Test
  void eventsWithNoKeyRunOnEveryInstance() {
    CountDownLatch bothRunning = new CountDownLatch(2);
    PipelineBuilder pipeline =
        recordingSteps()
            .on(
                Job.CONTRACT,
                (job, context) -> {
                  bothRunning.countDown();
                  bothRunning.await();
                });
    start(mail(pipeline));
    start(mail(pipeline));

    // Each instance has one handler, so the first job blocks it until the other gets one.
    eventually()
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> {
              publish("1", "2");
              return bothRunning.getCount() == 0;
            });
  }

  @Test
  void mendsTheOrderOfMessagesThatAQuorumQueueGotBackInParts() throws Exception {
    start(mail(recordingSteps())).close();
    publishBareSteps(Step.names("a", 40));
    takeAndLeave(30);
    takeAndLeave(7);

    start(mail(recordingSteps()).prefetch(10));

    awaitInOrder("a", 40);
  }

  @Test
  void aPublisherSendsNoEventPastARefusedOneOfItsKey() throws Exception {
    declareBound(queue, "#", Map.of("x-max-length", 1, "x-overflow", "reject-publish"));

    PublishException failure =
        catchThrowableOfType(PublishException.class, () -> publishSteps(Step.names("a", 3)));

    assertThat(failure.results().get(0).published()).isTrue();
    assertThat(failure.results().get(1).failure()).hasMessageContaining("basic.nack");
    assertThat(failure.results().get(2).failure())
        .hasMessage("An earlier event of its ordering group failed.");
  }

  private void recordAfter(Stopwatch outage, String name) throws IOException {
    if (!outage.hasPassed(Duration.ofSeconds(3))) {
      throw new IOException();
    }
    seen.add(name);
  }

  private void takeAndLeave(int messages) throws Exception {
    CountDownLatch taken = new CountDownLatch(messages);
    try (Channel channel = bareConnection.createChannel()) {
      channel.basicQos(messages);
      channel.basicConsume(queue, false, (tag, message) -> taken.countDown(), tag -> {});
      taken.await();
    }
    awaitDepth(queue, 40);
  }
}
