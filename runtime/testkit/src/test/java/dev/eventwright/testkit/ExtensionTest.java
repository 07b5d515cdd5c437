package dev.eventwright.testkit;

import static dev.eventwright.testkit.ParcelEvent.MOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.NonRetryableException;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs tests that are meant to fail, in an engine of their own. */
class ExtensionTest {
  @Test
  void aDeadLetterThatTheTestIgnoresFailsIt() {
    assertThat(failureOf(IgnoresADeadLetter.class))
        .hasMessageStartingWith("An event was dead-lettered.")
        .hasRootCauseMessage("no such parcel");
  }

  @Test
  void anInjectedFailureThatNeverHappensFailsTheTest() {
    assertThat(failureOf(NeverDelivers.class))
        .hasMessage("Injected failures never happened: [2 of Parcel.Moved 1.2.0 at AFTER_HANDLER]");
  }

  @Test
  void aFailedTestShowsItsSeedAndDeliveries() {
    assertThat(failureOf(FailsByItself.class).getSuppressed()[0])
        .hasMessage("The seed was 42.\n  tracker: Parcel.Moved, attempt 1: acknowledge, handled");
  }

  @Test
  void aBusIsNotSharedBetweenTests() {
    assertThat(failureOf(SharesABus.class)).hasMessageStartingWith("A TestBus serves one test.");
  }

  private static Throwable failureOf(Class<?> tests) {
    List<Throwable> failures =
        EngineTestKit.engine("junit-jupiter")
            .selectors(selectClass(tests))
            .execute()
            .testEvents()
            .failed()
            .map(event -> event.getRequiredPayload(TestExecutionResult.class))
            .map(result -> result.getThrowable().orElseThrow())
            .toList();
    assertThat(failures).hasSize(1);
    return failures.get(0);
  }

  static class IgnoresADeadLetter {
    @RegisterExtension final TestBus bus = new TestBus();

    @Test
    void test() {
      bus.subscribe(
          ConsumerPipeline.builder("tracker")
              .on(
                  MOVED,
                  (parcel, context) -> {
                    throw new NonRetryableException("no such parcel");
                  }));
      bus.send(MOVED, bus.sample(MOVED));
      bus.drain();
    }
  }

  static class NeverDelivers {
    @RegisterExtension final TestBus bus = new TestBus();

    @Test
    void test() {
      bus.inject().failureAfterHandler(MOVED, 2);
    }
  }

  static class FailsByItself {
    @RegisterExtension final TestBus bus = new TestBus(42);

    @Test
    void test() {
      bus.subscribe(ConsumerPipeline.builder("tracker").on(MOVED, (parcel, context) -> {}));
      bus.assertHandled(MOVED, bus.sample(MOVED));
      fail();
    }
  }

  static class SharesABus {
    @RegisterExtension static final TestBus BUS = new TestBus();

    @RepeatedTest(2)
    void test() {
      BUS.assertNothingPublished();
    }
  }
}
