package dev.eventwright.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.Transport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Both buses treat a delay as the contract's transport would. */
class LaterDeliveryTest {
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("flow-1");
  private static final EventContract<ParcelEvent> DUE = contract(Transport.SQS, false);

  @RegisterExtension final TestBus bus = new TestBus(0);
  private final InMemoryBus memory = new InMemoryBus();
  private final List<String> seen = new ArrayList<>();
  private final PipelineBuilder consumer =
      ConsumerPipeline.builder("depot").on(DUE, (parcel, context) -> seen.add(parcel.id()));

  @Test
  void theTestBusDeliversWhenItsClockGetsThere() {
    assertDeliveredOnTime(bus.subscribe(consumer).publisher(), bus::drainFor);
  }

  @Test
  void theInMemoryBusDeliversWhenItsClockGetsThere() {
    assertDeliveredOnTime(memory.subscribe(consumer).publisher(), memory::drainFor);
  }

  @ParameterizedTest
  @CsvSource({
    "SQS, false, 901, at most 900 seconds",
    "SQS, true, 1, cannot delay",
    "SNS, false, 1, cannot delay",
    "EVENTBRIDGE, false, 1, cannot delay",
    "RABBITMQ, false, 1, cannot delay"
  })
  void whatTheTransportRefusesIsRefused(
      Transport transport, boolean ordered, int seconds, String message) {
    PublishOptions late = FLOW.withDelay(Duration.ofSeconds(seconds));
    for (EventPublisher publisher : List.of(bus.publisher(), memory.publisher())) {
      assertThatIllegalArgumentException()
          .isThrownBy(
              () -> publisher.publish(contract(transport, ordered), new ParcelEvent("a", 1), late))
          .withMessageContaining(message);
    }
  }

  private void assertDeliveredOnTime(EventPublisher publisher, Consumer<Duration> drainFor) {
    publisher.publish(DUE, new ParcelEvent("late", 1), FLOW.withDelay(Duration.ofMinutes(15)));
    publisher.publish(DUE, new ParcelEvent("now", 1), FLOW);

    drainFor.accept(Duration.ofSeconds(899));
    assertThat(seen).containsExactly("now");
    drainFor.accept(Duration.ofSeconds(1));
    assertThat(seen).containsExactly("now", "late");
  }

  private static EventContract<ParcelEvent> contract(Transport transport, boolean ordered) {
    return new ParcelEvent.Codec("Parcel.Due", "1.0.0", transport) {
      @Override
      public String orderingKey(ParcelEvent parcel) {
        return ordered ? parcel.id() : null;
      }
    };
  }
}
