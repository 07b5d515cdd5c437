package dev.eventwright.lambda;

import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.internal.json.JsonCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Splits what an enhanced bus invokes a function with into its events, each as it came. */
final class SubscriberEventReader extends EventReader<SubscriberEvent> {
  private final String text;
  private boolean inList;
  private boolean foundRecords;

  SubscriberEventReader(String text) {
    super("a delivery from an enhanced EventBridge bus", "a subscriber of that bus");
    this.text = text;
  }

  List<SubscriberEvent> events() throws IOException {
    return read(text);
  }

  /** Returns whether the input was a list of {@code Records}, as from a queue, and no event. */
  boolean foundRecords() {
    return foundRecords;
  }

  /** With {@code MaxBatchSize: 1}, the event is not in a list. */
  @Override
  List<SubscriberEvent> readEvent(JsonCursor json) throws IOException {
    return List.of(readRecord(json));
  }

  @Override
  List<SubscriberEvent> readNonObject(JsonCursor json) throws IOException {
    if (!json.parser().isExpectedStartArrayToken()) {
      throw refusal("it is neither a JSON array nor an object");
    }
    inList = true;
    List<SubscriberEvent> events = new ArrayList<>();
    while (json.parser().nextToken() != JsonToken.END_ARRAY) {
      events.add(readRecord(json));
    }
    return events;
  }

  @Override
  SubscriberEvent readRecord(JsonCursor json) throws IOException {
    SubscriberEvent event = new SubscriberEvent();
    event.origin = "eventsv2";
    int start = json.offset();
    String rawId = "";
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      switch (name) {
        case "id" -> rawId = json.text();
        case "SystemMetadata" -> readSystemMetadata(json, event);
        default -> skipMember(name, json);
      }
    }
    event.body = text.substring(start, end(json));
    if (event.messageId.isBlank()) {
      event.messageId =
          rawId.isBlank()
              ? SubscriberEvent.NO_ID + Integer.toHexString(event.body.hashCode())
              : rawId;
    }
    return event;
  }

  private void skipMember(String name, JsonCursor json) throws IOException {
    if (!inList) {
      if (name.equals("rmqMessagesByQueue") || name.equals("records")) {
        throw refusal("it is a batch from a broker");
      }
      foundRecords |= name.equals("Records");
    }
    json.skip();
  }

  private static void readSystemMetadata(JsonCursor json, SubscriberEvent event)
      throws IOException {
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      switch (name) {
        case "aws:EventId" -> event.messageId = json.text();
        case "EventGroupId" -> event.eventGroupId = json.text();
        default -> json.skip();
      }
    }
  }

  /** Returns where the current token ends. A transform can make an event any JSON value. */
  private static int end(JsonCursor json) throws IOException {
    json.parser().finishToken();
    return json.parser().hasToken(JsonToken.VALUE_STRING)
        ? (int) json.parser().currentLocation().getCharOffset()
        : json.offset() + json.parser().getTextLength();
  }
}
