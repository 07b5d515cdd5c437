package dev.eventwright.internal.cli.dlq;

import static dev.eventwright.internal.cli.dlq.Dlq.event;
import static dev.eventwright.internal.cli.dlq.Dlq.json;
import static dev.eventwright.internal.cli.dlq.Dlq.order;
import static dev.eventwright.internal.cli.dlq.LocalAws.functionArn;
import static dev.eventwright.internal.cli.dlq.LocalAws.queueArn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sqs.model.Message;

class RedriveTest extends SqsFixture {
  @Test
  void aDryRunChangesNothingAndARealOneSendsOnlyWhatMatchesAndIsValid() {
    String invalid = event("Order.Created", "1.0.0", "b", "{}");
    deadLetter(order("a"));
    deadLetter(invalid);
    deadLetter(event("Order.Created", "10.0.0", "c", "{}"));
    deadLetter(event("Order.Paid", "1.0.0", "d", "{}"));
    deadLetterFrom(queueArn("billing"), order("e"), "non_retryable_error", "java.io.IOException");
    List<String> filter =
        List.of(
            "--event",
            "order.created",
            "--event-version",
            "1",
            "--cause",
            "Retryable_Error",
            "--consumer",
            "billing.orders",
            "--since",
            "2020-01-01 00:00Z");

    Dlq dry =
        run(
            "redrive",
            Stream.concat(filter.stream(), Stream.of("--dry-run")).toArray(String[]::new));
    assertThat(dry.lines())
        .containsExactly(
            "Would redrive 1 dead letter",
            "1 to queue billing",
            "Would leave 1 in dlq",
            "1 invalid today: /orderId is required (required)");
    assertThat(aws.empty(billing)).isEmpty();

    Dlq real = run("redrive", filter.toArray(String[]::new));
    assertThat(real.lines())
        .containsExactly(
            "Redrove 1 dead letter",
            "1 to queue billing",
            "Left 1 in dlq",
            "1 invalid today: /orderId is required (required)");
    assertThat(real.err()).isEqualTo("3 dead letters did not match the filter.\n");
    assertThat(real.exit()).isEqualTo(1);
    assertThat(aws.bodies(billing)).containsExactly(order("a"));

    assertThat(run("redrive", "--id", "e-b", "--no-validate", "--limit", "1").exit()).isZero();
    assertThat(aws.bodies(billing)).containsExactly(invalid);
    assertThat(aws.empty(dlq)).hasSize(3);
  }

  @Test
  void keepsToItsLimit() {
    IntStream.range(0, 30).forEach(i -> deadLetter(order("a" + i)));

    assertThat(run("redrive", "--limit", "13").exit()).isZero();

    assertThat(aws.empty(billing)).hasSize(13);
    assertThat(aws.empty(dlq)).hasSize(17);
  }

  @Test
  void whatIsNotConfirmedStaysAndABrokenConsumerIsGivenUp() {
    aws.functions.put(
        "broken",
        (input, output, context) -> {
          throw new IOException();
        });
    aws.functions.put(
        "partial",
        (input, output, context) ->
            output.write(json("{'batchItemFailures':[{'itemIdentifier':'1'}]}").getBytes(UTF_8)));
    IntStream.range(0, 12).forEach(i -> failedInvocation("broken", order("a" + i)));
    failedInvocation("partial", order("b"));
    failedInvocation("gone", order("c"));
    deadLetterFrom(queueArn("deleted"), order("d"), "invalid", "-");
    deadLetter(order("e"), "eventwright.attributes", json("{'empty':''}"));
    deadLetter(order("f"));

    Dlq redrive = run("redrive", "--rate", "1000");

    assertThat(redrive.lines())
        .startsWith(
            "Redrove 1 dead letter",
            "1 to queue billing",
            "Left 16 in dlq",
            "10 function broken failed: IOException",
            "2 not tried, after 10 failures in a row at function broken")
        .contains(
            "1 queue billing answered InvalidAttributeValue",
            "1 function partial handed the event back",
            "1 lambda:InvokeFunction on gone failed: ResourceNotFoundException, HTTP 404.")
        .anyMatch(line -> line.startsWith("1 sqs:GetQueueUrl on deleted failed"));
    assertThat(redrive.exit()).isEqualTo(1);
    assertThat(aws.empty(dlq)).hasSize(16);
  }

  @Test
  void sendsToNoBusTopicOtherAccountOrItselfAndGuessesNoConsumer() {
    aws.send(
        dlq,
        order("a"),
        "RULE_ARN",
        "r",
        "TARGET_ARN",
        "arn:aws:events:us-east-1:111122223333:event-bus/other");
    deadLetterFrom("arn:aws:sns:us-east-1:111122223333:orders", order("b"), "invalid", "-");
    deadLetterFrom("arn:aws:sqs:us-east-1:999999999999:billing", order("c"), "invalid", "-");
    deadLetterFrom(
        "https://sqs.eu-west-1.amazonaws.com/111122223333/billing", order("d"), "invalid", "-");
    deadLetterFrom(dlq, order("e"), "invalid", "-");
    aws.send(dlq, order("f"));

    Dlq redrive =
        run("redrive", "--to", "unknown=function:billing", "--to", "biling=queue:billing");

    assertThat(redrive.lines())
        .containsExactlyInAnyOrder(
            "Redrove 0 dead letters",
            "Left 6 in dlq",
            "1 it does not say where its consumer is. Add --to eventbridge=function:NAME",
            "1 it does not say where its consumer is. Add --to billing.orders=function:NAME",
            "1 its queue billing is in another account, 999999999999. Name it with --to if you mean that",
            "1 its queue billing is in another region, eu-west-1",
            "1 it would go to the dead-letter queue itself",
            "1 it is not in a form that function billing reads. Add --to unknown=queue:NAME");
    assertThat(redrive.err()).isEqualTo("--to names the consumer biling, which no letter has.\n");
    assertThat(aws.empty(billing)).isEmpty();
    assertThat(aws.empty(dlq)).hasSize(6);
  }

