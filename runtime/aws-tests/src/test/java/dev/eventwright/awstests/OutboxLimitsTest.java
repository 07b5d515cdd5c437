package dev.eventwright.awstests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.dynamodb.DynamoDbOutbox;
import dev.eventwright.dynamodb.DynamoDbTransaction;
import dev.eventwright.dynamodb.OutboxRelayLambda;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItemsResponse;

/** What the DynamoDB outbox refuses before any call. The client opens no connection. */
class OutboxLimitsTest {
  private final List<Integer> written = new ArrayList<>();
  private final DynamoDbOutbox outbox = new DynamoDbAdapter(new Client()).outbox("outbox");
  private final DynamoDbTransaction transaction = outbox.begin();
  private final EventPublisher publisher = new InMemoryBus().publisher().withOutbox(transaction);

  @Test
  void aHundredItemsFitWithTheKeysCounterAmongThem() {
    publish(2, "");
    transaction.commit(puts(97, 1));

    assertThat(written).containsExactly(100);
  }

  @Test
  void oneMoreIsRefusedAndNotSplit() {
    publish(2, "");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> transaction.commit(puts(98, 1)))
        .withMessage(
            "A DynamoDB transaction takes 100 items, and this one has 98 of yours and 3 for the outbox: one for each event, and one for each ordering key.");
    assertThat(written).isEmpty();
  }

  @Test
  void aPublishThatDoesNotFitAddsNoneOfItsEvents() {
    publish(1, "");

    assertThatIllegalArgumentException().isThrownBy(() -> publish(99, ""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> publish(1, "é".repeat(205_000)))
        .withMessageMatching(
            "An event's item in the outbox is 41\\d{4} bytes, and DynamoDB takes 400 KB .*");
    transaction.commit(List.of());
    assertThat(written).containsExactly(2);
  }

  @Test
  void theUsersItemsAndTheEventsShareTheFourMegabytes() {
    publish(1, "x".repeat(100_000));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> transaction.commit(puts(10, 409_599)))
        .withMessageStartingWith(
            "A DynamoDB transaction takes 4 MB (4194304 bytes), and this one has 4096000 bytes of your items and 100");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> outbox.begin().commit(puts(1, 409_600)))
        .withMessage(
            "One of your items is 409601 bytes, and DynamoDB takes 400 KB (409600 bytes).");
  }

  @Test
  void anEventThatComesAfterTheCommitIsRefusedAndNotLost() {
    transaction.commit(List.of());

    assertThatIllegalStateException()
        .isThrownBy(() -> publish(1, ""))
        .withMessageStartingWith("This transaction has ended.");
    assertThat(written).isEmpty();
  }

  @Test
  void theRelayRefusesAnotherTriggersEvent() {
    byte[] sqs = "{\"Records\":[{\"body\":\"x\"}]}".getBytes(StandardCharsets.UTF_8);

    assertThatIOException()
        .isThrownBy(
            () ->
                new OutboxRelayLambda(outbox, publisher)
                    .handleRequest(
                        new ByteArrayInputStream(sqs), OutputStream.nullOutputStream(), null))
        .withMessageStartingWith("The input has no record with the key pk.");
  }

  private void publish(int count, String text) {
    publisher.publishAll(Note.CONTRACT, Collections.nCopies(count, new Note("a", text)), Note.FLOW);
  }

  private static List<TransactWriteItem> puts(int count, int length) {
    Map<String, AttributeValue> item = Map.of("a", AttributeValue.fromS("x".repeat(length)));
    return Collections.nCopies(
        count, TransactWriteItem.builder().put(r -> r.tableName("orders").item(item)).build());
  }

  private final class Client implements DynamoDbClient {
    @Override
    public GetItemResponse getItem(GetItemRequest request) {
      return GetItemResponse.builder().build();
    }

    @Override
    public TransactWriteItemsResponse transactWriteItems(TransactWriteItemsRequest request) {
      written.add(request.transactItems().size());
      return TransactWriteItemsResponse.builder().build();
    }

    @Override
    public String serviceName() {
      return "dynamodb";
    }

    @Override
    public void close() {}
  }
}
