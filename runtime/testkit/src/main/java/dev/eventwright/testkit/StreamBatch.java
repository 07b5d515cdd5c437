package dev.eventwright.testkit;

import dev.eventwright.EventContract;
import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonArray;
import dev.eventwright.JsonValue.JsonBoolean;
import dev.eventwright.JsonValue.JsonNumber;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.JsonValue.JsonString;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The changes that Lambda takes from a table's stream at once, with new and old images. */
public final class StreamBatch extends LambdaEvent {
  private final String table;
  private final List<String> keyAttributes;
  private final List<JsonObjectText> records = new ArrayList<>();

  StreamBatch(String table, List<String> keyAttributes) {
    this.table = Objects.requireNonNull(table);
    this.keyAttributes = keyAttributes;
  }

  /** Adds the write of a new item. */
  public <T> StreamBatch insert(EventContract<T> contract, T item) {
    add("INSERT", null, image(contract, item));
    return this;
  }

  /** Adds the change of an item. */
  public <T> StreamBatch modify(EventContract<T> contract, T before, T after) {
    add("MODIFY", image(contract, before), image(contract, after));
    return this;
  }

  /** Adds the deletion of an item. */
  public <T> StreamBatch remove(EventContract<T> contract, T item) {
    add("REMOVE", image(contract, item), null);
    return this;
  }

  /** Adds the deletion of an item by DynamoDB itself, at the end of its time to live. */
  public <T> StreamBatch expire(EventContract<T> contract, T item) {
    add("REMOVE", image(contract, item), null)
        .object(
            "userIdentity",
            new JsonObjectText()
                .text("type", "Service")
                .text("principalId", "dynamodb.amazonaws.com"));
    return this;
  }

  private JsonObjectText add(String kind, @Nullable JsonObject before, @Nullable JsonObject after) {
    JsonObjectText change =
        new JsonObjectText()
            .json("ApproximateCreationDateTime", Long.toString(Instant.now().getEpochSecond()))
            .object("Keys", keys(Objects.requireNonNullElse(after, before)));
    if (after != null) {
      change.object("NewImage", attributes(after.members()));
    }
    if (before != null) {
      change.object("OldImage", attributes(before.members()));
    }
    change
        .text("SequenceNumber", AcceptedEvent.sequenceNumber(size()))
        .text("StreamViewType", "NEW_AND_OLD_IMAGES");
    JsonObjectText record =
        new JsonObjectText()
            .text("eventID", UUID.randomUUID().toString().replace("-", ""))
            .text("eventName", kind)
            .text("eventVersion", "1.1")
            .text("eventSource", "aws:dynamodb")
            .text("awsRegion", LocalArns.REGION)
            .object("dynamodb", change)
            .text(
                "eventSourceARN",
                LocalArns.arn("dynamodb", "table/" + table + "/stream/2026-01-01T00:00:00.000"));
    records.add(record);
    return record;
  }

  private JsonObjectText keys(JsonObject item) {
    JsonObjectText keys = new JsonObjectText();
    for (String name : keyAttributes) {
      JsonValue value = item.members().get(name);
      if (value == null) {
        throw new IllegalArgumentException(
            "The item has no key attribute " + name + ". It has " + item.members().keySet() + ".");
      }
      keys.object(name, attribute(value));
    }
    return keys;
  }

  private static <T> JsonObject image(EventContract<T> contract, T item) {
    return (JsonObject) Envelopes.payload(contract, item);
  }

  private static JsonObjectText attributes(Map<String, JsonValue> members) {
    JsonObjectText map = new JsonObjectText();
    members.forEach((name, value) -> map.object(name, attribute(value)));
    return map;
  }

  private static JsonObjectText attribute(JsonValue value) {
    JsonObjectText typed = new JsonObjectText();
    if (value instanceof JsonString text) {
      return typed.text("S", text.value());
    } else if (value instanceof JsonNumber number) {
      return typed.text("N", number.value().toPlainString());
    } else if (value instanceof JsonObject object) {
      return typed.object("M", attributes(object.members()));
    } else if (value instanceof JsonArray list) {
      return typed.json(
          "L", JsonObjectText.array(list.items().stream().map(v -> attribute(v).toString())));
    }
    return value instanceof JsonBoolean
        ? typed.json("BOOL", value.toString())
        : typed.json("NULL", "true");
  }

  @Override
  public String json() {
    String all = JsonObjectText.array(records.stream().map(JsonObjectText::toString));
    return new JsonObjectText().json("Records", all).toString();
  }

  @Override
  int size() {
    return records.size();
  }

  /** Lambda starts again at the lowest sequence number. */
  @Override
  List<Integer> comingAgain(String response) {
    List<Integer> failed =
        BatchResponse.failed(
            response, from(0).stream().map(AcceptedEvent::sequenceNumber).toList());
    return failed.isEmpty() ? failed : from(failed.get(0));
  }
}
