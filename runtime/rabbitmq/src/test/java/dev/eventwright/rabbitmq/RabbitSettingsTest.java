package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.internal.rabbitmq.BrokerUri;
import dev.eventwright.transport.Delivery.Capabilities;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing here opens a connection. */
class RabbitSettingsTest {
  private final PipelineBuilder pipeline = Job.handledBy((job, context) -> {});

  @ParameterizedTest
  @CsvSource({
    "amqp://u:p%40ss@broker, 5672, /, false",
    "' amqp://u:p%40ss@broker:5673/ ', 5673, /, false",
    "AMQP://u:p%40ss@broker/%2F, 5672, /, false",
    "amqps://u:p%40ss@broker/shop, 5671, shop, true"
  })
  void readsAUri(String uri, int port, String virtualHost, boolean tls) {
    ConnectionFactory factory = BrokerUri.toFactory(uri);

    assertThat(
            List.<Object>of(
                factory.getHost(),
                factory.getPassword(),
                factory.getPort(),
                factory.getVirtualHost(),
                factory.isSSL()))
        .containsExactly("broker", "p@ss", port, virtualHost, tls);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "broker:5672",
        "http://u:secret@broker",
        "amqp://u:secret word@broker",
        "amqp://u:secret@x@broker",
        "amqp://u:secret:x@broker",
        "amqp://u:secret@my_broker",
        "amqp://u:secret@broker/a/b"
      })
  void refusesAnyOtherTextWithoutQuotingIt(String uri) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RabbitMq.builder(uri))
        .withMessageStartingWith("The broker's URI must look like amqp://")
        .withMessageNotContaining("secret")
        .withNoCause();
  }

  @Test
  void refusesSettingsThatCannotWork() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> consumer().concurrency(8).prefetch(4).build())
        .withMessage("A prefetch of 4 cannot keep 8 handlers busy. Raise it.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> consumer().prefetch(0))
        .withMessage("prefetch must be from 1 to 65535.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> consumer().queue("q".repeat(250)).build())
        .withMessageStartingWith("The queue name must have 1 to 255 bytes");
    assertThat(consumer().concurrency(500).build().health().status()).isEqualTo(Status.STOPPED);
  }

  @ParameterizedTest
  @CsvSource({"1, 1000", "4, 1000 2000 4000", "2147483647, 1000 2000 4000 5000"})
  void hasOneDelayQueueForEachDifferentWait(int attempts, String millis) {
    pipeline.maxAttempts(attempts).backoff(Duration.ofSeconds(1), Duration.ofSeconds(5));

    assertThat(pipeline.build().retryDelays(Capabilities.EXCHANGE))
        .extracting(delay -> Long.toString(delay.toMillis()))
        .containsExactly(millis.split(" "));
  }

  @Test
  void theDefaultWaitsOutlastTenMinutes() {
    assertThat(pipeline.build().retryDelays(Capabilities.EXCHANGE))
        .extracting(Duration::toSeconds)
        .containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 64L, 128L, 256L, 300L);
  }

  private RabbitMqConsumerBuilder consumer() {
    return RabbitMq.builder("amqp://127.0.0.1").build().consumer("mail", pipeline);
  }
}
