package dev.eventwright.lambda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.memory.SkippingClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlowAndCrashingHandlersTest extends TriggerFixture {
  private final SkippingClock clock = new SkippingClock();

  @Test
  void anEnhancedBusesBatchGoesOnFromWhereItRanOutOfTime() throws IOException {
    millisLeft = 20_000;
    consumer
        .timing(clock)
        .on(
            ORDER,
            (payload, context) -> {
              seen.add(payload);
              clock.sleep(Duration.ofSeconds(3));
            });
    EventBusV2Trigger trigger = new EventBusV2Trigger(consumer.build());
    String batch =
        IntStream.range(0, 10)
            .mapToObj(i -> busEvent(envelope("o" + i, "")).replace("bus-1", "bus-" + i))
            .collect(Collectors.joining(",", "[", "]"));

    assertThatThrownBy(() -> invoke(trigger, batch)).hasMessageContaining("out_of_time");
    assertThat(seen).hasSize(6);
    invoke(trigger, batch);
    assertThat(seen).hasSize(10).doesNotHaveDuplicates();

    // A replay is a new delivery.
    assertThatThrownBy(() -> invoke(trigger, batch)).hasMessageContaining("out_of_time");
    assertThat(seen).hasSize(16);
  }

  @Test
  void soDoesAStreamsBatchThatMustFailAsAWhole() throws IOException {
    millisLeft = 20_000;
    consumer
        .timing(clock)
        .embeddedMetrics(false)
        .environment(Map.of("AWS_LAMBDA_FUNCTION_NAME", "f", "ON_FAILURE_DESTINATION", "none"))
        .on(
            ITEM,
            (payload, context) -> {
              seen.add(payload);
              clock.sleep(Duration.ofSeconds(8));
            });
    DynamoDbStreamTrigger trigger = new DynamoDbStreamTrigger(consumer.build());
    String batch =
        records(
            IntStream.range(0, 4)
                .mapToObj(i -> change("t", "INSERT", "" + i, "k" + i, ""))
                .toArray(String[]::new));

    assertThatThrownBy(() -> invoke(trigger, batch)).hasMessageContaining("out_of_time");
    assertThat(invoke(trigger, batch)).isEqualTo(NO_FAILURES);
    assertThat(seen).hasSize(4).doesNotHaveDuplicates();
  }

  @Test
  void aMarkCountsOnlyRunsThatWereCutShortForFifteenMinutes(@TempDir Path folder) {
    CrashMarks marks = new CrashMarks(folder, "e1", clock);
    for (int minute = 0; minute < 15; minute++) {
      assertThat(marks.markAndCheck()).isFalse();
      clock.sleep(Duration.ofMinutes(1));
    }

    assertThat(new CrashMarks(folder, "e2", clock).markAndCheck()).isFalse();
    assertThat(marks.markAndCheck()).isTrue();
    marks.clear();
    assertThat(marks.markAndCheck()).isFalse();
  }

  @Test
  void aStreamRecordThatKeepsCrashingTheFunctionIsDeadLetteredUnrun() throws IOException {
    String sequence = UUID.randomUUID().toString();
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    for (int crash = 0; crash < 3; crash++) {
      new CrashMarks(folder, "e" + sequence, clock).markAndCheck();
      clock.sleep(Duration.ofMinutes(5));
    }
    consumer
        .on(ITEM, handler(""))
        .timing(clock)
        .embeddedMetrics(false)
        .deadLetterQueue(deadLetters::add)
        .environment(Map.of("AWS_LAMBDA_FUNCTION_NAME", "stock"));
    DynamoDbStreamTrigger trigger = new DynamoDbStreamTrigger(consumer.build());
    String event = records(change("t", "INSERT", sequence, "a", ""));

    assertThat(invoke(trigger, event)).isEqualTo(NO_FAILURES);
    assertThat(deadLetterReasons()).containsExactly("CRASHED");
    assertThat(seen).isEmpty();

    invoke(trigger, event);
    assertThat(seen).hasSize(1);
  }
}
