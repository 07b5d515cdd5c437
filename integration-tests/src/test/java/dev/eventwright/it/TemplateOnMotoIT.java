package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.BillingLambda;
import com.example.shop.Orders;
import com.example.shop.ShippingLambda;
import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.PaymentReceived;
import com.example.shop.events.PaymentReceivedPublisher;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.eventwright.EventPublisher;
import dev.eventwright.eventbridge.EventBridgeAdapter;
import dev.eventwright.sqs.SqsAdapter;
import java.math.BigDecimal;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.eventbridge.EventBridgeClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/**
 * The example's queues, bus and rules as a stack on moto. The functions run beside it, with the
 * variables that the template gives them.
 */
@EnabledIfEnvironmentVariable(
    named = TemplateOnMotoIT.PORT,
    matches = "[0-9]+",
    disabledReason = "It needs moto. Run it with .ci/with-servers.")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TemplateOnMotoIT {
  static final String PORT = "EVENTWRIGHT_TEST_MOTO_PORT";
  private static final Money TOTAL =
      Money.builder().amount(new BigDecimal("12.50")).currency("EUR").build();

  private final String endpoint = "http://127.0.0.1:" + System.getenv(PORT);
  private final String stack = "shop-" + UUID.randomUUID().toString().substring(0, 8);
  private final Map<String, String> refs = new HashMap<>();
  @AutoClose private final SqsClient sqs = client(SqsClient.builder());
  @AutoClose private final EventBridgeClient events = client(EventBridgeClient.builder());

  @BeforeAll
  void deploy() {
    ObjectNode template = TemplateFile.JSON.createObjectNode();
    Map<String, JsonNode> resources = TemplateFile.EXAMPLE.resources("AWS::(SQS|Events)::.*");
    // The functions are not in this stack, so nothing can wait for them.
    for (JsonNode resource : resources.values()) {
      if (resource.get("DependsOn") instanceof ArrayNode awaited) {
        awaited.removeIf(id -> !resources.containsKey(id.asText()));
      } else if (!resources.containsKey(resource.path("DependsOn").asText())) {
        ((ObjectNode) resource).remove("DependsOn");
      }
    }
    template.putObject("Resources").setAll(resources);
    ObjectNode outputs = template.putObject("Outputs");
    TemplateFile.EXAMPLE
        .resources("AWS::SQS::Queue")
        .keySet()
        .forEach(id -> outputs.putObject(id).putObject("Value").put("Ref", id));
    try (CloudFormationClient stacks = client(CloudFormationClient.builder())) {
      stacks.createStack(request -> request.stackName(stack).templateBody(template.toString()));
      stacks
          .describeStacks(request -> request.stackName(stack))
          .stacks()
          .get(0)
          .outputs()
          .forEach(output -> refs.put(output.outputKey(), output.outputValue()));
    }
  }

  @Test
  void anEventOnTheBusReachesItsConsumerThroughTheRule() throws Exception {
    UUID order = UUID.randomUUID();
    EventPublisher publisher =
        EventPublisher.builder()
            .newCorrelationIdWhenMissing()
            .route(PaymentReceived.CONTRACT, new EventBridgeAdapter(events).bus(stack))
            .build();

    new PaymentReceivedPublisher(publisher)
        .publish(PaymentReceived.builder().orderId(order).amount(TOTAL).build());

    assertThat(deliver("ShippingPayments", ShippingLambda.class).log())
        .contains("ready to ship: " + order);
  }

  @Test
  void anOrderBecomesAnInvoiceInTheLedgersQueueAndAnUnreadableOneADeadLetter() throws Exception {
    UUID order = UUID.randomUUID();
    String queue = refs.get("BillingOrdersQueue");
    new Orders(
            EventPublisher.builder()
                .newCorrelationIdWhenMissing()
                .route(OrderCreated.CONTRACT, new SqsAdapter(sqs).queue(queue))
                .build())
        .place(order, TOTAL);
    sqs.sendMessage(request -> request.queueUrl(queue).messageBody("not an event"));

    deliver("BillingOrders", BillingLambda.class);

    assertThat(receive("LedgerInvoicesQueue"))
        .singleElement()
        .matches(message -> message.body().contains("INV-" + order));
    assertThat(receive("BillingOrdersDeadLetterQueue"))
        .map(Message::body)
        .containsExactly("not an event");
  }

  @Test
  void aMessageThatIsNeverDeletedIsRedriven() {
    String queue = refs.get("ShippingPaymentsQueue");
    sqs.sendMessage(request -> request.queueUrl(queue).messageBody("stuck"));

    int receives = 0;
    while (receives < 30
        && !sqs.receiveMessage(it -> it.queueUrl(queue).visibilityTimeout(0))
            .messages()
            .isEmpty()) {
      receives++;
    }

    assertThat(receives).isEqualTo(16);
    assertThat(receive("ShippingPaymentsDeadLetterQueue"))
        .map(Message::body)
        .containsExactly("stuck");
  }

  /** Plays the event source mapping, once. */
  private Invocation deliver(String consumer, Class<?> handler) throws Exception {
    JsonNode function = TemplateFile.EXAMPLE.resources(".*").get(consumer + "LambdaFunction");
    assertThat(function.at("/Properties/Handler").asText()).isEqualTo(handler.getName());
    Map<String, String> variables = SqsServer.variables(endpoint, Map.of());
    for (var variable : function.at("/Properties/Environment/Variables").properties()) {
      JsonNode value = variable.getValue();
      variables.put(
          variable.getKey(),
          value.has("Ref") ? refs.get(value.get("Ref").asText()) : value.asText());
    }
    String queue = consumer + "Queue";
    Invocation call =
        Invocation.of(handler, variables, SqsServer.lambdaEvent(refs.get(queue), receive(queue)));
    assertThat(call.response()).as(call.log()).isEqualTo("{\"batchItemFailures\":[]}");
    return call;
  }

  private List<Message> receive(String queue) {
    return sqs.receiveMessage(
            request ->
                request
                    .queueUrl(refs.get(queue))
                    .maxNumberOfMessages(10)
                    .messageSystemAttributeNames(MessageSystemAttributeName.ALL))
        .messages();
  }

  private <B extends AwsClientBuilder<B, C>, C> C client(B builder) {
    return builder
        .endpointOverride(URI.create(endpoint))
        .region(Region.US_EAST_1)
        .credentialsProvider(() -> AwsBasicCredentials.create("dummy", "dummy"))
        .build();
  }
}
