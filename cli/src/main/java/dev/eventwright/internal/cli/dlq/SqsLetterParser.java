package dev.eventwright.internal.cli.dlq;

import dev.eventwright.Envelope;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.cli.dlq.file.StoredMessage;
import dev.eventwright.internal.consume.CopiedAttributes;
import dev.eventwright.internal.consume.UnreadableException;
import dev.eventwright.internal.consume.Unwrapper;
import dev.eventwright.internal.model.json.JsonBuilder;
import dev.eventwright.internal.model.json.JsonPaths;
import dev.eventwright.spi.Formats;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/**
 * Recognises which service wrote a message in an SQS dead-letter queue, and extracts the original
 * event and the cause.
 */
final class SqsLetterParser {
  private static final Pattern TABLE = Pattern.compile(":(table/[^/]+)");
  private static final String STREAM_ADVICE =
      "it holds only positions in a stream. While the stream has the records (24 hours on DynamoDB), read them with"
          + " GetShardIterator at startSequenceNumber and GetRecords, and invoke the function with them."
          + " An on-failure destination in S3 keeps whole records, which --s3 reads";
  private static final String BUS_ADVICE =
      "it holds only event ids. While the bus retains the events, create a subscriber for the same target that starts"
          + " at a POINT_IN_TIME before these timestamps, filtered on aws:EventId, and delete it afterwards";

  private final String handle;
  private final StoredMessage.OnSqs stored;
  private final Message message;
  private final Map<String, String> attributes;
  private final @Nullable String group;

  private SqsLetterParser(String handle, StoredMessage.OnSqs stored) {
    this.handle = handle;
    this.stored = stored;
    message = stored.message();
    boolean fifo = stored.from().endsWith(".fifo");
    // A standard queue has group ids too, for fairness between tenants, but keeps no order.
    this.group =
        fifo ? message.attributes().get(MessageSystemAttributeName.MESSAGE_GROUP_ID) : null;
    attributes = RedrivePayload.texts(message.messageAttributes());
  }

  static Letter read(String handle, StoredMessage.OnSqs stored) {
    return new SqsLetterParser(handle, stored).read();
  }

  static @Nullable Instant sentAt(Message message) {
    String millis = message.attributes().get(MessageSystemAttributeName.SENT_TIMESTAMP);
    return millis == null ? null : Instant.ofEpochMilli(Long.parseLong(millis));
  }

  private Letter read() {
    // Only SQS can set this attribute, so it counts for more than anything in the message.
    String source =
        message.attributes().get(MessageSystemAttributeName.DEAD_LETTER_QUEUE_SOURCE_ARN);
    if (source != null) {
      return letter(
          "",
          RedriveTarget.at(source),
          "",
          FailureCause.of("sqs_redrive", "", ""),
          forQueue(message.messageAttributes(), message.messageId()));
    }
    if (attributes.containsKey(DeadLetterAttributes.REASON)) {
      return ofEventwright();
    }
    JsonValue body = LenientJson.parse(message.body());
    if (attributes.containsKey("RULE_ARN")) {
      return letter(
          "",
          RedriveTarget.at(attribute("TARGET_ARN")),
          "eventbridge",
          FailureCause.of("eventbridge_rule", attribute("ERROR_CODE"), attribute("ERROR_MESSAGE")),
          asInput(message.body()));
    }
    if (attributes.containsKey("RequestID") && attributes.containsKey("ErrorCode")) {
      return letter(
          "",
          null,
          "lambda",
          FailureCause.of("lambda_dlq", attribute("ErrorCode"), attribute("ErrorMessage")),
          asInput(message.body()));
    }
    if (LenientJson.has(body, "originalEvent") && LenientJson.has(body, "error")) {
      return ofTypeScriptPlatform(body);
    }
    if (LenientJson.has(body, "requestContext", "condition")) {
      return ofLambdaDestination(body);
    }
    if (LenientJson.has(body, "subscriberArn") && LenientJson.has(body, "failedMessages")) {
      return letter(
          "",
          RedriveTarget.at(LenientJson.text(body, "targetArn")),
          "eventsv2",
          FailureCause.of(
              "bus_subscriber",
              LenientJson.text(body, "errorCode"),
              LenientJson.text(body, "errorMessage")),
          RedrivePayload.pointing("event ids", LenientJson.at(body, "failedMessages"), BUS_ADVICE));
    }
    return letter(
        "",
        null,
        "",
        FailureCause.of(Letter.UNKNOWN, "", ""),
        RedrivePayload.forQueue(message.body(), message.messageAttributes(), group));
  }

