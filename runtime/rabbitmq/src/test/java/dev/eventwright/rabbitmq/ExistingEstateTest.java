package dev.eventwright.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.GetResponse;
import dev.eventwright.Envelope;
import dev.eventwright.RunningConsumer;
import dev.eventwright.Transport;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExistingEstateTest extends BrokerFixture {
  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void exchangesEventsWithANodeServiceInBothDirections() throws Exception {
    Process node = startNodeService("billing");
    try (BufferedReader printed = node.inputReader(UTF_8)) {
      assertThat(printed.readLine()).isEqualTo("ready");
      RunningConsumer consumer =
          start(
              mail(
                  quick(
                      Job.handledBy(
                          (job, context) -> {
                            Envelope envelope = context.envelope();
                            seen.add(
                                job.jobId()
                                    + " from "
                                    + envelope.source()
                                    + ", id "
                                    + envelope.eventId());
                          }))));

      publisherTo(rabbit, exchange)
          .compactEnvelope(Transport.RABBITMQ)
          .build()
          .publish(Job.CONTRACT, new Job("Zoë 😀"), FLOW);

      assertThat(printed.readLine())
          .isEqualTo("payload,service,timestamp,type,version ats-service Zoë 😀 true");
      eventually().until(() -> seen.size() >= 2);
      assertThat(seen)
          .containsExactlyInAnyOrder(
              "Zoë 😀 from ats-service, id null", "after Zoë 😀 from billing, id null");
      consumer.stop(Duration.ofSeconds(10));
      // The payout, which has no handler here, was skipped.
      assertThat(bare.messageCount(queue)).isZero();
      assertThat(bare.messageCount(deadLetters)).isZero();
    } finally {
      node.destroy();
    }
  }

  @Test
  @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aNodeServiceCanTakeOverAQueueThatWeDeclared() throws Exception {
    start(mail(recording()).classic()).close();

    Process node = startNodeService("mail");
    try (BufferedReader printed = node.inputReader(UTF_8)) {
      assertThat(printed.readLine()).isEqualTo("ready");
    } finally {
      node.destroy();
    }
  }

  @Test
  void usesAQueueAndAnExchangeThatExistWithOtherArguments() throws Exception {
    bare.exchangeDeclare(exchange, "fanout", true);
    bare.queueDeclare(queue, true, false, false, Map.of("x-max-priority", 5, "x-max-length", 99));
    bare.queueBind(queue, exchange, "");
    publishBare(Job.compact("waiting"), null);

    start(mail(recording()).quorum());
    publish("new");

    eventually().untilAsserted(() -> assertThat(seen).containsExactly("waiting", "new"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void declaresQuorumQueuesUnlessAskedForClassicOnes(boolean classic) throws Exception {
    start(classic ? mail(recording()).classic() : mail(recording()));

    // The broker refuses a declaration that differs from the queue.
    Map<String, Object> expected =
        classic
            ? Map.of("x-queue-type", "classic")
            : Map.of("x-queue-type", "quorum", "x-delivery-limit", 2_147_483_647);
    bare.queueDeclare(deadLetters, true, false, false, expected);
    Map<String, Object> ofQueue = new HashMap<>(expected);
    ofQueue.put("x-dead-letter-exchange", exchange + ".dlx");
    if (!classic) {
      ofQueue.putAll(
          Map.of("x-dead-letter-strategy", "at-least-once", "x-overflow", "reject-publish"));
    }
    assertThat(bare.queueDeclare(queue, true, false, false, ofQueue).getConsumerCount()).isOne();
  }

  @Test
  void bindsOnlyTheKeysThatItIsGiven() throws Exception {
    start(mail(recording()).bindingKeys(List.of("job.created")));

    publishBare(Job.compact("no key"), null);
    publish("keyed");

    eventually().untilAsserted(() -> assertThat(seen).containsExactly("keyed"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsWhatTheBrokerDeadLettersFromItsQueueAndFromNoOther(boolean classic) throws Exception {
    start(mail(recording()).classic(classic)).close();
    start(rabbit.consumer("search", recording()).exchange(exchange)).close();
    publishBare(Job.compact("1"), null);

    GetResponse rejected = bare.basicGet(queue, false);
    bare.basicReject(rejected.getEnvelope().getDeliveryTag(), false);

    assertThat(headersOf(take(deadLetters))).containsEntry("x-first-death-reason", "rejected");
    assertThat(bare.messageCount("search." + exchange + ".dlq")).isZero();
  }

  private Process startNodeService(String service) throws Exception {
    Path script = Path.of(getClass().getResource("/node-service.cjs").toURI());
    String amqplib = System.getenv("EVENTWRIGHT_TEST_AMQPLIB");
    return new ProcessBuilder("node", script.toString(), amqplib, uri(port), exchange, service)
        .redirectErrorStream(true)
        .start();
  }
}
