package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.example.shop.events.OrderStatusChanged;
import com.example.shop.events.OrderStatusChanged.Status;
import com.example.shop.events.OrderStatusChangedPublisher;
import dev.eventwright.PublishOptions;
import dev.eventwright.testkit.LocalEnhancedBus;
import dev.eventwright.testkit.LocalSubscriber;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** The example's packaged ledger, between the model of the enhanced bus and a table on moto. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "AWS's runtime interface client needs Linux")
@EnabledIfEnvironmentVariable(
    named = DynamoDbStreamIT.PORT_VARIABLE,
    matches = "\\d+",
    disabledReason = "It needs moto: run it under .ci/with-servers")
class OrderLedgerIT {
  private final LocalEnhancedBus bus = new LocalEnhancedBus();
  private int invocations;

  @AutoClose private final DynamoDbClient dynamoDb = Servers.dynamoDb();
  private final String table = Servers.newTable(dynamoDb, "orderId");

  @Test
  void aReplayOfOldVersionsSucceedsAndLeavesTheNewest() throws Exception {
    Map<String, String> variables =
        SqsServer.variables(
            Servers.motoEndpoint(),
            Map.of("LEDGER_TABLE", table, "ON_FAILURE_DESTINATION", "none"));
    try (LambdaRuntime ledger =
        new LambdaRuntime("com.example.shop.OrderLedgerLambda", variables)) {
      LocalSubscriber live = bus.subscriber("live").fifo().invoke(target(ledger));
      publish(1, Status.PLACED);
      publish(2, Status.PAID);
      Instant afterPayment = bus.timing().now();
      bus.advance(Duration.ofHours(1));
      publish(3, Status.SHIPPED);
      bus.drain();
      assertThat(rows()).containsExactly("3 shipped");

      LocalSubscriber replay =
          bus.subscriber("replay")
              .withMetadata()
              .maxBatchSize(1)
              .startAtHorizon()
              .endAt(afterPayment)
              .invoke(target(ledger));
      bus.drain();

      assertThat(live.failures()).isEmpty();
      assertThat(replay.failures()).isEmpty();
      assertThat(invocations).isEqualTo(3);
      assertThat(rows()).containsExactly("3 shipped");
      assertThat(ledger.log()).contains("\"DuplicateEvents\":1");
    }
  }

  private void publish(long version, Status status) {
    new OrderStatusChangedPublisher(bus.publisher())
        .publish(
            OrderStatusChanged.builder()
                .orderId(new UUID(0, 1))
                .version(version)
                .status(status)
                .build(),
            PublishOptions.defaults().withCorrelationId("c-1"));
  }

  private RequestStreamHandler target(LambdaRuntime function) {
    return (input, output, context) -> {
      invocations++;
      try {
        LambdaRuntime.Answer answer = function.invoke(new String(input.readAllBytes(), UTF_8));
        if (!answer.kind().equals("response")) {
          throw new IOException(answer.body());
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException();
      }
    };
  }

  private List<String> rows() {
    return dynamoDb.scan(r -> r.tableName(table)).items().stream()
        .map(item -> item.get("version").n() + " " + item.get("status").s())
        .toList();
  }
}
