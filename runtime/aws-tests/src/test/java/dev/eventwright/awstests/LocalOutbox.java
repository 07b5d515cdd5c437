package dev.eventwright.awstests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.GetRecordsResponse;
import software.amazon.awssdk.services.dynamodb.model.GlobalSecondaryIndex;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.dynamodb.model.Record;
import software.amazon.awssdk.services.dynamodb.streams.DynamoDbStreamsClient;

/** An outbox table on moto, as the template declares it, and a model of its stream's mapping. */
final class LocalOutbox implements AutoCloseable {
  final String table = Moto.newName();
  final DynamoDbClient client;
  private final DynamoDbStreamsClient streams;
  private String position;

  LocalOutbox(Loopback address) {
    client = address.client(DynamoDbClient.builder());
    streams = address.client(DynamoDbStreamsClient.builder());
    GlobalSecondaryIndex waiting =
        GlobalSecondaryIndex.builder()
            .indexName("waiting")
            .keySchema(key("storedAt", "HASH"))
            .projection(p -> p.projectionType("KEYS_ONLY"))
            .build();
    String stream =
        client
            .createTable(
                r ->
                    r.tableName(table)
                        .billingMode("PAY_PER_REQUEST")
                        .attributeDefinitions(
                            type("pk", "S"), type("sk", "N"), type("storedAt", "N"))
                        .keySchema(key("pk", "HASH"), key("sk", "RANGE"))
                        .globalSecondaryIndexes(waiting)
                        .streamSpecification(
                            s -> s.streamEnabled(true).streamViewType("KEYS_ONLY")))
            .tableDescription()
            .latestStreamArn();
    String shard =
        streams
            .describeStream(r -> r.streamArn(stream))
            .streamDescription()
            .shards()
            .get(0)
            .shardId();
    position =
        streams
            .getShardIterator(
                r -> r.streamArn(stream).shardId(shard).shardIteratorType("TRIM_HORIZON"))
            .shardIterator();
  }

  /** Returns the inserts since the last call. */
  List<Record> newRecords() {
    GetRecordsResponse page = streams.getRecords(r -> r.shardIterator(position));
    position = page.nextShardIterator();
    return page.records().stream().filter(it -> it.eventNameAsString().equals("INSERT")).toList();
  }

  static InputStream lambdaEvent(List<Record> records) {
    String record =
        """
        {"eventID":"%s","eventName":"INSERT","eventSource":"aws:dynamodb","dynamodb":
         {"Keys":{"sk":{"N":"%s"},"pk":{"S":"%s"}},"SequenceNumber":"%s"}}""";
    return new ByteArrayInputStream(
        records.stream()
            .map(
                it ->
                    record.formatted(
                        it.eventID(),
                        it.dynamodb().keys().get("sk").n(),
                        it.dynamodb().keys().get("pk").s(),
                        it.dynamodb().sequenceNumber()))
            .collect(joining(",", "{\"Records\":[", "]}"))
            .getBytes(UTF_8));
  }

  List<Map<String, AttributeValue>> items() {
    return client.scanPaginator(r -> r.tableName(table)).items().stream().toList();
  }

  List<Map<String, AttributeValue>> events() {
    return items().stream().filter(item -> !item.get("sk").n().equals("0")).toList();
  }

  /** Returns the item whose event has this text in it. */
  Map<String, AttributeValue> itemWith(String text) {
    return events().stream()
        .filter(item -> item.get("event").b().asUtf8String().contains(text))
        .findFirst()
        .orElseThrow();
  }

  void update(Map<String, AttributeValue> item, String expression, AttributeValue value) {
    client.updateItem(
        r ->
            r.tableName(table)
                .key(keyOf(item))
                .updateExpression(expression)
                .expressionAttributeValues(value == null ? null : Map.of(":v", value)));
  }

  void delete(Map<String, AttributeValue> item) {
    client.deleteItem(r -> r.tableName(table).key(keyOf(item)));
  }

  /** Makes every event older. */
  void age(Duration time) {
    for (Map<String, AttributeValue> item : events()) {
      long storedAt = Long.parseLong(item.get("storedAt").n()) - time.toMillis();
      update(item, "SET storedAt = :v", AttributeValue.fromN(Long.toString(storedAt)));
    }
  }

  private static Map<String, AttributeValue> keyOf(Map<String, AttributeValue> item) {
    return Map.of("pk", item.get("pk"), "sk", item.get("sk"));
  }

  private static KeySchemaElement key(String name, String kind) {
    return KeySchemaElement.builder().attributeName(name).keyType(kind).build();
  }

  private static AttributeDefinition type(String name, String type) {
    return AttributeDefinition.builder().attributeName(name).attributeType(type).build();
  }

  @Override
  public void close() {
    client.deleteTable(r -> r.tableName(table));
    streams.close();
    client.close();
  }
}
