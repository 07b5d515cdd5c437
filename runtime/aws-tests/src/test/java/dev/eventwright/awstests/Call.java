package dev.eventwright.awstests;

import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.sns.SnsAdapter;
import dev.eventwright.sqs.SqsAdapter;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.IdempotencyStore;
import dev.eventwright.transport.Visibility;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Each kind of call that the adapters make outside a poller. */
enum Call {
  SEND_MESSAGE,
  CHANGE_VISIBILITY,
  PUBLISH,
  DESCRIBE_BUS,
  PUT_EVENTS,
  PUT_ENHANCED_EVENTS,
  UPDATE_ITEM,
  PUT_ITEM;

  /** Returns this call, to an address in {@code region}. */
  Runnable withDefaultClient(String region) {
    String arn = "arn:aws:%s:" + region + ":111122223333:%s";
    String bus = arn.formatted("events", "event-bus/notes");
    String table = arn.formatted("dynamodb", "table/notes");
    return switch (this) {
      case SEND_MESSAGE ->
          send(
              new SqsAdapter()
                  .queue("https://sqs." + region + ".amazonaws.com/111122223333/notes"));
      case CHANGE_VISIBILITY ->
          () -> change(new SqsAdapter().visibility(arn.formatted("sqs", "notes")));
      case PUBLISH -> send(new SnsAdapter().topic(arn.formatted("sns", "notes")));
      case DESCRIBE_BUS -> send(new EventBridgeAdapter().bus(bus));
      case PUT_EVENTS -> send(new EventBridgeAdapter().uncheckedBus(bus));
      case PUT_ENHANCED_EVENTS ->
          send(
              new EventBridgeAdapter()
                  .bus(arn.formatted("events", "event-busv2/notes/" + "a".repeat(25))));
      case UPDATE_ITEM -> () -> complete(new DynamoDbAdapter().idempotencyStore(table));
      case PUT_ITEM ->
          () -> new DynamoDbAdapter().versionedTable(table, "v").putIfNewer(1, Map.of());
    };
  }

  private static Runnable send(Destination destination) {
    return () -> destination.send(List.of(Note.outgoing("Note.Written", "notes", "{}")));
  }

  private static void change(Visibility visibility) {
    try {
      visibility.change(List.of(new Visibility.Change("receipt", Duration.ZERO)));
    } catch (Exception e) {
      throw new IllegalStateException(e.getCause());
    }
  }

  private static void complete(IdempotencyStore store) {
    try {
      store.complete(
          new IdempotencyStore.Key("a", "b", "c"),
          new IdempotencyStore.Lease("d", Instant.EPOCH, Instant.EPOCH, Instant.EPOCH));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
