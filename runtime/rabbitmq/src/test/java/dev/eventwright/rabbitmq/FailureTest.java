package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.GetResponse;
import dev.eventwright.NonRetryableException;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest extends BrokerFixture {
  @Test
  void waitsOneTwoAndFourSecondsAndNoOtherServiceSeesTheRetries() throws Exception {
    List<Long> callMillis = new CopyOnWriteArrayList<>();
    List<Integer> attempts = new CopyOnWriteArrayList<>();
    start(
        mail(
            Job.handledBy(
                    (job, context) -> {
                      callMillis.add(System.nanoTime() / 1_000_000);
                      attempts.add(context.attempt());
                      throw new IOException();
                    })
                .maxAttempts(4)));
    start(rabbit.consumer("search", recording()).exchange(exchange));

    publish("1");
    GetResponse letter = take(deadLetters);

    assertThat(attempts).containsExactly(1, 2, 3, 4);
    // The broker counts whole milliseconds. The upper bounds allow for a busy machine.
    assertThat(callMillis.get(1) - callMillis.get(0)).isBetween(995L, 3_900L);
    assertThat(callMillis.get(2) - callMillis.get(1)).isBetween(1_995L, 3_900L);
    assertThat(callMillis.get(3) - callMillis.get(2)).isBetween(3_995L, 7_900L);
    assertThat(headersOf(letter))
        .containsEntry("eventwright.reason", "retryable_error")
        .containsEntry("eventwright.attempt", "4")
        .containsEntry("eventwright.consumer", "jobs")
        .containsEntry("eventwright.origin", queue)
        .containsEntry("eventwright.routingKey", "job.created")
        .doesNotContainKeys("eventwright.failures", "x-death");
    assertThat(seen).containsExactly("1");
    assertThat(bare.messageCount("search." + exchange + ".dlq")).isZero();
    for (String delay : List.of("1000", "2000", "4000")) {
      awaitDepth(queue + ".delay." + delay, 0);
    }
  }

  @Test
  void needsNoSqsSettingsForAClassThatAlsoRunsOnLambda() throws Exception {
    start(mail(recording().environment(Map.of()).requireDeadLetterQueue().visibilityHeartbeat()));

    publishBare("not JSON", null);

    assertThat(headersOf(take(deadLetters))).containsEntry("eventwright.reason", "unreadable");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsTheBytesAndHeadersOfAMessageThatCannotBeRead(boolean classic) throws Exception {
    RunningConsumer consumer = start(mail(recording()).classic(classic));
    byte[] body = {(byte) 0xFF, 0, '{'};

    bare.basicPublish(exchange, "", properties().headers(Map.of("tenant", 7)).build(), body);

    GetResponse letter = take(deadLetters);
    assertThat(letter.getBody()).isEqualTo(body);
    assertThat(letter.getProps().getDeliveryMode()).isEqualTo(2);
    assertThat(letter.getProps().getHeaders()).containsEntry("tenant", 7);
    assertThat(headersOf(letter)).containsEntry("eventwright.reason", "unreadable");
    assertThat(consumer.stop(Duration.ofSeconds(10))).isTrue();
    assertThat(bare.messageCount(queue)).isZero();
  }

  @Test
  void aCopyNeitherExpiresNorGoesWhereTheOriginalWasCopiedTo() throws Exception {
    String other = "other." + exchange;
    bare.queueDeclare(other, true, false, false, Map.of());
    start(mail(failing(new IOException()).maxAttempts(2)));

    publishBare(
        Job.compact("1"),
        properties()
            .headers(Map.of("CC", List.of(other)))
            .expiration("60000")
            .userId("guest")
            .build());

    GetResponse letter = take(deadLetters);
    assertThat(letter.getProps().getExpiration()).isNull();
    assertThat(letter.getProps().getUserId()).isNull();
    assertThat(bare.messageCount(other)).isZero();
  }

  @Test
  void aDeadLetterThatIsMovedBackGetsAllItsAttemptsAgainUnderTheSameId() throws Exception {
    start(mail(failing(new IOException()).maxAttempts(2)));
    publishBare(Job.compact("1"), null);
    GetResponse letter = take(deadLetters);

    bare.basicPublish("", queue, letter.getProps(), letter.getBody());

    take(deadLetters);
    String id = letter.getProps().getMessageId();
    assertThat(seen).containsExactly("1 " + id, "2 " + id, "1 " + id, "2 " + id);
  }

  @Test
  void declaresItsQueuesAgainWhenTheyWereDeleted() throws Exception {
    RunningConsumer consumer = start(mail(failing(new IOException()).maxAttempts(2)));
    bare.queueDelete(queue + ".delay.50");
    bare.queueDelete(deadLetters);

    publish("1");

    eventually().until(() -> seen.size() == 2 && consumer.health().inFlight() == 0);
    assertThat(headersOf(take(deadLetters))).containsEntry("eventwright.attempt", "2");
  }

  @Test
  void acknowledgesNothingWhileNeitherQueueTakesTheCopy() throws Exception {
    Map<String, Object> full = Map.of("x-max-length", 0, "x-overflow", "reject-publish");
    bare.queueDeclare(deadLetters, true, false, false, full);
    bare.queueDeclare(queue + ".delay.50", true, false, false, full);
    RunningConsumer consumer = start(mail(failing(new NonRetryableException("no"))));

    publish("1");
    eventually().until(() -> seen.size() >= 2);
    consumer.stop(Duration.ofSeconds(10));

    awaitDepth(queue, 1);
  }

  @Test
  void retriesAfterAnErrorAndGoesOn() {
    start(
        mail(
            quick(
                    Job.handledBy(
                        (job, context) -> {
                          if (job.jobId().equals("1")) {
                            throw new NoClassDefFoundError("secret");
                          }
                          seen.add(job.jobId());
                        }))
                .maxAttempts(2)));

    publish("1", "2");

    assertThat(headersOf(take(deadLetters)))
        .containsEntry("eventwright.attempt", "2")
        .containsEntry("eventwright.error", "java.lang.NoClassDefFoundError");
    eventually().until(() -> seen.contains("2"));
  }

  @Test
  void retriesAHandlerThatLeftItsThreadInterrupted() {
    start(
        mail(
            quick(
                Job.handledBy(
                    (job, context) -> {
                      seen.add(job.jobId() + " " + context.attempt());
                      if (context.attempt() == 1) {
                        throw new InterruptedException();
                      }
                    }))));

    publish("1");

    eventually().untilAsserted(() -> assertThat(seen).containsExactly("1 1", "1 2"));
  }

  @Test
  void aQuorumDeadLetterQueueKeepsALetterHoweverOftenItIsLookedAt() throws Exception {
    start(mail(recording()));
    publishBare("unreadable", null);

    for (int look = 0; look < 23; look++) {
      GetResponse letter =
          eventually().until(() -> bare.basicGet(deadLetters, false), Objects::nonNull);
      bare.basicReject(letter.getEnvelope().getDeliveryTag(), true);
    }

    assertThat(take(deadLetters).getBody()).asString().isEqualTo("unreadable");
  }

  private PipelineBuilder failing(Exception failure) {
    return quick(
        Job.handledBy(
            (job, context) -> {
              seen.add(context.attempt() + " " + context.correlationId());
              throw failure;
            }));
  }

  private static AMQP.BasicProperties.Builder properties() {
    return new AMQP.BasicProperties.Builder();
  }
}
