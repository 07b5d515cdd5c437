package dev.eventwright.rabbitmq;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.DeliveryReport;
import dev.eventwright.EventHooks;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.RunningConsumer;
import dev.eventwright.transport.Disposition;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RollingDeploymentTest extends BrokerFixture {
  private static final List<String> FORTY = IntStream.range(0, 40).mapToObj(n -> "" + n).toList();

  private final List<Disposition> outcomes = new CopyOnWriteArrayList<>();

  @Test
  void oldInstancesPassANewTypeToTheInstanceThatHandlesIt() throws Exception {
    start(mail(old()));
    // The old instance has seen the type, and found that nobody wants it.
    publishBare(body("job.closed", "1.0", "too early"), null);
    eventually().until(() -> outcomes.contains(Disposition.ACKNOWLEDGE));
    start(mail(old().on(Job.contract("job.closed", "1.0.0"), (job, x) -> seen.add(job.jobId()))));

    for (String id : FORTY) {
      publishBare(body("job.closed", "1.0", id), null);
    }

    eventually().untilAsserted(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(FORTY));
    assertThat(outcomes).contains(Disposition.NEEDS_TRANSPORT_RETRY);
  }

  @Test
  void anotherSourcesEventOfAHandledTypeIsKeptOnlyWhileSomeInstanceHandlesIt() throws Exception {
    String fromBilling =
        "{\"eventType\":\"job.moved\",\"eventVersion\":\"1.0.0\",\"source\":\"billing\",\"payload\":{\"jobId\":\"1\"}}";
    PipelineBuilder old =
        old().maxAttempts(100).on(Job.contract("job.moved", "1.0.0", "ats", true), (job, x) -> {});
    start(mail(old));
    publishBare(fromBilling, null);
    eventually().until(() -> !outcomes.isEmpty());
    assertThat(outcomes).containsExactly(Disposition.ACKNOWLEDGE);

    start(
        mail(
            old.copy()
                .on(
                    Job.contract("job.moved", "1.0.0", "billing", true),
                    (job, x) -> seen.add("1"))));
    for (int i = 0; i < 6; i++) {
      publishBare(fromBilling, null);
    }

    eventually().untilAsserted(() -> assertThat(seen).hasSize(6));
  }

  @Test
  void oldInstancesPassANewMajorVersionOnWithoutUsingItsAttempts() throws Exception {
    start(mail(old()));
    start(
        mail(
            old()
                .on(
                    Job.contract("job.created", "2.0.0"),
                    (job, context) -> seen.add(context.attempt() == 1 ? job.jobId() : "retry"))));

    for (String id : FORTY) {
      publishBare(body("job.created", "2.0", id), null);
    }

    eventually().untilAsserted(() -> assertThat(seen).containsExactlyInAnyOrderElementsOf(FORTY));
    assertThat(outcomes).contains(Disposition.NEEDS_TRANSPORT_RETRY);
  }

  @Test
  void aNewOrderedTypeKeepsItsOrderBesideAnOldInstanceThatHoldsTheLock() throws Exception {
    PipelineBuilder old = old().on(Step.contract("step.undone"), (step, context) -> {});
    start(mail(old).concurrency(4));
    PipelineBuilder next = old.copy().on(Step.CONTRACT, (step, context) -> seen.add(step.name()));
    start(mail(next).concurrency(4));
    start(mail(next).concurrency(4));

    publishBareSteps(Step.names("ab", 40));

    awaitInOrder("ab", 40);
  }

  @Test
  void aServicesFirstOrderedTypeKeepsItsOrderBesideOldInstances() throws Exception {
    start(mail(old()).concurrency(4));
    PipelineBuilder next = old().on(Step.CONTRACT, (step, context) -> seen.add(step.name()));
    start(mail(next).concurrency(4));
    start(mail(next).concurrency(4));

    publishBareSteps(Step.names("ab", 40));

    awaitInOrder("ab", 40);
  }

  @ParameterizedTest
  @ValueSource(strings = {"classic", "quorum"})
  void takesEventsAheadOfAnInstanceOfTheFirstRelease(String type) throws Exception {
    declareBound(queue, "#", Map.of("x-queue-type", type));
    // Such an instance acknowledges a type that it has no handler for.
    bare.basicConsume(queue, true, (tag, message) -> {}, tag -> {});
    start(mail(recordingSteps()));

    publishSteps(Step.names("ab", 20));

    awaitInOrder("ab", 20);
  }

  @Test
  void keepsANewTypeWhileItsOnlyInstanceRestarts() throws Exception {
    PipelineBuilder next =
        old().on(Job.contract("job.closed", "1.0.0"), (job, context) -> seen.add(job.jobId()));
    RunningConsumer newer = start(mail(next));
    start(mail(old().maxAttempts(10_000)));
    newer.close();
    eventually().until(() -> bare.consumerCount(queue) == 1);
    // Long enough for the old instance to see that it is alone.
    Thread.sleep(1_000);

    publishBare(body("job.closed", "1.0", "1"), null);
    eventually().until(() -> !outcomes.isEmpty());
    newer.start();

    eventually().untilAsserted(() -> assertThat(seen).containsExactly("1"));
  }

  @Test
  void dropsTheTypeOfARemovedHandlerOnceItsInboxHasExpired() throws Exception {
    start(mail(old().on(Job.contract("job.closed", "1.0.0"), (job, context) -> {}))).close();
    // What the broker does ten minutes after the last such instance has gone.
    bare.queueDelete(queue + ".inbox.4cea2473fe08fa95");
    start(mail(old()));

    publishBare(body("job.closed", "1.0", "1"), null);

    eventually().untilAsserted(() -> assertThat(outcomes).containsExactly(Disposition.ACKNOWLEDGE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "payout.created"})
  void acknowledgesOtherServicesEventsOnAQueueThatIsBoundToEverything(String key) throws Exception {
    declareBound(queue, "#", Map.of("x-dead-letter-exchange", exchange + ".dlx"));
    start(mail(old()));
    start(mail(old().on(Job.contract("job.closed", "1.0.0"), (job, context) -> {})));

    for (String id : FORTY) {
      bare.basicPublish(exchange, key, null, body("payout.created", "1.0", id).getBytes());
    }

    eventually().until(() -> outcomes.size() == 40);
    assertThat(outcomes).containsOnly(Disposition.ACKNOWLEDGE);
  }

  @Test
  void restoresADeletedExchangeAndItsBinding() throws Exception {
    start(mail(recording()));

    bare.exchangeDelete(exchange);

    eventually()
        .pollInterval(Duration.ofMillis(200))
        .until(
            () ->
                publisherTo(rabbit, exchange)
                    .build()
                    .tryPublish(Job.CONTRACT, new Job("1"), FLOW)
                    .published());
    eventually().until(() -> seen.contains("1"));
  }

  /** Returns the version of the service that handles only job.created 1.x. */
  private PipelineBuilder old() {
    return quick(Job.handledBy((job, context) -> {}))
        .hooks(
            new EventHooks() {
              @Override
              public void onDelivery(DeliveryReport report) {
                outcomes.add(report.outcome().disposition());
              }
            });
  }

  private static String body(String type, String version, String id) {
    return "{\"type\":\"%s\",\"version\":\"%s\",\"payload\":{\"jobId\":\"%s\"}}"
        .formatted(type, version, id);
  }
}
