package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderCreatedPublisher;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.eventwright.EventPublisher;
import dev.eventwright.dynamodb.DynamoDbAdapter;
import dev.eventwright.dynamodb.DynamoDbOutbox;
import dev.eventwright.dynamodb.DynamoDbTransaction;
import dev.eventwright.sqs.SqsAdapter;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * A template's outbox table on moto, and its two functions under AWS's runtime client. They run
 * from the example's jar, which has no SNS adapter.
 */
@EnabledOnOs(OS.LINUX)
@EnabledIfEnvironmentVariable(
    named = TemplateOnMotoIT.PORT,
    matches = "[0-9]+",
    disabledReason = "It needs moto. Run it with .ci/with-servers.")
class DynamoDbOutboxIT {
  private final String endpoint = "http://127.0.0.1:" + System.getenv(TemplateOnMotoIT.PORT);
  private final String name = "shop-" + UUID.randomUUID();
  private final String outboxTable = name + "-outbox";
  private final String ordersTable = name + "-orders";
  @AutoClose private final SqsClient sqs = Servers.client(SqsClient.builder(), endpoint);

  @AutoClose
  private final DynamoDbClient dynamoDb = Servers.client(DynamoDbClient.builder(), endpoint);

  private final String queue = sqs.createQueue(request -> request.queueName(name)).queueUrl();
  private final DynamoDbOutbox outbox = new DynamoDbAdapter(dynamoDb).outbox(outboxTable);
  private final EventPublisher publisher =
      EventPublisher.builder()
          .routeAll(new SqsAdapter(sqs).queue(queue))
          .newCorrelationIdWhenMissing()
          .build();

  @Test
  void theRelaySendsWhatTheStreamNamesAndTheSweepTheRest() throws Exception {
    Map<String, JsonNode> resources = TemplateFile.warehouse().resources(".*");
    deployTables(resources);
    OrderCreated streamed = newOrder();
    OrderCreated missed = newOrder();
    save(streamed);
    String partition = events().get(0).get("pk").s();
    save(missed);

    invoke(
        resources.get("OutboxRelayLambdaFunction"),
        "{\"Records\":[{\"dynamodb\":{\"Keys\":{\"pk\":{\"S\":\"" + partition + "\"}}}}]}");
    assertThat(receive()).singleElement().asString().contains(streamed.orderId().toString());

    Map<String, AttributeValue> left = events().get(0);
    dynamoDb.updateItem(
        request ->
            request
                .tableName(outboxTable)
                .key(Map.of("pk", left.get("pk"), "sk", left.get("sk")))
                .updateExpression("ADD storedAt :older")
                .expressionAttributeValues(Map.of(":older", AttributeValue.fromN("-60000"))));
    invoke(resources.get("OutboxSweepLambdaFunction"), "{}");
    assertThat(receive()).singleElement().asString().contains(missed.orderId().toString());
    assertThat(events()).isEmpty();
    assertThat(dynamoDb.scan(request -> request.tableName(ordersTable)).count()).isEqualTo(2);
  }

  private void save(OrderCreated order) {
    Map<String, AttributeValue> item =
        Map.of("id", AttributeValue.fromS(order.orderId().toString()));
    TransactWriteItem saveOrder =
        TransactWriteItem.builder().put(put -> put.tableName(ordersTable).item(item)).build();

    DynamoDbTransaction transaction = outbox.begin();
    new OrderCreatedPublisher(publisher.withOutbox(transaction)).publish(order);
    transaction.commit(List.of(saveOrder));
  }

  private void deployTables(Map<String, JsonNode> resources) {
    ObjectNode template = TemplateFile.JSON.createObjectNode();
    Map.of("OutboxTable", outboxTable, "StockTable", ordersTable)
        .forEach(
            (id, table) -> {
              ObjectNode resource = resources.get(id).deepCopy();
              resource.withObject("/Properties").put("TableName", table);
              template.withObject("/Resources").set(id, resource);
            });
    try (CloudFormationClient stacks = Servers.client(CloudFormationClient.builder(), endpoint)) {
      stacks.createStack(request -> request.stackName(name).templateBody(template.toString()));
    }
  }

  private void invoke(JsonNode function, String event) throws IOException, InterruptedException {
    Map<String, String> variables =
        SqsServer.variables(
            endpoint, Map.of("OUTBOX_TABLE", outboxTable, "EVENT_QUEUE_URL", queue));
    try (LambdaRuntime lambda =
        new LambdaRuntime(function.at("/Properties/Handler").asText(), variables)) {
      assertThat(lambda.invoke(event).kind()).as(lambda.log()).isEqualTo("response");
    }
  }

  private List<Map<String, AttributeValue>> events() {
    return dynamoDb.scan(request -> request.tableName(outboxTable)).items();
  }

  private List<String> receive() {
    return sqs
        .receiveMessage(it -> it.queueUrl(queue).maxNumberOfMessages(10).visibilityTimeout(600))
        .messages()
        .stream()
        .map(message -> message.body())
        .toList();
  }

  private static OrderCreated newOrder() {
    Money total = Money.builder().amount(BigDecimal.TEN).currency("EUR").build();
    return OrderCreated.builder().orderId(UUID.randomUUID()).total(total).build();
  }
}