  @Test
  void aLetterThatFailsAgainIsNotSentRoundAndRound() {
    aws.functions.put(
        "labels", (input, output, context) -> failedInvocation("labels", order("again")));
    failedInvocation("labels", order("a"));

    Dlq redrive = run("redrive");

    assertThat(aws.inputs).hasSize(1);
    assertThat(redrive.err())
        .isEqualTo("1 dead letter came after the start, and stayed untouched.\n");
    assertThat(aws.empty(dlq)).hasSize(1);
  }

  @Test
  void aRunThatOutlastsItsHoldSendsAndCountsEachLetterOnce() {
    deadLetter("unreadable");
    IntStream.range(0, 4).forEach(i -> deadLetter(order("a" + i)));
    Instant start = Instant.now();

    Dlq redrive = run("redrive", "--hold", "1", "--rate", "2");

    assertThat(start.plusSeconds(1)).as("the end of the hold").isBefore(Instant.now());
    assertThat(redrive.lines())
        .containsExactly(
            "Redrove 4 dead letters",
            "4 to queue billing",
            "Left 1 in dlq",
            "1 invalid today: it holds no event");
    assertThat(aws.empty(billing)).hasSize(4);
  }

  @Test
  void aFifoGroupKeepsItsOrderGetsPastWhatStaysAndIsNotSwallowed() {
    dlq = aws.create("dlq.fifo");
    String queue = aws.create("billing.fifo");
    List<String> orders = new ArrayList<>();
    for (int i = 0; i < 25; i++) {
      // Equal bodies are two events.
      String body = i % 9 == 0 ? "unreadable" : order("a" + i / 2);
      deadLetterFrom(queueArn("billing.fifo"), body, "invalid", "-", "group", "a");
      orders.add(body);
    }
    orders.removeIf("unreadable"::equals);

    Dlq redrive = run("redrive", "--rate", "1000");

    List<Message> arrived = aws.empty(queue);
    assertThat(arrived).extracting(Message::body).isEqualTo(orders);
    assertThat(arrived)
        .allMatch(message -> message.attributesAsStrings().get("MessageGroupId").equals("a"));
    assertThat(redrive.lines()).contains("Left 3 in dlq.fifo");
    assertThat(aws.empty(dlq)).hasSize(3);
  }

  @Test
  void aFailedSendHoldsBackTheRestOfItsGroupOnly() {
    dlq = aws.create("dlq.fifo");
    aws.functions.put(
        "ledger",
        (input, output, context) -> {
          if (new String(input.readAllBytes(), UTF_8).contains("a1")) {
            throw new IOException();
          }
        });
    for (String id : List.of("a1", "b1", "a2", "b2")) {
      deadLetterFrom("eventsv2", order(id), "invalid", "-", "group", id.substring(0, 1));
    }

    Dlq redrive = run("redrive", "--to", "billing.orders=function:ledger");

    assertThat(aws.inputs).containsExactlyInAnyOrder(order("a1"), order("b1"), order("b2"));
    assertThat(redrive.lines()).contains("1 an earlier letter of its group could not be sent");
    assertThat(aws.bodies(dlq)).containsExactly(order("a1"), order("a2"));
  }

  @Test
  void sendsLettersThatFillACallEach() {
    String large =
        event("Order.Created", "1.0.0", "a", "{'orderId':'" + "é".repeat(300_000) + "'}");
    List.of(large, order("b"), large).forEach(this::deadLetter);

    assertThat(run("redrive").exit()).isZero();

    assertThat(aws.bodies(billing)).containsExactlyInAnyOrder(large, order("b"), large);
  }

  @Test
  void aCrashedLetterShowsItsErrorAndGoesBackWithAFreshCount() {
    deadLetterFrom(
        queueArn("billing"), order("a"), "crashed", "No outcome", "eventwright.attempt", "26");

    assertThat(run("list").lines())
        .contains("1 Order.Created 1.0.0 crashed in billing.orders")
        .anyMatch(line -> line.endsWith(": No outcome"));
    assertThat(run("redrive", "--cause", "crashed").exit()).isZero();

    Message message = aws.empty(billing).get(0);
    assertThat(message.attributesAsStrings()).containsEntry("ApproximateReceiveCount", "1");
    assertThat(message.messageAttributes()).isEmpty();
  }

  private void failedInvocation(String function, String input) {
    aws.send(
        dlq,
        json(
            "{'requestContext':{'functionArn':'%s:$LATEST','condition':'RetriesExhausted'},'requestPayload':%s}"
                .formatted(functionArn(function), input)));
  }
}
