package dev.eventwright.lambda;

import com.amazonaws.services.lambda.runtime.Context;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonCursor;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the event that an EventBridge rule invokes a function with. The whole input is the one
 * message, so a rule may also pass on just the envelope in {@code $.detail}.
 */
final class BusEventReader extends EventReader<PushedMessage> {
  private final String text;
  private final @Nullable String requestId;

  BusEventReader(String text, @Nullable Context context) {
    super("an EventBridge event", "a rule on a classic EventBridge bus");
    this.text = text;
    this.requestId = context == null ? null : Json.unlessBlank(context.getAwsRequestId());
  }

  @Override
  List<PushedMessage> readEvent(JsonCursor json) throws IOException {
    return List.of(readRecord(json));
  }

  @Override
  PushedMessage readRecord(JsonCursor json) throws IOException {
    PushedMessage message = new BusEvent(requestId);
    message.body = text;
    message.origin = "eventbridge";
    boolean isBarePayload = true;
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      switch (name) {
        case "id" -> message.messageId = json.text();
        case "Records", "rmqMessagesByQueue", "records" -> throw refusal("it is a batch");
        case "detail-type", "specversion", "payload" -> {
          isBarePayload = false;
          json.skip();
        }
        default -> json.skip();
      }
    }
    // A message id is logged, and a payload's values are not.
    if (isBarePayload || message.messageId.isBlank()) {
      message.messageId = requestId != null ? requestId : "unknown";
    }
    return message;
  }

  private static final class BusEvent extends PushedMessage {
    private final @Nullable String requestId;

    BusEvent(@Nullable String requestId) {
      this.requestId = requestId;
    }

    /** With no wrapper around it, the member {@code id} is the payload's own. */
    @Override
    public @Nullable String lastingId() {
      return requestId;
    }

    @Override
    public String fallbackCorrelationId(@Nullable String eventId) {
      return eventId != null ? eventId : requestId != null ? requestId : messageId;
    }
  }
}
