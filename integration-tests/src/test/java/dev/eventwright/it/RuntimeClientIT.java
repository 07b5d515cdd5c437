package dev.eventwright.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue.JsonString;
import dev.eventwright.it.LambdaRuntime.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import software.amazon.awssdk.services.sqs.model.Message;

/** Generated entry points, in a jar, started by name under AWS's own runtime interface client. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "AWS's runtime interface client needs Linux")
class RuntimeClientIT {
  private static final String NO_DESTINATION = "has nowhere to keep";
  private static final String ORDER =
      """
      {"eventType": "Order.Created", "eventVersion": "1.0.0", "payload":
       {"orderId": "00000000-0000-4000-8000-000000000001",
        "total": {"amount": 0.10000000000000000001, "currency": "%s"}}}""";

  @Test
  void anSqsFunctionPublishesAndReportsOnlyTheMessageThatFailed() throws Exception {
    try (SqsServer sqs = new SqsServer()) {
      String orders = sqs.queue("orders");
      String invoices = sqs.queue("invoices");
      for (String currency : List.of("EUR", "a-secret")) {
        sqs.client()
            .sendMessage(send -> send.queueUrl(orders).messageBody(ORDER.formatted(currency)));
      }
      List<Message> batch = sqs.receive(orders);
      Message invalid =
          batch.stream().filter(m -> m.body().contains("a-secret")).findAny().orElseThrow();

      try (LambdaRuntime billing =
          new LambdaRuntime(
              "com.example.shop.BillingLambda",
              sqs.variables(Map.of("EVENT_QUEUE_URL", invoices)))) {
        assertThat(billing.invoke(SqsServer.lambdaEvent(orders, batch)))
            .isEqualTo(
                new Answer(
                    "response",
                    "{\"batchItemFailures\":[{\"itemIdentifier\":\"%s\"}]}"
                        .formatted(invalid.messageId())));
        assertThat(billing.log())
            .contains("/total/currency")
            .doesNotContain("a-secret", NO_DESTINATION);
      }
      assertThat(sqs.receive(invoices)).hasSize(1);
    }
  }

  @Test
  void anEventBridgeFunctionFailsTheInvocationAndThenTakesTheNextEvent() throws Exception {
    String event =
        """
        {"version": "0", "id": "bus-1", "detail-type": "Object Created", "source": "aws.s3",
         "detail": {"version": "0", "object": {"key": "%s", "size": 5}}}""";

    try (LambdaRuntime labels =
        new LambdaRuntime(
            "com.example.shop.LabelsLambda", Map.of("ON_FAILURE_DESTINATION", "none"))) {
      Answer failed = labels.invoke(event.formatted("a.txt"));
      Answer handled = labels.invoke(event.formatted("b.pdf"));

      assertThat(failed.kind()).isEqualTo("error");
      assertThat(failed.body())
          .contains("dev.eventwright.lambda.EventHandedBackException", "bus-1", "retryable_error");
      assertThat(handled).isEqualTo(new Answer("response", ""));
      assertThat(labels.linesStartingWith("label: "))
          .containsExactly("label: b.pdf request-2 1-6ac4e2c0-000000000000000000000002");
      assertThat(labels.log()).doesNotContain(NO_DESTINATION);
    }
  }

  @Test
  void anSnsFunctionKeepsEveryDigitAndFailsTheInvocationForAnInvalidEvent() throws Exception {
    String event = "{\"Records\": [{\"Sns\": {\"MessageId\": \"sns-1\", \"Message\": %s}}]}";
    String paid = ORDER.replace("Order.Created", "Order.Paid");
    Map<String, String> variables =
        Map.of("ON_FAILURE_DESTINATION", "arn:aws:sqs:us-east-1:000000000000:failures");

    try (LambdaRuntime receipts = new LambdaRuntime("com.example.shop.ReceiptsLambda", variables)) {
      Answer handled = receipts.invoke(event.formatted(new JsonString(paid.formatted("EUR"))));
      Answer failed = receipts.invoke(event.formatted(new JsonString(paid.formatted("a-secret"))));

      assertThat(List.of(handled.kind(), failed.kind())).containsExactly("response", "error");
      assertThat(receipts.linesStartingWith("receipt: "))
          .containsExactly("receipt: 0.10000000000000000001");
      assertThat(receipts.log() + failed.body()).doesNotContain("a-secret", NO_DESTINATION);
    }
  }
}