  private Letter ofEventwright() {
    String origin = attribute(DeadLetterAttributes.ORIGIN);
    RedriveTarget queue = RedriveTarget.at(origin);
    String body = message.body();
    Map<String, String> original = new TreeMap<>();
    JsonPaths.members(LenientJson.parse(attribute(DeadLetterAttributes.ORIGINAL_ATTRIBUTES)))
        .forEach((name, value) -> original.put(name, LenientJson.text(value)));
    RedrivePayload payload;
    Map<String, MessageAttributeValue> restored = new HashMap<>();
    original.forEach((name, value) -> restored.put(name, text(name, value)));
    String firstId = attribute(DeadLetterAttributes.MESSAGE_ID);
    if (queue != null || origin.isEmpty()) {
      payload = forQueue(restored, firstId).readWith(attributes);
    } else if (origin.matches("arn:[^:]+:sns:.*")) {
      String event = inRecords(snsRecord(origin, original));
      payload =
          new RedrivePayload(
                  body, forQueue(restored, firstId).attributes(), group, event, List.of())
              .readWith(attributes);
    } else {
      payload = asInput(TABLE.matcher(origin).find() ? inRecords(body) : body);
    }
    return letter(
        attribute(DeadLetterAttributes.CONSUMER),
        queue,
        "",
        FailureCause.recorded(attributes),
        payload);
  }

  /**
   * A payload with no envelope is known by the id of its message, and a redrive makes a new
   * message. So the first id goes along, and a second redrive of one letter is a duplicate.
   */
  private RedrivePayload forQueue(Map<String, MessageAttributeValue> own, String firstId) {
    Map<String, MessageAttributeValue> sent = new HashMap<>(own);
    if (!firstId.isEmpty() && !hasEnvelope(own)) {
      Map<String, String> before = RedrivePayload.texts(own);
      // The attribute that shares its place with the id keeps neither a type nor bytes.
      before.keySet().removeIf(name -> !isPlainText(own.get(name)));
      Map<String, String> after =
          CopiedAttributes.withId(before, firstId, own.size() >= CopiedAttributes.MOST);
      sent.keySet().removeIf(name -> before.containsKey(name) && !after.containsKey(name));
      after.forEach((name, value) -> sent.putIfAbsent(name, text(name, value)));
    }
    return RedrivePayload.forQueue(message.body(), sent, group);
  }

  private static boolean isPlainText(@Nullable MessageAttributeValue value) {
    return value != null && AwsMessage.ATTRIBUTE_TYPE.equals(value.dataType());
  }

  /**
   * A bare payload may look like an envelope. Then its consumer has labelled it as another event.
   */
  private boolean hasEnvelope(Map<String, MessageAttributeValue> own) {
    try {
      Envelope found =
          new Unwrapper(Map.of()).read(message.body(), RedrivePayload.texts(own)).envelope();
      String type = attribute(DeadLetterAttributes.EVENT_TYPE);
      return type.isEmpty()
          || (type.equals(LogText.id(found.eventType()))
              && attribute(DeadLetterAttributes.EVENT_VERSION).isEmpty()
                  == (found.eventVersion() == null));
    } catch (UnreadableException e) {
      return false;
    }
  }

  private static MessageAttributeValue text(String name, String value) {
    return MessageAttributeValue.builder()
        .dataType(AwsMessage.typeOf(name, value))
        .stringValue(value)
        .build();
  }

