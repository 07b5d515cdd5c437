package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/**
 * What a redrive sends: a message for a queue, an input for a function, or both.
 *
 * @param message the body for a queue; null if no queue's consumer could read it
 * @param attributes what goes with that body
 * @param group its FIFO group, if that is known
 * @param invocation the input for a function; null if it came through a queue
 * @param contents the events in it
 */
record RedrivePayload(
    @Nullable String message,
    Map<String, MessageAttributeValue> attributes,
    @Nullable String group,
    @Nullable String invocation,
    List<Content> contents) {

  /** A part of a parcel that is, or stands for, an event. */
  sealed interface Content {}

  /** An envelope, in any of the wrappers that a consumer reads through. */
  record Body(String text) implements Content {}

  /** A stream record, and the type that its consumer read it as, or nothing. */
  record Change(JsonValue record, String eventType) implements Content {}

  /** A record that holds no event to send. {@code detail} says where the events are. */
  record Pointer(String kind, JsonValue detail, String advice) implements Content {}

  static RedrivePayload forQueue(
      String body, Map<String, MessageAttributeValue> attributes, @Nullable String group) {
    return new RedrivePayload(body, attributes, group, null, List.of(new Body(body)));
  }

  /** Takes any input of a function: a bus's event or a list of them, or {@code Records}. */
  static RedrivePayload forFunction(String input, String eventType, @Nullable String group) {
    JsonValue parsed = LenientJson.parse(input);
    List<Content> contents = new ArrayList<>();
    for (JsonValue record : LenientJson.items(LenientJson.at(parsed, "Records"))) {
      if (LenientJson.has(record, "dynamodb")) {
        contents.add(new Change(record, eventType));
      } else {
        contents.add(
            new Body(
                LenientJson.has(record, "Sns")
                    ? LenientJson.text(record, "Sns", "Message")
                    : LenientJson.text(record, "body")));
      }
    }
    LenientJson.items(parsed).forEach(event -> contents.add(new Body(event.toString())));
    return contents.isEmpty()
        ? new RedrivePayload(input, Map.of(), group, input, List.of(new Body(input)))
        : new RedrivePayload(null, Map.of(), group, input, contents);
  }

  static RedrivePayload pointing(String kind, JsonValue detail, String advice) {
    return new RedrivePayload(
        null, Map.of(), null, null, List.of(new Pointer(kind, detail, advice)));
  }

  boolean fits(RedriveTarget target) {
    return (target.kind() == RedriveTarget.Kind.QUEUE ? message : invocation) != null;
  }
}
