package dev.eventwright.sqs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventHandler;
import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.RunningConsumer;
import dev.eventwright.RunningConsumer.Health;
import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.transport.DeadLetter;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;

/** Runs against a real SQS server, ElasticMQ. */
class SqsPollerTest {
  @AutoClose private static final LocalSqs SERVER = new LocalSqs();

  private final WatchedClient client = new WatchedClient(SERVER.client);
  private final SqsAdapter sqs = new SqsAdapter(client);
  private final List<String> seen = new CopyOnWriteArrayList<>();
  private final List<DeadLetter> letters = new CopyOnWriteArrayList<>();
  private final CountDownLatch gate = new CountDownLatch(1);
  private final List<RunningConsumer> consumers = new ArrayList<>();
  private String queue = SERVER.newQueue(false);

  @AfterEach
  void stopConsumers() {
    consumers.forEach(consumer -> consumer.stop(Duration.ZERO));
  }

  @Test
  void takesNoMoreOfABacklogThanItCanRunAndDeletesInBatches() {
    publish(IntStream.range(0, 100).mapToObj(Integer::toString).toArray(String[]::new));
    RunningConsumer consumer = start(gated(), poller -> poller.concurrency(25));

    eventually().during(Duration.ofMillis(300)).until(() -> seen.size() == 25);
    assertThat(consumer.health()).isEqualTo(new Health(Status.UP, 25, ""));
    assertThat(visibleAndHidden()).containsExactly(75, 25);

    gate.countDown();
    awaitQueue(0, 0);
    assertThat(seen).hasSize(100).doesNotHaveDuplicates();
    assertThat(client.deleteSizes).hasSizeLessThan(50).allMatch(size -> size <= 10);
  }

  @Test
  void waitsInOnePollWhileTheQueueIsEmpty() {
    RunningConsumer consumer = start(gated(), poller -> {});

    eventually().during(Duration.ofMillis(300)).until(() -> client.waits.equals(List.of(0, 20)));
    assertThat(consumer.health()).isEqualTo(new Health(Status.UP, 0, ""));
    publish("1");
    eventually().until(() -> seen.contains("1"));
  }

  @Test
  void keepsAMessageHiddenWhileItsHandlerOutlastsTheVisibilityTimeout() {
    publish("slow");
    start(gated(), poller -> poller.concurrency(2).visibilityTimeout(Duration.ofSeconds(2)));

    eventually().during(Duration.ofMillis(3_500)).until(() -> seen.equals(List.of("slow")));

    gate.countDown();
    awaitQueue(0, 0);
  }

  @Test
  void holdsAFifoGroupBehindItsFailingEventAndRunsTheOtherGroups() {
    queue = SERVER.newQueue(true);
    String deadLetters = SERVER.newQueue(true);
    publish("a1", "a2", "a3", "b1", "b2");
    PipelineBuilder pipeline =
        handledBy(
                (note, context) -> {
                  seen.add(note.text());
                  if (note.text().equals("a2")) {
                    throw new IOException();
                  }
                })
            .maxAttempts(2)
            .deadLetterQueue(sqs.deadLetterQueue(deadLetters));

    start(pipeline, poller -> poller.concurrency(10));

    awaitQueue(0, 0);
    assertThat(seen)
        .filteredOn(text -> text.startsWith("a"))
        .containsExactly("a1", "a2", "a2", "a3");
    assertThat(seen).filteredOn(text -> text.startsWith("b")).containsExactly("b1", "b2");
    assertThat(SERVER.empty(deadLetters))
        .singleElement()
        .extracting(Message::body)
        .asString()
        .contains("\"a2\"");
  }

