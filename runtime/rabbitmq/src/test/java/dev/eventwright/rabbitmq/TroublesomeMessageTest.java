package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One message's trouble stays its own, and so does the trouble of the process around it. */
class TroublesomeMessageTest extends BrokerFixture {
  private final Semaphore never = new Semaphore(0);

  @ParameterizedTest
  @CsvSource({"true, false", "false, true"})
  void aMessageThatKillsTheProcessIsDeadLetteredAlone(boolean classic, boolean ordered)
      throws Exception {
    start(mail(handling(ordered, seen::add)).classic(classic)).close();
    List<String> names = Step.names("ab", 10);
    publish(ordered, names);

    int deaths = 0;
    while (diesAt("a3", ordered)) {
      // A death just after a neighbour has finished is not noted, and there are 19 neighbours.
      assertThat(++deaths).isLessThanOrEqualTo(5 + 19);
    }

    assertThat(deaths).isGreaterThanOrEqualTo(5);
    GetResponse letter = take(deadLetters);
    assertThat(letter.getBody()).asString().contains("a3");
    assertThat(headersOf(letter)).containsEntry("eventwright.reason", "crashed");
    assertThat(letter.getMessageCount()).isZero();
    assertThat(seen).containsAll(names.stream().filter(name -> !name.equals("a3")).toList());
    if (ordered) {
      assertThat(firstSeenOf('a')).containsExactly("a1 a2 a4 a5 a6 a7 a8 a9 a10".split(" "));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void restartsBringNoMessageToTheDeliveryLimitOfAnExistingQueue(boolean ordered) throws Exception {
    // With no dead-letter exchange, so the broker would drop them.
    declareBound(queue, "#", Map.of("x-queue-type", "quorum", "x-delivery-limit", 4));
    List<String> names = Step.names("a", 20);
    publish(ordered, names);
    Semaphore started = new Semaphore(0);
    PipelineBuilder slow =
        handling(
            ordered,
            name -> {
              started.release();
              never.acquire();
            });

    for (int restart = 0; restart < 7; restart++) {
      RunningConsumer consumer = start(mail(slow));
      eventually().until(() -> started.tryAcquire());
      consumer.stop(Duration.ZERO);
    }
    start(mail(handling(ordered, seen::add)));

    eventually().untilAsserted(() -> assertThat(seen).containsAll(names));
    if (ordered) {
      awaitInOrder("a", 20);
    }
    assertThat(bare.messageCount(deadLetters)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void aHandlerThatOutlastsTheBrokersTimeoutCostsOnlyItsOwnMessage(String type) throws Exception {
    declareBound(queue, "#", Map.of("x-queue-type", type, "x-consumer-timeout", 2_000));
    Handler hangsOnTheSecond =
        name -> {
          seen.add(name);
          if (name.equals("a2")) {
            never.acquireUninterruptibly();
          }
        };
    start(mail(handling(true, hangsOnTheSecond)));

    publishSteps(Step.names("a", 4));

    GetResponse letter = take(deadLetters);
    assertThat(letter.getBody()).asString().contains("a2");
    assertThat(headersOf(letter)).containsEntry("eventwright.reason", "crashed");
    eventually().untilAsserted(() -> assertThat(seen).containsExactly("a1", "a2", "a3", "a4"));
    assertThat(bare.messageCount(deadLetters)).isZero();
    never.release();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void headersThatFillAFrameStopNeitherRetriesNorTheNeighbours(boolean classic) throws Exception {
    PipelineBuilder pipeline =
        handling(
            false,
            name -> {
              if (name.equals("huge")) {
                throw new IOException();
              }
              seen.add(name);
            });
    start(mail(pipeline).classic(classic)).close();
    // 131,072 bytes with the rest of the frame, and more once the broker counts its returns.
    Map<String, Object> headers = Map.of("tenant", "t-1", "filler", "x".repeat(131_016));
    publishBare(Job.compact("huge"), new AMQP.BasicProperties.Builder().headers(headers).build());
    bare.basicReject(bare.basicGet(queue, false).getEnvelope().getDeliveryTag(), true);
    publish("next");

    start(mail(pipeline.maxAttempts(2)));

    assertThat(headersOf(take(deadLetters)))
        .containsEntry("eventwright.attempt", "2")
        .containsEntry("eventwright.droppedHeaders", "1")
        .containsEntry("tenant", "t-1")
        .doesNotContainKey("filler");
    eventually().untilAsserted(() -> assertThat(seen).containsExactly("next"));
  }

  @Test
  void holdsFewMessagesWhenTheyAreLarge() throws Exception {
    String padding = " " + "x".repeat(100_000);
    Semaphore permits = new Semaphore(0);
    Handler oneByOne =
        name -> {
          permits.acquire();
          assertThat(name).endsWith(padding);
          seen.add(name.substring(0, name.indexOf(' ')));
        };
    RunningConsumer consumer =
        start(mail(handling(true, oneByOne)).prefetch(20).bufferBytes(1 << 20));

    publishBareSteps(Step.names("a", 60).stream().map(name -> name + padding).toList());

    // The first twenty come before their size is known. Half of the buffer holds four.
    eventually().until(() -> consumer.health().inFlight() > 20);
    permits.release(30);
    eventually().until(() -> seen.size() == 30);

    assertThat(consumer.health().inFlight()).isLessThanOrEqualTo(10);
    permits.release(30);
    awaitInOrder("a", 60);
  }

  @Test
  void learnsTheSizeOfABacklogsMessagesBeforeItTakesMany() throws Exception {
    start(mail(recordingSteps())).close();
    publishBareSteps(Step.names("a", 30).stream().map(name -> name + "x".repeat(100_000)).toList());
    awaitDepth(queue, 30);

    RunningConsumer consumer =
        start(mail(handling(true, name -> never.acquire())).prefetch(20).bufferBytes(1 << 20));

    // The first, and the four that half of the buffer holds.
    eventually().until(() -> consumer.health().inFlight() == 5);
    awaitDepth(queue, 25);
  }

  /** Runs a consumer until its network goes, as in a crash, or until all the rest is done. */
  private boolean diesAt(String killer, boolean ordered) throws Exception {
    AtomicBoolean dead = new AtomicBoolean();
    try (FaultyRelay relay = new FaultyRelay(port);
        RabbitMq relayed = RabbitMq.builder(uri(relay.port())).build()) {
      Handler handler =
          name -> {
            if (name.equals(killer)) {
              relay.refuse();
              dead.set(true);
            }
            if (dead.get()) {
              never.acquire();
            }
            seen.add(name);
          };
      RunningConsumer consumer =
          startWithoutWaiting(
              relayed
                  .consumer("mail", handling(ordered, handler))
                  .exchange(exchange)
                  .concurrency(2));
      eventually()
          .until(
              () ->
                  dead.get()
                      || (seen.stream().distinct().count() == 19
                          && bare.messageCount(deadLetters) > 0));
      consumer.stop(Duration.ZERO);
    }
    return dead.get();
  }

  private void publish(boolean ordered, List<String> names) {
    if (ordered) {
      publishSteps(names);
    } else {
      publish(names.toArray(String[]::new));
    }
  }

  private static PipelineBuilder handling(boolean ordered, Handler handler) {
    return quick(
        ordered
            ? Step.handledBy((step, context) -> handler.handle(step.name()))
            : Job.handledBy((job, context) -> handler.handle(job.jobId())));
  }

  private interface Handler {
    void handle(String name) throws Exception;
  }
}
