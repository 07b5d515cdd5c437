package dev.eventwright.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.amazonaws.services.lambda.runtime.events.SNSEvent;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.consume.OwnQueue;
import dev.eventwright.transport.Delivery;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A function on Lambda whose variables do not say that its failures are kept. */
class ForgottenSettingsTest extends TriggerFixture implements OwnQueue {
  private final List<String> deleted = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"", "false", "yes"})
  void aQueuesBatchWithAFailureDeletesWhatIsSettledAndFailsTheInvocation(String value)
      throws IOException {
    SqsTrigger trigger = new SqsTrigger(onLambda("REPORT_BATCH_ITEM_FAILURES", value));

    assertThat(invoke(trigger, messages("a", "b"))).isEqualTo(NO_FAILURES);
    assertThat(deleted).isEmpty();
    assertThatThrownBy(() -> invoke(trigger, messages("c", "fails", "d")))
        .isInstanceOf(EventHandedBackException.class)
        .hasMessageContainingAll("hands message fails back", "REPORT_BATCH_ITEM_FAILURES");
    assertThat(deleted).containsExactly("c", "d");
  }

  @Test
  void theVariableAllowsAPartialResponse() throws IOException {
    SqsTrigger trigger = new SqsTrigger(onLambda("REPORT_BATCH_ITEM_FAILURES", " True "));

    assertThat(invoke(trigger, messages("c", "fails"))).isEqualTo(failures("fails"));
    assertThat(deleted).isEmpty();
  }

  @Test
  void aStreamsBatchWithAFailureFailsTheInvocation() {
    RequestStreamHandler trigger =
        new DynamoDbStreamTrigger(onLambda("ON_FAILURE_DESTINATION", "arn:aws:s3:::failures"));
    String event =
        records(change("t", "INSERT", "1", "a", ""), change("t", "INSERT", "2", "fails", ""));

    assertThatThrownBy(() -> invoke(trigger, event)).isInstanceOf(EventHandedBackException.class);
    assertThat(seen).hasSize(2);
  }

  static List<Function<ConsumerPipeline, Object>> triggersThatDrop() {
    return List.of(SnsTrigger::new, EventBridgeTrigger::new, EventBusV2Trigger::new);
  }

  @ParameterizedTest
  @MethodSource("triggersThatDrop")
  void withNowhereToKeepAFailureItRefusesToStartUnlessTheVariableSaysNone(
      Function<ConsumerPipeline, Object> trigger) {
    assertThatThrownBy(() -> trigger.apply(onLambda("ON_FAILURE_DESTINATION", " ")))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("billing", "DLQ_QUEUE_URL", "ON_FAILURE_DESTINATION=none");
    assertThat(trigger.apply(rebuiltWith("ON_FAILURE_DESTINATION", "none"))).isNotNull();
  }

  @Test
  void aHandlerClassOfYourOwnIsRefusedToo() {
    TypedEvents events = new TypedEvents(onLambda("ON_FAILURE_DESTINATION", ""));

    assertThatThrownBy(() -> events.handle(new SNSEvent(), context()))
        .isInstanceOf(IllegalStateException.class);
  }

  @Test
  void withNoDestinationAnAsynchronousTriggerDeadLettersWhatItWouldHandBack() throws IOException {
    consumer.deadLetterQueue(deadLetters::add);
    ConsumerPipeline pipeline = onLambda("ON_FAILURE_DESTINATION", "");
    String failing = envelope("fails", "");

    invoke(new SnsTrigger(pipeline), snsEvent(failing, ""));
    invoke(new EventBridgeTrigger(pipeline), busEvent(failing));
    invoke(new EventBusV2Trigger(pipeline), "[" + busEvent(failing) + "]");

    assertThat(deadLetterReasons()).hasSize(3).containsOnly("RETRYABLE_ERROR");
    SnsTrigger withDestination = new SnsTrigger(rebuiltWith("ON_FAILURE_DESTINATION", "arn:queue"));
    assertThatThrownBy(() -> invoke(withDestination, snsEvent(failing, "")))
        .isInstanceOf(EventHandedBackException.class);
  }

  private ConsumerPipeline onLambda(String variable, String value) {
    consumer.on(ORDER, handler("")).visibility(this);
    return rebuiltWith(variable, value);
  }

  private ConsumerPipeline rebuiltWith(String variable, String value) {
    Map<String, String> environment = new HashMap<>(Map.of(variable, value));
    environment.put("AWS_LAMBDA_FUNCTION_NAME", "billing");
    return consumer.environment(environment).embeddedMetrics(false).build();
  }

  private static String messages(String... ids) {
    return records(
        List.of(ids).stream()
            .map(
                id ->
                    "{'messageId':'%s','receiptHandle':'r','body':%s}"
                        .formatted(id, quoted(envelope(id, ""))))
            .toArray(String[]::new));
  }

  @Override
  public void change(List<Change> changes) {}

  @Override
  public void delete(List<Delivery> messages) {
    messages.forEach(message -> deleted.add(message.messageId()));
  }

  @Override
  public void sendAgain(List<Delivery> messages, Duration delay, Consumer<Delivery> confirmed) {}
}
