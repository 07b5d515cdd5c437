package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.RunningConsumer.Status;
import dev.eventwright.internal.service.BackgroundConsumer;
import dev.eventwright.internal.service.ConsumerRun;
import dev.eventwright.internal.service.MessageSource;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The health of a long-running consumer whose transport is fine, on a fake clock. */
class ConsumerHealthTest extends ConsumerFixture implements MessageSource {
  private ConsumerRun run;
  private final RunningConsumer service =
      new BackgroundConsumer(
          "billing",
          1,
          0,
          started -> {
            run = started;
            return this;
          });

  @BeforeEach
  void start() {
    service.start();
    run.markUp();
  }

  @AfterEach
  void stop() {
    service.stop(Duration.ZERO);
  }

  @Test
  void tenFailuresInARowSlowItDownUntilOneEventSucceeds() throws InterruptedException {
    ConsumerPipeline pipeline = failTimes(9);
    assertThat(service.health().status()).isEqualTo(Status.UP);
    assertThat(run.awaitTurn()).isFalse();

    run.process(pipeline, List.of(Message.order("a")));
    assertThat(service.health())
        .isEqualTo(
            new RunningConsumer.Health(
                Status.DEGRADED, 0, "The last 10 attempts have all failed, so it has slowed down"));
    assertThat(run.awaitTurn()).isTrue();

    handler = (order, context) -> {};
    run.process(pipeline, List.of(Message.order("a")));
    assertThat(service.health().status()).isEqualTo(Status.UP);
    assertThat(run.awaitTurn()).isFalse();
  }

  @Test
  void itAlsoRecoversOnceNoFailedEventIsLeftToRetry() {
    failTimes(10);

    timing.pass(70_000);
    assertThat(service.health().status()).isEqualTo(Status.DEGRADED);
    timing.pass(1);
    assertThat(service.health().status()).isEqualTo(Status.UP);
  }

  @Test
  @Timeout(30)
  void aHandlerThatRunsForOverTwoMinutesShowsInHealthAndInTheLog() {
    List<RunningConsumer.Health> health = new ArrayList<>();
    handler =
        (order, context) -> {
          timing.pass(120_000);
          health.add(service.health());
          timing.pass(1);
          health.add(service.health());
          while (!Printed.errSoFar().contains("aHandlerThatRunsForOverTwoMinutes")) {
            Thread.sleep(10);
          }
        };

    Printed printed = Printed.by(() -> run.process(consumer.build(), List.of(Message.order("a"))));

    assertThat(health)
        .extracting(each -> each.status())
        .containsExactly(Status.UP, Status.DEGRADED);
    assertThat(health.get(1).problem())
        .isEqualTo("A handler has been running for over 120 s: messageId=m-1");
    assertThat(printed.err()).contains("may be stuck: operation=billing messageId=m-1");
    assertThat(service.health().status()).isEqualTo(Status.UP);
  }

  @Test
  void anInterruptIsAFailureUntilTheConsumerIsStopping() {
    handlerThrows(new InterruptedException());
    List<Message> batch = List.of(Message.order("a"));

    assertThat(describe(run.process(consumer.build(), batch)))
        .containsExactly("NEEDS_TRANSPORT_RETRY RETRYABLE_ERROR");
    service.stop(Duration.ZERO);
    assertThat(describe(run.process(consumer.build(), batch)))
        .containsExactly("NEEDS_TRANSPORT_RETRY INTERRUPTED");
    assertThat(Thread.interrupted()).isFalse();
  }

  private ConsumerPipeline failTimes(int times) {
    handlerThrows(new IOException());
    ConsumerPipeline pipeline = consumer.build();
    for (int i = 0; i < times; i++) {
      run.process(pipeline, List.of(Message.order("a")));
    }
    return pipeline;
  }

  @Override
  public void receive() {}

  @Override
  public int inFlight() {
    return 0;
  }

  @Override
  public void close() {}
}