  @Test
  void drainsTheRunningHandlerAndLeavesTheRestForTheNextStart() throws Exception {
    publish("1", "2", "3");
    RunningConsumer consumer = start(gated(), poller -> {});
    eventually().until(() -> seen.size() == 1);

    CompletableFuture<Boolean> drained =
        CompletableFuture.supplyAsync(() -> consumer.stop(Duration.ofSeconds(30)));
    awaitStatus(consumer, Status.DRAINING);
    gate.countDown();

    assertThat(drained.get()).isTrue();
    assertThat(consumer.health()).isEqualTo(new Health(Status.STOPPED, 0, ""));
    awaitQueue(2, 0);
    assertThat(seen).hasSize(1);
    consumer.start();
    awaitQueue(0, 0);
    assertThat(seen).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void interruptsAHandlerThatOutlastsTheGracePeriodAndShowsItsMessageAgain() {
    publish("1");
    RunningConsumer consumer =
        start(gated(), poller -> poller.visibilityTimeout(Duration.ofHours(1)));
    eventually().until(() -> seen.size() == 1);

    assertThat(consumer.stop(Duration.ofMillis(50))).isFalse();

    awaitQueue(1, 0);
  }

  @Test
  void showsAgainWhatAPollBringsAfterTheStop() {
    RunningConsumer consumer =
        start(gated(), poller -> poller.visibilityTimeout(Duration.ofHours(1)));
    eventually().until(() -> client.waits.size() == 2);
    assertThat(consumer.stop(Duration.ZERO)).isTrue();

    publish("late");

    eventually().until(() -> client.received.get() == 1);
    awaitQueue(1, 0);
    assertThat(seen).isEmpty();
  }

  @Test
  void isDownUntilItsQueueExists() {
    queue = SERVER.endpoint + "/000000000000/made-later";
    RunningConsumer consumer = start(gated(), poller -> {});
    awaitStatus(consumer, Status.DOWN);
    assertThat(consumer.health().problem()).contains("ReceiveMessage", "made-later");

    SERVER.client.createQueue(request -> request.queueName("made-later"));

    awaitStatus(consumer, Status.UP);
  }

  @Test
  void deletesAgainWhatFailedInsideACall() {
    client.failsNextDelete.set(true);
    gate.countDown();
    publish("1");

    start(gated(), poller -> poller.visibilityTimeout(Duration.ofHours(1)));

    awaitQueue(0, 0);
    assertThat(client.deleteSizes).containsExactly(1, 1);
  }

  @Test
  void refusesToStartWithNeitherADeadLetterQueueNorARedrivePolicy() {
    RunningConsumer consumer =
        sqs.consumer(queue, withNoDeadLetterQueue((note, context) -> {})).build();
    consumers.add(consumer);

    assertThatThrownBy(consumer::start)
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContainingAll("notes", "DLQ_QUEUE_URL", "redrive policy", queue);
    assertThat(consumer.health().status()).isEqualTo(Status.STOPPED);

    SERVER.redrive(queue, SERVER.newQueue(false), 5);
    client.deniesAttributes = true;
    assertThatThrownBy(consumer::start).hasMessageContaining("Allow sqs:GetQueueAttributes");

    client.deniesAttributes = false;
    consumer.start();
    awaitStatus(consumer, Status.UP);
  }

  @Test
  void doesNotPollSuchAQueueIfItAppearsAfterTheStart() {
    queue = SERVER.endpoint + "/000000000000/unsafe-later";
    RunningConsumer consumer = start(withNoDeadLetterQueue((note, context) -> {}), poller -> {});

    SERVER.client.createQueue(request -> request.queueName("unsafe-later"));

    eventually().until(consumer::health, health -> health.problem().contains("redrive policy"));
    assertThat(client.waits).isEmpty();
  }

  @Test
  void keepsATypeThatItCannotHandleForANewerInstance() {
    SERVER.client.sendMessage(
        request ->
            request
                .queueUrl(queue)
                .messageBody("{\"eventType\":\"New\",\"eventVersion\":\"1.0.0\",\"payload\":{}}"));
    Duration none = Duration.ofMillis(1);

    start(gated().maxAttempts(2).backoff(none, none), poller -> {});

    eventually().until(() -> letters.size() == 1);
    assertThat(letters.get(0).attributes())
        .containsEntry("eventwright.reason", "unknown_type")
        .containsEntry("eventwright.attempt", "2");
  }

  @Test
  void aFifoMessageThatMayHaveCrashedTwoProcessesIsReceivedAheadOfItsGroup() {
    queue = SERVER.newQueue(true);
    publish("a1", "a2", "a3");
    for (int crash = 0; crash < 2; crash++) {
      for (Message message : SERVER.receive(queue)) {
        SERVER.client.changeMessageVisibility(
            r -> r.queueUrl(queue).receiptHandle(message.receiptHandle()).visibilityTimeout(0));
      }
    }

    start(gated(), poller -> poller.concurrency(10));

    eventually().until(() -> seen.size() == 1);
    assertThat(client.received).hasValue(4);
    gate.countDown();
    awaitQueue(0, 0);
    assertThat(seen).containsExactly("a1", "a2", "a3");
  }

  @Test
  void refusesSettingsThatSqsDoesNotHave() {
    SqsConsumerBuilder poller = sqs.consumer(queue, gated());

    assertThatThrownBy(() -> poller.concurrency(0))
        .hasMessage("concurrency must be from 1 to 1000.");
    assertThatThrownBy(() -> poller.waitTime(Duration.ofSeconds(21)))
        .hasMessage("waitTime must be whole seconds, from 1 to 20.");
    assertThatThrownBy(() -> poller.visibilityTimeout(Duration.ofMillis(1_500)))
        .hasMessage("visibilityTimeout must be whole seconds, from 1 to 3600.");
  }

  private RunningConsumer start(PipelineBuilder pipeline, Consumer<SqsConsumerBuilder> settings) {
    SqsConsumerBuilder poller = sqs.consumer(queue, pipeline);
    settings.accept(poller);
    RunningConsumer consumer = poller.build();
    consumers.add(consumer);
    consumer.start();
    return consumer;
  }

  private PipelineBuilder gated() {
    return handledBy(
        (note, context) -> {
          seen.add(note.text());
          gate.await();
        });
  }

  private PipelineBuilder handledBy(EventHandler<Note> handler) {
    return withNoDeadLetterQueue(handler).deadLetterQueue(letters::add);
  }

  private static PipelineBuilder withNoDeadLetterQueue(EventHandler<Note> handler) {
    return ConsumerPipeline.builder("notes").environment(Map.of()).on(Note.CONTRACT, handler);
  }

  /** The first character of each text is its ordering group. */
  private void publish(String... texts) {
    List<Note> notes =
        List.of(texts).stream().map(text -> new Note(text.substring(0, 1), text)).toList();
    EventPublisher.builder()
        .route(Note.CONTRACT, new SqsAdapter(SERVER.client).queue(queue))
        .newCorrelationIdWhenMissing()
        .build()
        .publishAll(Note.CONTRACT, notes, PublishOptions.defaults());
  }

  private List<Integer> visibleAndHidden() {
    Map<String, String> counts =
        SERVER
            .client
            .getQueueAttributes(
                request -> request.queueUrl(queue).attributeNames(QueueAttributeName.ALL))
            .attributesAsStrings();
    return List.of(
        Integer.valueOf(counts.get("ApproximateNumberOfMessages")),
        Integer.valueOf(counts.get("ApproximateNumberOfMessagesNotVisible")));
  }

  private void awaitQueue(int visible, int hidden) {
    eventually().until(this::visibleAndHidden, List.of(visible, hidden)::equals);
  }

  private static void awaitStatus(RunningConsumer consumer, Status status) {
    eventually().until(consumer::health, health -> health.status() == status);
  }

  private static ConditionFactory eventually() {
    return Awaitility.await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(25));
  }
}
