package dev.eventwright.testkit;

import static dev.eventwright.testkit.ParcelEvent.MOVED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContext;
import dev.eventwright.EventContract;
import dev.eventwright.Idempotency;
import dev.eventwright.ItemChange;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.Transport;
import dev.eventwright.lambda.DynamoDbStreamTrigger;
import dev.eventwright.lambda.EventBridgeTrigger;
import dev.eventwright.lambda.EventBusV2Trigger;
import dev.eventwright.lambda.SnsTrigger;
import dev.eventwright.lambda.SqsTrigger;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Gives each builder's output to the real trigger. */
class LambdaEventTest {
  private static final EventContract<ParcelEvent> ITEM =
      new ParcelEvent.Codec("Parcel.Stored", "1.0.0", Transport.DYNAMODB);
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("flow-1");
  private static final ParcelEvent GOOD = new ParcelEvent("a \"é\"", 1);
  private static final ParcelEvent FAILS = new ParcelEvent("a \"é\"", -1);
  private static final ParcelEvent OTHER = new ParcelEvent("b", 1);

  @RegisterExtension final TestBus bus = new TestBus();
  private final List<ParcelEvent> seen = new ArrayList<>();
  private final List<EventContext> contexts = new ArrayList<>();

  @ParameterizedTest
  @CsvSource({"SQS, {\"eventId\"", "SNS, {\"Type\"", "EVENTBRIDGE, {\"version\""})
  void aQueueHoldsEachTransportInItsWrapper(Transport transport, String bodyStart) {
    EventContract<ParcelEvent> contract = new ParcelEvent.Codec("Parcel.Moved", "1.0.0", transport);
    SqsBatch batch = LambdaEvent.sqs().add(contract, GOOD, FLOW).receiveCount(2);

    assertThat(batch.invoke(new SqsTrigger(pipeline(contract)))).isEmpty();

    assertThat(seen).containsExactly(GOOD);
    assertThat(contexts.get(0).rawMessage()).startsWith(bodyStart);
    assertThat(contexts.get(0).correlationId()).isEqualTo("flow-1");
    assertThat(contexts.get(0).attempt()).isEqualTo(2);
  }

  @Test
  void aFifoQueueHandsBackTheRestOfAGroup() {
    SqsTrigger function = new SqsTrigger(pipeline(MOVED));

    assertThat(three(LambdaEvent.sqs()).invoke(function)).containsExactly(0);
    assertThat(three(LambdaEvent.sqsFifo()).invoke(function)).containsExactly(0, 2);
    assertThat(three(LambdaEvent.sqs()).invoke(function, Duration.ZERO)).containsExactly(0, 1, 2);
  }

  @Test
  void anAssertionThatFailsInAHandlerFailsTheTest() {
    AssertionError failed = new AssertionError("wrong step");
    ConsumerPipeline pipeline =
        ConsumerPipeline.builder("tracker")
            .on(
                MOVED,
                (parcel, context) -> {
                  throw failed;
                })
            .build();

    assertThatThrownBy(() -> LambdaEvent.sqs().add(MOVED, GOOD).invoke(new SqsTrigger(pipeline)))
        .isSameAs(failed);
    assertThatThrownBy(() -> LambdaEvent.sns(MOVED, GOOD).invoke(new SnsTrigger(pipeline)))
        .isSameAs(failed);
  }

  @Test
  void aBatchComesFromNoQueueOfAws() {
    assertThat(LambdaEvent.sqs().add(MOVED, GOOD).json())
        .contains("\"eventSourceARN\":\"arn:local:sqs:us-east-1:000000000000:events\"");
  }

  @Test
  void deadLettersReachTheBus() {
    SqsBatch batch = LambdaEvent.sqs().addRaw("{").add(MOVED, FAILS).receiveCount(5);

    assertThat(batch.invoke(new SqsTrigger(pipeline(MOVED)))).isEmpty();

    assertThat(bus.deadLetters())
        .extracting(DeadLetter::reason)
        .containsExactly(Reason.UNREADABLE, Reason.RETRYABLE_ERROR);
  }

  @Test
  void anAsynchronousEventComesAgainWhenTheFunctionThrows() {
    SnsTrigger sns = new SnsTrigger(pipeline(MOVED));
    EventBridgeTrigger bridge = new EventBridgeTrigger(pipeline(MOVED));

    assertThat(LambdaEvent.sns(MOVED, GOOD, FLOW).invoke(sns)).isEmpty();
    assertThat(LambdaEvent.eventBridge(MOVED, GOOD, FLOW).invoke(bridge)).isEmpty();
    assertThat(LambdaEvent.eventBridgeWithoutEnvelope(MOVED, OTHER).invoke(bridge)).isEmpty();
    assertThat(LambdaEvent.sns(MOVED, FAILS).invoke(sns)).containsExactly(0);
    assertThat(LambdaEvent.eventBridge(MOVED, FAILS).invoke(bridge)).containsExactly(0);

    assertThat(seen).containsExactly(GOOD, GOOD, OTHER);
    assertThat(contexts.subList(0, 2)).allMatch(one -> one.correlationId().equals("flow-1"));
    assertThat(contexts.get(2).envelope().eventVersion()).isNull();
    assertThatThrownBy(() -> LambdaEvent.sns(MOVED, GOOD).invoke(bridge))
        .isInstanceOf(UncheckedIOException.class);
  }

