package dev.eventwright.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.eventwright.EventPublisher;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.dynamodb.DynamoDbOutbox;
import dev.eventwright.dynamodb.DynamoDbTransaction;
import dev.eventwright.dynamodb.OutboxRelayLambda;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** A DynamoDB outbox in a new table. */
final class OutboxOnMoto implements AutoCloseable {
  final DynamoDbClient dynamoDb = Servers.dynamoDb();
  final String table = Servers.newTable(dynamoDb, "pk", "sk");
  private final DynamoDbOutbox outbox = new DynamoDbAdapter(dynamoDb).outbox(table);

  void commit(EventPublisher publisher, Consumer<EventPublisher> publishing) {
    DynamoDbTransaction transaction = outbox.begin();
    publishing.accept(publisher.withOutbox(transaction));
    transaction.commit(List.of());
  }

  List<Map<String, AttributeValue>> items() {
    return dynamoDb.scan(scan -> scan.tableName(table)).items();
  }

  /** Runs the relay as if the stream had reported every item. */
  void relay(EventPublisher publisher) throws IOException {
    String records =
        items().stream()
            .map(it -> "{\"dynamodb\":{\"Keys\":{\"pk\":{\"S\":\"" + it.get("pk").s() + "\"}}}}")
            .collect(joining(",", "{\"Records\":[", "]}"));
    new OutboxRelayLambda(outbox, publisher)
        .handleRequest(
            new ByteArrayInputStream(records.getBytes(UTF_8)),
            OutputStream.nullOutputStream(),
            null);
  }

  @Override
  public void close() {
    dynamoDb.close();
  }
}
