package dev.eventwright.sqs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.ConsumerPipeline;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a default client would send a queue's calls. No test here makes one. */
class QueueHostTest {
  private static final String PATH = "/000000000000/notes";

  private final Properties before = (Properties) System.getProperties().clone();
  private Path config;

  @BeforeEach
  void setNoEndpoint(@TempDir Path folder) throws IOException {
    config = Files.createFile(folder.resolve("config"));
    System.setProperty("aws.configFile", config.toString());
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.accessKeyId", "a");
    System.setProperty("aws.secretAccessKey", "b");
  }

  @AfterEach
  void restoreTheSettings() {
    System.setProperties(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://127.0.0.1:9324",
        "http://LocalHost:4566",
        "http://[::1]:9324",
        "https://localhost"
      })
  void aQueueOnLoopbackIsCalledThere(String host) {
    assertThat(endpointFor(host)).contains(URI.create(host));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://sqs.eu-west-1.amazonaws.com",
        "https://sqs.eu-west-1.api.aws",
        "https://sqs.cn-north-1.amazonaws.com.cn",
        "https://sqs.cn-north-1.api.amazonwebservices.com.cn",
        "https://sqs-fips.us-gov-west-1.amazonaws.com",
        "https://sqs.eusc-de-east-1.amazonaws.eu",
        "https://sqs.us-iso-east-1.c2s.ic.gov",
        "https://queue.amazonaws.com",
        "https://eu-central-1.queue.amazonaws.com:443",
        "https://vpce-0a1b-c2d3.sqs.eu-west-3.vpce.amazonaws.com"
      })
  void theSdkChoosesTheEndpointOfAQueueOnAws(String host) {
    assertThat(endpointFor(host)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://my_queues.invalid:9324",
        "http://sqs.us-east-1.localhost.invalid:4566",
        "https://sqs.us-east-1.amazonaws.com.invalid",
        "http://127.0.0.1.invalid"
      })
  void anyOtherHostIsRefusedAtStart(String host) {
    String queue = host + PATH;
    List<ThrowingCallable> setUps =
        List.of(
            () -> new SqsAdapter().queue(queue),
            () -> new SqsAdapter().deadLetterQueue(queue),
            () -> new SqsAdapter().visibility(queue),
            () -> new SqsAdapter().consumer(queue, ConsumerPipeline.builder("notes")));

    for (ThrowingCallable setUp : setUps) {
      assertThatThrownBy(setUp)
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(host + " is not on AWS")
          .hasMessageEndingWith("set AWS_ENDPOINT_URL_SQS to " + host + ".");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"aws.endpointUrl", "aws.endpointUrlSqs"})
  void anEndpointSettingComesFirst(String property) {
    System.setProperty(property, "http://127.0.0.1:1");

    assertThat(endpointFor("http://127.0.0.1:2")).contains(URI.create("http://127.0.0.1:1"));
    assertThat(endpointFor("http://queues.invalid")).contains(URI.create("http://127.0.0.1:1"));
  }

  @Test
  void soDoesThatOfAProfile() throws IOException {
    Files.writeString(config, "[default]\nendpoint_url = http://127.0.0.1:1\n");

    assertThat(endpointFor("http://queues.invalid")).contains(URI.create("http://127.0.0.1:1"));
  }

  private static Optional<URI> endpointFor(String host) {
    new SqsAdapter().queue(host + PATH);
    return SqsGateway.clients(null, Duration.ZERO)
        .call(
            "none",
            host + PATH,
            (client, limit) -> client.serviceClientConfiguration().endpointOverride());
  }
}
