package dev.eventwright.internal.cli.dlq;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.internal.tools.inspect.CapturedMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** A message in any form, and in any of the wrappers that a consumer reads through. */
  record Body(CapturedMessage message) implements Content {}

  /** A stream record, and the type that its consumer read it as, or nothing. */
  record Change(JsonValue record, String eventType) implements Content {}

  /** A record that holds no event to send. {@code detail} says where the events are. */
  record Pointer(String kind, JsonValue detail, String advice) implements Content {}

  static RedrivePayload forQueue(
      String body, Map<String, MessageAttributeValue> attributes, @Nullable String group) {
    Body content = new Body(new CapturedMessage(body, texts(attributes)));
    return new RedrivePayload(body, attributes, group, null, List.of(content));
  }

  /** A binary attribute has the empty text. */
  static Map<String, String> texts(Map<String, MessageAttributeValue> attributes) {
    Map<String, String> texts = new HashMap<>();
    attributes.forEach((name, value) -> texts.put(name, Objects.toString(value.stringValue(), "")));
    return texts;
  }

  /** Returns the same, to be read with these attributes. They may say more than is sent. */
  RedrivePayload readWith(Map<String, String> all) {
    Body content = new Body(new CapturedMessage(Objects.requireNonNull(message), all));
    return new RedrivePayload(message, attributes, group, invocation, List.of(content));
  }

  /** Takes any input of a function: a bus's event or a list of them, or {@code Records}. */
  static RedrivePayload forFunction(String input, String eventType, @Nullable String group) {
    JsonValue parsed = LenientJson.parse(input);
    List<Content> contents = new ArrayList<>();
    for (JsonValue record : JsonPaths.items(LenientJson.at(parsed, "Records"))) {
      if (LenientJson.has(record, "dynamodb")) {
        contents.add(new Change(record, eventType));
      } else {
        contents.add(
            new Body(
                Objects.requireNonNullElse(
                    CapturedMessage.inRecord(record), CapturedMessage.of(""))));
      }
    }
    JsonPaths.items(parsed)
        .forEach(event -> contents.add(new Body(CapturedMessage.of(event.toString()))));
    return contents.isEmpty()
        ? new RedrivePayload(
            input, Map.of(), group, input, List.of(new Body(CapturedMessage.of(input))))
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
