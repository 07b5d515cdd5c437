package dev.eventwright.internal.tools.validate;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.model.diagnostic.Location;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;

/**
 * Splits a file into messages, and holds one in memory at a time. The file is JSON values one after
 * another, and each is a message, a list of them, or a batch as AWS prints it.
 */
final class CaptureSplitter {
  /** A Lambda event's records, and what {@code aws sqs receive-message} prints. */
  private static final Set<String> BATCHES = Set.of("Records", "Messages");

  /** Takes each message's JSON text. */
  interface Receiver {
    void accept(Location location, String message);
  }

  private final String file;
  private final JsonParser parser;
  private final boolean barePayloads;
  private final Receiver receiver;

  CaptureSplitter(String file, JsonParser parser, boolean barePayloads, Receiver receiver) {
    this.file = file;
    this.parser = parser;
    this.barePayloads = barePayloads;
    this.receiver = receiver;
  }

  void split() throws IOException {
    while (parser.nextToken() != null) {
      if (parser.isExpectedStartArrayToken()) {
        splitList();
      } else {
        read(!barePayloads);
      }
    }
  }

  private void splitList() throws IOException {
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      read(false);
    }
  }

  /**
   * Copies the value token by token: a tree would lose what a consumer refuses, such as repeats.
   */
  private void read(boolean mayBeBatch) throws IOException {
    Location location = Location.of(file, parser.currentTokenLocation());
    StringWriter text = new StringWriter();
    boolean batch = false;
    try (JsonGenerator copy = Json.FACTORY.createGenerator(text)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        if (mayBeBatch
            && depth == 1
            && token == JsonToken.START_ARRAY
            && BATCHES.contains(parser.currentName())) {
          batch = true;
          splitList();
          copy.writeNull();
        } else if (token.isNumeric()) {
          copy.writeNumber(parser.getText());
        } else {
          copy.copyCurrentEvent(parser);
          depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    if (!batch) {
      receiver.accept(location, barePayloads ? text.toString() : bodyOf(text.toString()));
    }
  }

  /** Returns the body of a broker's record, or else the message itself. */
  private static String bodyOf(String message) {
    Map<String, JsonValue> members;
    try {
      members = JsonValue.parse(message) instanceof JsonObject object ? object.members() : Map.of();
    } catch (IllegalArgumentException pastLimits) {
      return message;
    }
    JsonValue body = null;
    if (members.get("Sns") instanceof JsonObject notification) {
      body = notification.members().get("Message");
    } else if (members.containsKey("messageId") || members.containsKey("MessageId")) {
      body = members.getOrDefault("body", members.get("Body"));
    } else if (new JsonString("string").equals(members.get("payload_encoding"))) {
      body = members.get("payload");
    }
    return body instanceof JsonString text ? text.value() : message;
  }
}