  /** The package {@code @myvitalrx/event-platform} wraps the record that Lambda gave it. */
  private Letter ofTypeScriptPlatform(JsonValue body) {
    JsonValue record = LenientJson.at(body, "originalEvent");
    FailureCause cause =
        FailureCause.of(
            "typescript",
            LenientJson.text(body, "error", "name"),
            LenientJson.text(body, "error", "message"));
    String origin = LenientJson.text(record, "eventSourceARN");
    if (LenientJson.has(record, "body") && LenientJson.has(record, "messageId")) {
      String originalGroup = LenientJson.text(record, "attributes", "MessageGroupId");
      return letter(
          "",
          RedriveTarget.at(origin),
          "",
          cause,
          RedrivePayload.forQueue(
              LenientJson.text(record, "body"),
              attributesOf(record),
              origin.endsWith(".fifo") && !originalGroup.isEmpty() ? originalGroup : null));
    }
    if (LenientJson.has(record, "dynamodb") || LenientJson.has(record, "Sns")) {
      String source = LenientJson.has(record, "Sns") ? "sns" : tableOf(origin);
      return letter("", null, source, cause, asInput(inRecords(record.toString())));
    }
    Map<String, JsonValue> event = new LinkedHashMap<>(JsonPaths.members(record));
    event.remove("__context");
    return letter("", null, "eventbridge", cause, asInput(new JsonObject(event).toString()));
  }

  /** What Lambda sends to an on-failure destination. */
  private Letter ofLambdaDestination(JsonValue body) {
    String condition = LenientJson.text(body, "requestContext", "condition");
    RedrivePayload payload;
    if (condition.equals("Success")) {
      payload =
          RedrivePayload.pointing(
              "success",
              LenientJson.at(body, "requestContext"),
              "it records an invocation that succeeded");
    } else if (LenientJson.has(body, "requestPayload")) {
      payload = asInput(LenientJson.at(body, "requestPayload").toString());
    } else {
      payload =
          RedrivePayload.pointing("stream positions", LetterParser.batchInfo(body), STREAM_ADVICE);
    }
    return letter(
        "",
        RedriveTarget.at(LenientJson.text(body, "requestContext", "functionArn")),
        "lambda",
        FailureCause.ofLambdaDestination(body),
        payload);
  }

  /** Returns {@code table/NAME} for a stream's ARN. */
  static String tableOf(String streamArn) {
    Matcher table = TABLE.matcher(streamArn);
    return table.find() ? table.group(1) : "table";
  }

  private String snsRecord(String topic, Map<String, String> original) {
    JsonBuilder snsAttributes = new JsonBuilder();
    original.forEach(
        (name, value) ->
            snsAttributes.put(name, JsonBuilder.object("Type", "String", "Value", value)));
    JsonBuilder notification =
        new JsonBuilder()
            .put("Type", "Notification")
            .put(
                "MessageId",
                attributes.getOrDefault(DeadLetterAttributes.MESSAGE_ID, message.messageId()))
            .put("TopicArn", topic)
            .put("Message", message.body())
            .put("MessageAttributes", snsAttributes);
    return JsonBuilder.object("EventSource", "aws:sns", "EventVersion", "1.0", "Sns", notification)
        .toString();
  }

  private static Map<String, MessageAttributeValue> attributesOf(JsonValue sqsRecord) {
    Map<String, MessageAttributeValue> restored = new HashMap<>();
    for (Map.Entry<String, JsonValue> each :
        JsonPaths.members(LenientJson.at(sqsRecord, "messageAttributes")).entrySet()) {
      JsonValue value = each.getValue();
      MessageAttributeValue.Builder attribute =
          MessageAttributeValue.builder().dataType(LenientJson.text(value, "dataType"));
      String binary = LenientJson.text(value, "binaryValue");
      if (!binary.isEmpty() && Formats.isBase64(binary)) {
        attribute.binaryValue(SdkBytes.fromByteArray(Base64.getDecoder().decode(binary)));
      } else {
        attribute.stringValue(LenientJson.text(value, "stringValue"));
      }
      restored.put(each.getKey(), attribute.build());
    }
    return restored;
  }

  private static String inRecords(String record) {
    return "{\"Records\":[" + record + "]}";
  }

  private RedrivePayload asInput(String input) {
    // The TypeScript package has this attribute too, and fills it with "unknown".
    return RedrivePayload.forFunction(
        input,
        attributes.containsKey(DeadLetterAttributes.REASON)
            ? attribute(DeadLetterAttributes.EVENT_TYPE)
            : "",
        group);
  }

  private String attribute(String name) {
    return attributes.getOrDefault(name, "");
  }

  private Letter letter(
      String operation,
      @Nullable RedriveTarget target,
      String source,
      FailureCause cause,
      RedrivePayload payload) {
    return new Letter(
        handle,
        stored,
        sentAt(message),
        Letter.consumerName(operation, target, source),
        target,
        cause,
        payload);
  }
}
