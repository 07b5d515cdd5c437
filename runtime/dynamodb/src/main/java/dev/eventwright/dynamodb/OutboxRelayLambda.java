package dev.eventwright.dynamodb;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.EventPublisher;
import dev.eventwright.internal.TimeLimit;
import dev.eventwright.internal.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The Lambda function on the outbox table's stream, which sends events as they are committed.
 *
 * <p>A stream orders only the changes of one item, so a record merely says which key to look at.
 * The events and their order come from the table. What cannot be sent now stays there for {@link
 * OutboxSweepLambda}, and does not block the stream.
 *
 * <p>Name this class as the handler, or extend it to route events yourself:
 *
 * <pre>{@code
 * public class Relay extends OutboxRelayLambda {
 *   public Relay() {
 *     super(new DynamoDbAdapter().outbox("outbox"), Publishers.create());
 *   }
 * }
 * }</pre>
 */
public class OutboxRelayLambda implements RequestStreamHandler {
  private final OutboxTable table;
  private final EventPublisher publisher;

  /**
   * Reads {@code OUTBOX_TABLE}, and sends to {@code EVENT_QUEUE_URL}, {@code EVENT_TOPIC_ARN} and
   * {@code EVENT_BUS_NAME}.
   */
  public OutboxRelayLambda() {
    this(OutboxFunctions.outboxFromEnvironment(), OutboxFunctions.publisherFromEnvironment());
  }

  /** Sends the events of {@code outbox} to the destinations of {@code publisher}. */
  public OutboxRelayLambda(DynamoDbOutbox outbox, EventPublisher publisher) {
    this.table = outbox.table;
    this.publisher = Objects.requireNonNull(publisher);
  }

  /**
   * Sends the waiting events of each key that the batch names.
   *
   * @throws IOException if the input is not from the outbox table's stream
   */
  @Override
  public final void handleRequest(InputStream input, OutputStream output, @Nullable Context context)
      throws IOException {
    TimeLimit limit = OutboxFunctions.timeLimit(context);
    try (limit) {
      new RelayRun(table, publisher).drain(partitionsIn(input));
    }
  }

  private static List<String> partitionsIn(InputStream input) throws IOException {
    List<String> partitions = new ArrayList<>();
    try (JsonParser json = Json.FACTORY.createParser(input)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        JsonStreamContext place = json.getParsingContext();
        if (token == JsonToken.VALUE_STRING
            && place.pathAsPointer().toString().endsWith("/dynamodb/Keys/pk/S")) {
          partitions.add(json.getText());
        }
      }
    }
    if (partitions.isEmpty()) {
      throw new IOException(
          "The input has no record with the key pk. Invoke this function only through the stream"
              + " of the outbox's table.");
    }
    return partitions;
  }
}
