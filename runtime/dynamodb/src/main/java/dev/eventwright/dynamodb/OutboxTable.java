package dev.eventwright.dynamodb;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.Batches;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchWriteItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.Get;
import software.amazon.awssdk.services.dynamodb.model.GetItemRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.QueryResponse;
import software.amazon.awssdk.services.dynamodb.model.ScanRequest;
import software.amazon.awssdk.services.dynamodb.model.ScanResponse;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItem;
import software.amazon.awssdk.services.dynamodb.model.TransactGetItemsRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;
import software.amazon.awssdk.services.dynamodb.model.WriteRequest;

/** The calls to the outbox table. Each throws a {@link ServiceException} if it fails. */
record OutboxTable(DynamoDbAdapter adapter, String name) {
  /** It holds only events, since counters have no {@code storedAt}. */
  private static final String WAITING_INDEX = "waiting";

  private static final int MAX_DELETES = 25;
  private static final int DELETE_TRIES = 5;

  /**
   * Some items.
   *
   * @param next where the following page starts, or null if this is the last
   */
  record Page(List<OutboxItem> items, @Nullable Map<String, AttributeValue> next) {
    static Page of(List<Map<String, AttributeValue>> items, Map<String, AttributeValue> next) {
      return new Page(items.stream().map(OutboxItem::new).toList(), next.isEmpty() ? null : next);
    }
  }

  /** Returns the number of a partition's newest event, or null if it has no counter. */
  @Nullable Long lastNumber(String partition) {
    GetItemRequest.Builder request =
        GetItemRequest.builder()
            .tableName(name)
            .key(OutboxItem.key(partition, OutboxItem.COUNTER))
            .consistentRead(true);
    Map<String, AttributeValue> counter =
        call(
            "GetItem",
            (client, limit) -> client.getItem(request.overrideConfiguration(limit).build()).item());
    return new OutboxItem(counter).numberIn(OutboxItem.LAST);
  }

  /**
   * Returns null if the transaction was written. The SDK gives the call a token, so its own retries
   * cannot write twice.
   */
  @Nullable TransactionCanceledException write(List<TransactWriteItem> items) {
    return call(
            "TransactWriteItems",
            (client, limit) -> {
              try {
                client.transactWriteItems(r -> r.transactItems(items).overrideConfiguration(limit));
                return Optional.<TransactionCanceledException>empty();
              } catch (TransactionCanceledException cancelled) {
                return Optional.of(cancelled);
              }
            })
        .orElse(null);
  }

  /** Returns a partition's oldest events, in order: at most {@code count}, and about 1 MB. */
  Page oldest(String partition, int count) {
    QueryRequest.Builder request =
        QueryRequest.builder()
            .tableName(name)
            .keyConditionExpression("pk = :pk AND sk > :counter")
            .expressionAttributeValues(
                Map.of(
                    ":pk", AttributeValue.fromS(partition),
                    ":counter", OutboxItem.number(OutboxItem.COUNTER)))
            .consistentRead(true)
            .limit(count);
    QueryResponse page =
        call(
            "Query", (client, limit) -> client.query(request.overrideConfiguration(limit).build()));
    return Page.of(page.items(), page.lastEvaluatedKey());
  }

  /**
   * Returns whether an item has been deleted. A query can miss an item whose transaction is still
   * being applied, and only a transactional read tells the two apart. See
   * https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/transaction-apis.html#transaction-isolation
   */
  boolean isGone(String partition, long number) {
    Get get = Get.builder().tableName(name).key(OutboxItem.key(partition, number)).build();
    TransactGetItemsRequest.Builder request =
        TransactGetItemsRequest.builder().transactItems(TransactGetItem.builder().get(get).build());
    return call(
        "GetItem",
        (client, limit) -> {
          try {
            return client
                .transactGetItems(request.overrideConfiguration(limit).build())
                .responses()
                .stream()
                .allMatch(response -> response == null || response.item().isEmpty());
          } catch (TransactionCanceledException beingWritten) {
            return false;
          }
        });
  }

  /** Returns the keys and times of waiting events, in no order, from an index that may lag. */
  Page waiting(@Nullable Map<String, AttributeValue> start) {
    ScanRequest.Builder request =
        ScanRequest.builder().tableName(name).indexName(WAITING_INDEX).exclusiveStartKey(start);
    ScanResponse page =
        call("Scan", (client, limit) -> client.scan(request.overrideConfiguration(limit).build()));
    return Page.of(page.items(), page.lastEvaluatedKey());
  }

  void delete(List<OutboxItem> items) {
    List<WriteRequest> deletes =
        items.stream()
            .map(item -> WriteRequest.builder().deleteRequest(r -> r.key(item.key())).build())
            .toList();
    Batches.of(deletes, MAX_DELETES).forEach(this::deleteBatch);
  }

  /** A call that makes no progress throws, after the SDK's own backoff. */
  private void deleteBatch(List<WriteRequest> deletes) {
    Map<String, List<WriteRequest>> left = Map.of(name, deletes);
    for (int tries = 0; !left.isEmpty(); tries++) {
      if (tries == DELETE_TRIES) {
        throw new ServiceException("dynamodb:BatchWriteItem on " + name + " is throttled.", null);
      }
      BatchWriteItemRequest.Builder request = BatchWriteItemRequest.builder().requestItems(left);
      left =
          call(
                  "BatchWriteItem",
                  (client, limit) ->
                      client.batchWriteItem(request.overrideConfiguration(limit).build()))
              .unprocessedItems();
    }
  }

  /** Does nothing if the item has been deleted meanwhile. */
  void park(OutboxItem item, String reason) {
    UpdateItemRequest.Builder request =
        UpdateItemRequest.builder()
            .tableName(name)
            .key(item.key())
            .updateExpression("SET parkedReason = :reason")
            .conditionExpression("attribute_exists(pk)")
            .expressionAttributeValues(Map.of(":reason", AttributeValue.fromS(reason)));
    call(
        "UpdateItem",
        (client, limit) -> {
          try {
            client.updateItem(request.overrideConfiguration(limit).build());
            return true;
          } catch (ConditionalCheckFailedException deleted) {
            return false;
          }
        });
  }

  private <R> R call(
      String action, BiFunction<DynamoDbClient, AwsRequestOverrideConfiguration, R> call) {
    return adapter.gateway().clients.call("dynamodb:" + action, name, call);
  }
}
