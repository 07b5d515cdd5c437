package dev.eventwright.dynamodb;

/**
 * An outbox in a DynamoDB table: your items and your events are written together, or not at all.
 * {@link OutboxRelayLambda} and {@link OutboxSweepLambda} send the events. Thread-safe.
 *
 * <pre>{@code
 * DynamoDbOutbox outbox = new DynamoDbAdapter().outbox(System.getenv("OUTBOX_TABLE"));
 *
 * DynamoDbTransaction transaction = outbox.begin();
 * new OrderCreatedPublisher(publisher.withOutbox(transaction)).publish(order);
 * transaction.commit(List.of(putOrder));
 * }</pre>
 */
public final class DynamoDbOutbox {
  final OutboxTable table;

  DynamoDbOutbox(OutboxTable table) {
    this.table = table;
  }

  /** Returns a new transaction. Nothing is written until you commit it. */
  public DynamoDbTransaction begin() {
    return new DynamoDbTransaction(table);
  }
}
