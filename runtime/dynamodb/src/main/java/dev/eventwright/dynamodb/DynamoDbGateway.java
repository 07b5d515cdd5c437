package dev.eventwright.dynamodb;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsClients;
import dev.eventwright.internal.aws.Priming;
import dev.eventwright.internal.aws.SnapStart;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.PutItemRequest;
import software.amazon.awssdk.services.dynamodb.model.ReturnValue;
import software.amazon.awssdk.services.dynamodb.model.ReturnValuesOnConditionCheckFailure;
import software.amazon.awssdk.services.dynamodb.model.UpdateItemRequest;

/** The one class that calls the AWS SDK, so that a service that stores nothing loads none of it. */
final class DynamoDbGateway {
  static {
    if (SnapStart.isOn()) {
      prime();
    }
  }

  final AwsClients<DynamoDbClient> clients;

  /** Calls through the user's client, or through default ones if that is null. */
  DynamoDbGateway(@Nullable DynamoDbClient client) {
    clients = AwsClients.usersOrDefault(client, DynamoDbClient::builder);
  }

  void prepare(String address) {
    clients.prepare(address);
  }

  /**
   * What a conditional write did.
   *
   * @param item the strings and numbers of the new item if it was applied, else of the one that was
   *     in the way; empty if there was none
   */
  record Written(boolean applied, Map<String, String> item) {}

  /** Makes one conditional write. A value is a {@code String} or a {@code Long}. */
  Written write(String table, String key, Update update, Map<String, Object> values) {
    Map<String, AttributeValue> used = new HashMap<>();
    for (Map.Entry<String, Object> value : values.entrySet()) {
      // DynamoDB refuses a value that no expression uses.
      if (update.placeholders().contains(value.getKey())) {
        used.put(value.getKey(), attribute(value.getValue()));
      }
    }
    UpdateItemRequest.Builder request =
        UpdateItemRequest.builder()
            .tableName(table)
            .key(Map.of("pk", AttributeValue.fromS(key)))
            .updateExpression(update.change())
            .conditionExpression(update.condition())
            .expressionAttributeNames(update.names())
            .expressionAttributeValues(used)
            .returnValues(ReturnValue.ALL_NEW)
            .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD);
    return clients.call(
        "dynamodb:UpdateItem",
        table,
        (client, limit) -> update(client, request.overrideConfiguration(limit).build()));
  }

  private static Written update(DynamoDbClient client, UpdateItemRequest request) {
    try {
      return new Written(true, texts(client.updateItem(request).attributes()));
    } catch (ConditionalCheckFailedException e) {
      return new Written(false, texts(e.item()));
    }
  }

  /** Returns false if the item in the way has this version or a later one. */
  boolean putIfNewer(
      String table, String versionAttribute, long version, Map<String, AttributeValue> item) {
    Map<String, AttributeValue> versioned = new HashMap<>(item);
    versioned.put(versionAttribute, attribute(version));
    PutItemRequest.Builder request =
        PutItemRequest.builder()
            .tableName(table)
            .item(versioned)
            .conditionExpression("attribute_not_exists(#version) OR #version < :version")
            .expressionAttributeNames(Map.of("#version", versionAttribute))
            .expressionAttributeValues(Map.of(":version", attribute(version)))
            .returnValuesOnConditionCheckFailure(ReturnValuesOnConditionCheckFailure.ALL_OLD);
    return clients.call(
        "dynamodb:PutItem",
        table,
        (client, limit) ->
            put(client, request.overrideConfiguration(limit).build(), versionAttribute));
  }

  private static boolean put(
      DynamoDbClient client, PutItemRequest request, String versionAttribute) {
    try {
      client.putItem(request);
      return true;
    } catch (ConditionalCheckFailedException e) {
      // A version of another type fails every comparison, so each event would pass as stale.
      AttributeValue stored = e.item().get(versionAttribute);
      if (stored != null && stored.n() == null) {
        throw new ServiceException(
            "An item in "
                + request.tableName()
                + " has a "
                + versionAttribute
                + " that is not a number.",
            e);
      }
      return false;
    }
  }

  private static AttributeValue attribute(Object value) {
    return value instanceof String text
        ? AttributeValue.fromS(text)
        : AttributeValue.fromN(value.toString());
  }

  private static Map<String, String> texts(Map<String, AttributeValue> item) {
    Map<String, String> texts = new HashMap<>();
    for (Map.Entry<String, AttributeValue> attribute : item.entrySet()) {
      AttributeValue value = attribute.getValue();
      String text = value.s() != null ? value.s() : value.n();
      if (text != null) {
        texts.put(attribute.getKey(), text);
      }
    }
    return texts;
  }

  private static void prime() {
    Priming.run(
        DynamoDbClient.builder(),
        "{\"Attributes\":{\"a\":{\"S\":\"a\"}}}",
        client -> {
          DynamoDbGateway gateway = new DynamoDbGateway(client);
          gateway.write("none", "a", Update.of("SET #a = :a", "#a < :a"), Map.of(":a", 1L));
          gateway.putIfNewer("none", "a", 1, Map.of());
        });
  }
}
