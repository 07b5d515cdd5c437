package dev.eventwright.awstests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.RunningConsumer;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.sns.SnsAdapter;
import dev.eventwright.sqs.SqsAdapter;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;

/** Every client here is set to us-east-1, and calls the stub whatever the address. */
class RegionTest {
  @AutoClose private final StubAws stub = new StubAws();

  @ParameterizedTest
  @EnumSource
  void aDefaultClientSignsForTheAddressesRegion(Call call) {
    assertThat(regionOf(() -> call.withDefaultClient("eu-west-1").run())).isEqualTo("eu-west-1");
  }

  @ParameterizedTest
  @CsvSource({
    "https://sqs.ap-southeast-2.amazonaws.com, ap-southeast-2",
    "https://sqs.cn-north-1.amazonaws.com.cn, cn-north-1",
    "https://sqs-fips.us-gov-west-1.amazonaws.com, us-gov-west-1",
    "https://sqs.eusc-de-east-1.amazonaws.eu, eusc-de-east-1",
    "https://eu-central-1.queue.amazonaws.com, eu-central-1",
    "https://vpce-0a1b-c2d3.sqs.eu-west-3.vpce.amazonaws.com, eu-west-3",
    "http://127.0.0.1:9324, us-east-1",
    "http://sqs.my-company-1.invalid, us-east-1"
  })
  void aQueuesHostNamesItsRegion(String host, String region) {
    Runnable send =
        () ->
            new SqsAdapter()
                .queue(host + "/111122223333/notes")
                .send(List.of(Note.outgoing("Note.Written", "notes", "{}")));

    assertThat(regionOf(send)).isEqualTo(region);
  }

  @Test
  @Timeout(60)
  void aPollerSignsForItsQueuesRegion() {
    RunningConsumer poller =
        new SqsAdapter()
            .consumer(
                "https://sqs.eu-west-1.amazonaws.com/111122223333/notes",
                ConsumerPipeline.builder("notes")
                    .on(Note.CONTRACT, (note, context) -> {})
                    .deadLetterQueue(letter -> {}))
            .build();

    stub.address.asDefault(
        () -> {
          try (poller) {
            poller.start();
            while (stub.requests.stream().noneMatch(it -> it.action().equals("ReceiveMessage"))) {
              assertThat(Thread.currentThread().isInterrupted()).isFalse();
              LockSupport.parkNanos(10_000_000);
            }
          }
        });

    assertThat(stub.requests)
        .allMatch(it -> it.headers().getFirst("Authorization").contains("/eu-west-1/"));
  }

  @Test
  void theUsersClientOfAnotherRegionIsRefusedBeforeAnyCall() {
    String queue = "https://sqs.eu-west-1.amazonaws.com/111122223333/notes";
    String arn = "arn:aws:%s:eu-west-1:111122223333:%s";
    try (SqsClient sqs = stub.address.client(SqsClient.builder());
        SnsClient sns = stub.address.client(SnsClient.builder());
        EventBridgeClient buses = stub.address.client(EventBridgeClient.builder());
        DynamoDbClient tables = stub.address.client(DynamoDbClient.builder())) {
      List<ThrowingCallable> setUps =
          List.of(
              () -> new SqsAdapter(sqs).queue(queue),
              () -> new SqsAdapter(sqs).deadLetterQueue(queue),
              () -> new SqsAdapter(sqs).consumer(queue, ConsumerPipeline.builder("notes")),
              () -> new SnsAdapter(sns).topic(arn.formatted("sns", "notes")),
              () -> new EventBridgeAdapter(buses).bus(arn.formatted("events", "event-bus/notes")),
              () ->
                  new DynamoDbAdapter(tables)
                      .idempotencyStore(arn.formatted("dynamodb", "table/notes")),
              () ->
                  new DynamoDbAdapter(tables)
                      .versionedTable(arn.formatted("dynamodb", "table/notes"), "v"));

      for (ThrowingCallable setUp : setUps) {
        assertThatThrownBy(setUp)
            .isInstanceOf(IllegalArgumentException.class)
            .hasMessageContaining(
                "notes is in eu-west-1, but the adapter's client is for us-east-1.");
      }
    }
    assertThat(stub.requests).isEmpty();
  }

  @Test
  void theTestKitsQueueIsNeverCalled() {
    assertThat(new SqsAdapter().visibility("arn:local:sqs:us-east-1:000000000000:events")).isNull();
  }

  private String regionOf(Runnable call) {
    // The stub has no answer, so the call fails.
    stub.address.asDefault(() -> assertThatThrownBy(call::run).hasMessageContaining("HTTP 418"));
    return stub.requests.get(0).headers().getFirst("Authorization").split("/")[2];
  }
}