  @Test
  void theEnhancedBusFailsAsAWhole() {
    BusBatch batch = LambdaEvent.eventBusV2().add(MOVED, GOOD).add(MOVED, FAILS).replay();

    assertThat(batch.invoke(new EventBusV2Trigger(pipeline(MOVED)))).containsExactly(0, 1);

    assertThat(seen).containsExactly(GOOD);
    assertThat(contexts.get(0).isReplay()).isTrue();
  }

  @Test
  void aStreamHasEveryKindOfChangeAndRewindsToAFailure() {
    ParcelEvent later = new ParcelEvent("b", 2);
    StreamBatch batch =
        LambdaEvent.dynamoDbStream("parcels", "id")
            .insert(ITEM, OTHER)
            .modify(ITEM, OTHER, later)
            .remove(ITEM, later)
            .expire(ITEM, GOOD)
            .insert(ITEM, FAILS)
            .insert(ITEM, OTHER);

    assertThat(batch.invoke(new DynamoDbStreamTrigger(pipeline(ITEM)))).containsExactly(4, 5);

    List<ItemChange> changes =
        contexts.stream().map(context -> context.itemChange().orElseThrow()).toList();
    assertThat(seen).containsExactly(OTHER, later, later, GOOD);
    assertThat(changes)
        .map(change -> change.tableName() + " " + change.kind() + " " + change.expired())
        .containsExactly(
            "parcels INSERT false",
            "parcels MODIFY false",
            "parcels REMOVE false",
            "parcels REMOVE true");
    assertThat(changes.get(1).oldImage(ITEM)).contains(OTHER);
    assertThat(changes.get(1).keys()).hasToString("{\"id\":\"b\"}");
    assertThatThrownBy(() -> LambdaEvent.dynamoDbStream("parcels", "pk").insert(ITEM, GOOD))
        .hasMessage("The item has no key attribute pk. It has [id, step].");
  }

  @Test
  void aSecondInvocationIsARedeliveryAndASecondEventIsNot() {
    DynamoDbStreamTrigger guarded =
        new DynamoDbStreamTrigger(bus.pipeline(consumer(ITEM).idempotency(Idempotency.STORE)));
    DynamoDbStreamTrigger unguarded = new DynamoDbStreamTrigger(pipeline(ITEM));

    bus.assertSafeUnderRedelivery(insert(), guarded, seen::size);
    bus.assertSafeUnderRedelivery(insert(), guarded, seen::size);

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(insert(), unguarded, seen::size))
        .hasMessageStartingWith("A redelivery changed the state from 3 to 4.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                                  | []
          null                                                | []
          {"batchItemFailures":null}                          | []
          {"batchItemFailures":[{"itemIdentifier":"other"}]}  | [0, 1]
          {"batchItemFailures":[{"itemIdentifier":""}]}       | [0, 1]
          {"batchItemFailures":[{"itemIdentifier":null}]}     | [0, 1]
          {"batchItemFailures":[{"id":"other"}]}              | [0, 1]
          done                                                | [0, 1]
          """)
  void aResponseThatLambdaCannotUseFailsTheWholeBatch(String response, String comingAgain) {
    RequestStreamHandler function =
        (input, output, context) -> output.write(response.getBytes(UTF_8));
    StreamBatch stream =
        LambdaEvent.dynamoDbStream("parcels", "id").insert(ITEM, GOOD).insert(ITEM, OTHER);

    assertThat(LambdaEvent.sqs().addRaw("a").addRaw("b").invoke(function)).hasToString(comingAgain);
    assertThat(stream.invoke(function)).hasToString(comingAgain);
    assertThat(LambdaEvent.sns(MOVED, GOOD).invoke(function)).isEmpty();
  }

  @Test
  void aDiscardedRecordFailsTheRedeliveryCheck() {
    DynamoDbStreamTrigger function =
        new DynamoDbStreamTrigger(
            bus.pipeline(
                consumer(ITEM).idempotency(Idempotency.STORE).discardOn(IOException.class)));
    LambdaEvent batch =
        LambdaEvent.dynamoDbStream("parcels", "id").insert(ITEM, GOOD).insert(ITEM, FAILS);

    assertThatThrownBy(() -> bus.assertSafeUnderRedelivery(batch, function, seen::size))
        .hasMessageStartingWith("An event was given up.");
  }

  private static LambdaEvent insert() {
    return LambdaEvent.dynamoDbStream("parcels", "id").insert(ITEM, GOOD);
  }

  private static SqsBatch three(SqsBatch batch) {
    return batch.add(MOVED, FAILS).add(MOVED, OTHER).add(MOVED, GOOD);
  }

  private ConsumerPipeline pipeline(EventContract<ParcelEvent> contract) {
    return bus.pipeline(consumer(contract));
  }

  private PipelineBuilder consumer(EventContract<ParcelEvent> contract) {
    return ConsumerPipeline.builder("tracker")
        .on(
            contract,
            (parcel, context) -> {
              if (parcel.step() < 0) {
                throw new IOException("no database");
              }
              seen.add(parcel);
              contexts.add(context);
            });
  }
}
