package dev.eventwright.lambda;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.eventwright.Transport;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqsTriggerTest extends TriggerFixture {
  SqsTriggerTest() {
    consumer.on(ORDER, handler(""));
  }

  @ParameterizedTest
  @CsvSource({
    "sqs, 2",
    "sqs-fifo, 2",
    "sns-in-sqs, 1",
    "sns-in-sqs-raw, 1",
    "eventbridge-in-sqs, 1"
  })
  void handlesTheDocumentedShapes(String name, int events) throws IOException {
    consumer.skip("Order.Paid");

    assertThat(invoke(sample(name))).isEqualTo(NO_FAILURES);
    assertThat(seenIds()).hasSize(events).startsWith("order-1001");
  }

  @Test
  void aStandardQueueReportsOnlyWhatFailedEvenWithGroupIds() throws IOException {
    assertThat(invoke(batch("orders", "a", "fails", "b")))
        .isEqualTo("{\"batchItemFailures\":[{\"itemIdentifier\":\"id-fails\"}]}");
    assertThat(seenIds()).containsExactly("a", "fails", "b");
  }

  @Test
  void aFifoQueueAlsoReportsTheRestOfTheGroup() throws IOException {
    assertThat(invoke(batch("orders.fifo", "a", "fails", "b")))
        .isEqualTo(
            "{\"batchItemFailures\":[{\"itemIdentifier\":\"id-fails\"},{\"itemIdentifier\":\"id-b\"}]}");
    assertThat(seenIds()).containsExactly("a", "fails");
  }

  @Test
  void noTimeLeftIsADeadlineThatHasPassed() throws IOException {
    millisLeft = 0;

    assertThat(invoke(batch("orders", "a", "b"))).contains("id-a", "id-b");
    assertThat(seen).isEmpty();
  }

  @Test
  void anInterruptFailsOneMessageOnly() throws IOException {
    assertThat(invoke(batch("orders", "interrupted", "b")))
        .isEqualTo("{\"batchItemFailures\":[{\"itemIdentifier\":\"id-interrupted\"}]}");
    assertThat(invoke(batch("orders", "b"))).isEqualTo(NO_FAILURES);
  }

  @Test
  void readsTheCountAndTheTextAttributesAndToleratesWhatIsMissing() throws IOException {
    consumer.deadLetterQueue(deadLetters::add);

    invoke(
        """
        \uFEFF{"Records": [
          {"messageAttributes": {
             "team": {"dataType": "String.csv", "stringValue": "a,b", "stringListValues": []},
             "cents": {"stringValue": "12", "dataType": "Number.cents"},
             "logo": {"stringValue": null, "binaryValue": "AAE=", "dataType": "Binary.png"}},
           "attributes": {"ApproximateReceiveCount": "2"}, "body": "?", "messageId": "m1"},
          {"messageId": "m2", "body": null, "attributes": null, "messageAttributes": null}]}
        """);

    assertThat(deadLetters).extracting(letter -> letter.delivery().attempt()).containsExactly(2, 1);
    assertThat(deadLetters.get(0).delivery().attributes())
        .containsOnly(entry("team", "a,b"), entry("cents", "12"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sns-to-lambda", "dynamodb-stream", "eventbridge"})
  void refusesAnotherTriggersEvent(String name) {
    assertThatThrownBy(() -> invoke(sample(name)))
        .hasMessageStartingWith("The input is not an SQS event: ");
  }

  @Test
  void refusesABrokenEventBeforeAnyHandlerRunsAndQuotesNoneOfIt() {
    assertEveryCutIsRefused(this::invoke, batch("orders", "a", "b"));
  }

  @Test
  void anInvalidMessageFailsAloneAndIsNotAcknowledgedWithoutADeadLetterQueue() throws IOException {
    assertThat(invoke(batch("orders", "a", "invalid", "b"))).isEqualTo(failures("id-invalid"));
    assertThat(seenIds()).containsExactly("a", "b");
  }

  @Test
  void aHandlersOwnValidationErrorIsNotDropped() throws IOException {
    consumer.on(
        contract("Order.Checked", "1.0.0", Transport.SQS),
        (event, context) -> ORDER.fromJson("\"invalid\"".getBytes(UTF_8)));

    assertThat(invoke(batch("orders", "a").replace("Order.Created", "Order.Checked")))
        .isEqualTo(failures("id-a"));
  }

  @Test
  void eachMajorGoesToItsOwnHandler() throws IOException {
    consumer.on(contract("Order.Created", "2.0.0", Transport.SQS), handler("v2 "));

    invoke(batch("orders", "a"));
    invoke(batch("orders", "b").replace("1.0.0", "2.3.1"));

    assertThat(seen).containsExactly("{'orderId':'a'}", "v2 {'orderId':'b'}");
  }

  @Test
  void givesThePipelineEachMessagesReceipt() throws IOException {
    consumer.deadLetterQueue(deadLetters::add);

    invoke(batch("orders", "invalid"));

    assertThat(deadLetters.get(0).delivery().receipt()).isEqualTo("receipt-invalid");
  }

  @Test
  void aKeptContextShowsItsOwnMessageAfterLaterBatches() throws IOException {
    SqsTrigger trigger = new SqsTrigger(consumer.build());
    String first = envelope("Zoë 😀", "'meta':{'tenantId':'t1'},");
    String second = envelope("b", "'meta':{'tenantId':'t2'},");

    invoke(trigger, "\uFEFF" + records(message("m1", first), message("m2", second)));
    invoke(trigger, batch("orders", "c", "d", "e"));

    assertThat(contexts.get(1).rawMessage()).isEqualTo(json(second));
    assertThat(contexts.get(0).rawMessage()).isEqualTo(json(first));
    assertThat(contexts.get(0).envelope().meta()).hasToString("{\"tenantId\":\"t1\"}");
    assertThat(contexts.get(1).envelope().meta()).hasToString("{\"tenantId\":\"t2\"}");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, 10", "UTF-8, 9000", "UTF-8, 100000", "UTF-8, 300000", "UTF-16BE, 10"})
  void deadLettersKeepBodiesOfAnySizeFromAnyStream(String charset, int size) throws IOException {
    List<String> bodies =
        Stream.of("hopeless 1", "hopeless 2", "hopeless 3")
            .map(id -> envelope(id + "é".repeat(size), ""))
            .toList();
    String event = records(bodies.stream().map(it -> message("m", it)).toArray(String[]::new));
    InputStream input = new BufferedInputStream(new ByteArrayInputStream(event.getBytes(charset)));

    new SqsTrigger(consumer.deadLetterQueue(deadLetters::add).build())
        .handleRequest(input, OutputStream.nullOutputStream(), null);

    assertThat(deadLetterReasons()).containsOnly("NON_RETRYABLE_ERROR");
    assertThat(deadLetters)
        .extracting(letter -> letter.delivery().body())
        .isEqualTo(bodies.stream().map(TriggerFixture::json).toList());
  }

  private static String message(String id, String body) {
    return "{'messageId': '" + id + "', 'body': " + quoted(body) + "}";
  }

  private String invoke(String event) throws IOException {
    return invoke(new SqsTrigger(consumer.build()), event);
  }

  private List<String> seenIds() {
    return seen.stream().map(payload -> payload.split("'")[3]).toList();
  }

  private static String batch(String queue, String... orderIds) {
    String record =
        """
        {'messageId': 'id-%1$s', 'receiptHandle': 'receipt-%1$s', 'body': %3$s,
         'attributes': {'MessageGroupId': 'g'},
         'eventSourceARN': 'arn:aws:sqs:us-east-1:111122223333:%2$s'}""";
    return records(
        Stream.of(orderIds)
            .map(id -> record.formatted(id, queue, quoted(envelope(id, ""))))
            .toArray(String[]::new));
  }
}
