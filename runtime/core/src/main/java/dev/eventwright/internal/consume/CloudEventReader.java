package dev.eventwright.internal.consume;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.Violation;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonTrees;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one CloudEvent 1.0, in <a
 * href="https://github.com/cloudevents/spec/blob/main/cloudevents/formats/json-format.md">the JSON
 * format</a> or in binary mode, where the attributes are headers and the body is the data.
 */
final class CloudEventReader {
  private static final String SPEC_VERSION = "specversion";

  // AMQP 0-9-1 has no binding, so producers borrow Knative's prefix or those of AMQP 1.0:
  // https://github.com/cloudevents/spec/blob/main/cloudevents/bindings/amqp-protocol-binding.md
  static final String KNATIVE_MARK = "ce-" + SPEC_VERSION;
  static final String AMQP_MARK = "cloudEvents_" + SPEC_VERSION;
  static final String OLDER_AMQP_MARK = "cloudEvents:" + SPEC_VERSION;

  private final Map<String, JsonValue> attributes = new LinkedHashMap<>();
  private @Nullable String data;
  private @Nullable String base64Data;

  /** The first fault that matters only to a consumer which handles the event's type. */
  private @Nullable String fault;

  private CloudEventReader() {}

  static ReceivedEvent structured(String json, Router router)
      throws IOException, UnreadableException {
    CloudEventReader reader = new CloudEventReader();
    try (JsonParser parser = Json.parser(json, 0)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (parser.nextToken() != JsonToken.VALUE_NULL) {
          reader.readMember(name, parser, json);
        }
      }
    }
    return reader.event(router);
  }

  /** Returns null unless the headers are those of binary mode. */
  static @Nullable ReceivedEvent binary(
      CharSequence body, Map<String, String> headers, Router router)
      throws IOException, UnreadableException {
    for (String mark : List.of(KNATIVE_MARK, AMQP_MARK, OLDER_AMQP_MARK)) {
      if (headers.containsKey(mark)) {
        String prefix = mark.substring(0, mark.length() - SPEC_VERSION.length());
        return binary(body.toString(), headers, prefix, router);
      }
    }
    return null;
  }

  private static @Nullable ReceivedEvent binary(
      String body, Map<String, String> headers, String prefix, Router router)
      throws IOException, UnreadableException {
    if (isStructured(body, headers.get(prefix + "id"))) {
      return null;
    }
    CloudEventReader reader = new CloudEventReader();
    for (Map.Entry<String, String> header : headers.entrySet()) {
      if (header.getKey().startsWith(prefix)) {
        reader.put(header.getKey().substring(prefix.length()), new JsonString(header.getValue()));
      }
    }
    reader.data = Json.unlessBlank(body);
    return reader.event(router);
  }

  /** A structured event may repeat its attributes as headers. */
  private static boolean isStructured(String body, @Nullable String id) {
    try {
      return id != null
          && body.contains(SPEC_VERSION)
          && JsonFields.textAt(body, "/" + SPEC_VERSION) != null
          && id.equals(JsonFields.textAt(body, "/id"));
    } catch (IOException notJson) {
      return false;
    }
  }

  private void readMember(String name, JsonParser parser, String json)
      throws IOException, UnreadableException {
    if (name.equals("data") || name.equals("data_base64")) {
      if (data != null || base64Data != null) {
        note("it has more than one of data and data_base64");
      }
      String value = JsonFields.current(parser, json);
      if (name.equals("data")) {
        data = value;
      } else {
        base64Data = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getText() : "?";
      }
    } else if (isAttributeValue(parser)) {
      put(name, JsonTrees.read(parser));
    } else {
      parser.skipChildren();
      note(LogText.id(name) + " is not a string, a boolean or an integer of 32 bits");
    }
  }

  /** See https://github.com/cloudevents/spec/blob/main/cloudevents/spec.md#type-system */
  private static boolean isAttributeValue(JsonParser parser) throws IOException {
    return parser.hasToken(JsonToken.VALUE_STRING)
        || parser.currentToken().isBoolean()
        || (parser.hasToken(JsonToken.VALUE_NUMBER_INT)
            && parser.getNumberType() == JsonParser.NumberType.INT);
  }

  /** Names must be in lower case, but one such as {@code traceId} leaves no doubt. */
  private void put(String name, JsonValue value) throws UnreadableException {
    if (name.isEmpty() || !name.chars().allMatch(c -> c < 128 && Character.isLetterOrDigit(c))) {
      note("the name " + LogText.id(name) + " has more than letters and digits");
    } else if (attributes.put(name.toLowerCase(Locale.ROOT), value) != null) {
      throw malformed("it has " + LogText.id(name) + " twice");
    }
  }

  private ReceivedEvent event(Router router) throws IOException, UnreadableException {
    if (!required(SPEC_VERSION).equals("1.0")) {
      throw malformed("its specversion is " + LogText.id(text(SPEC_VERSION)));
    }
    ForeignEvent event = new ForeignEvent("");
    event.eventId = required("id");
    event.source = required("source");
    event.eventType = required("type");
    event.eventVersion = text("eventversion");
    event.timestamp = EnvelopeReader.instant(text("time"));
    event.publishedAt = EnvelopeReader.instant(text("publishedat"));
    event.idempotencyKey = text("idempotencykey");
    event.correlationId = text("correlationid");
    event.causationId = text("causationid");
    event.tenantId = text("tenantid");
    event.traceId = text("traceid");
    event.traceparent = text(TraceHeaders.TRACEPARENT);
    event.tracestate = text(TraceHeaders.TRACESTATE);
    event.xrayTraceHeader = text("xraytraceheader");
    event.cloudAttributes = new JsonObject(attributes);
    if (fault != null && event.route(router) != null) {
      throw malformed(fault);
    }
    try {
      return event.withPayload(event.route(router) == null ? "" : payload(event), router);
    } catch (InvalidEventException noPayload) {
      event.invalid = noPayload;
      return event;
    }
  }

  /** An event with no data has an empty payload, which its contract may allow. */
  private String payload(ForeignEvent event) throws UnreadableException {
    if (data == null && base64Data == null) {
      if (text("dataref") != null) {
        throw invalid(event, "is not in the CloudEvent, which has only a dataref");
      }
      return "{}";
    }
    String contentType = text("datacontenttype");
    if (contentType != null && !isJson(contentType)) {
      throw invalid(event, "is not JSON: its datacontenttype is " + LogText.id(contentType));
    }
    if (data != null) {
      return data;
    }
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64Data));
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (IllegalArgumentException | CharacterCodingException undecodable) {
      throw malformed("its data_base64 is not UTF-8 text in base64");
    }
  }

  private static boolean isJson(String contentType) {
    int parameters = contentType.indexOf(';');
    String type = parameters < 0 ? contentType : contentType.substring(0, parameters);
    type = type.strip().toLowerCase(Locale.ROOT);
    return type.endsWith("/json") || type.endsWith("+json");
  }

  private String required(String name) throws UnreadableException {
    if (attributes.get(name) instanceof JsonString text && !text.value().isBlank()) {
      return text.value();
    }
    throw malformed("its " + name + " is missing, empty or not a string");
  }

  /** As in our own envelope, a number counts as its text, and a blank as left out. */
  private @Nullable String text(String name) {
    JsonValue value = attributes.get(name);
    if (value instanceof JsonString text) {
      return Json.unlessBlank(text.value());
    }
    return value instanceof JsonNumber || value instanceof JsonBoolean ? value.toString() : null;
  }

  private void note(String problem) {
    fault = fault != null ? fault : problem;
  }

  private static InvalidEventException invalid(ForeignEvent event, String problem) {
    return new InvalidEventException(
        event.eventType(), List.of(new Violation("", "json", problem)));
  }

  private static UnreadableException malformed(String problem) {
    return new UnreadableException("is not a CloudEvent 1.0: " + problem);
  }
}
