package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.Simulation.Sabotage;
import dev.eventwright.Simulation.SetUp;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class SimulationTest {
  private static final long SEED = 20_261_225;

  /** Enough for each kind of outage. Raise it with {@code -Dsimulation.events=1000000}. */
  private static final int EVENTS = Integer.getInteger("simulation.events", 41_000);

  private final PrintStream log = System.err;

  @BeforeEach
  void silenceTheLog() {
    System.setErr(
        new PrintStream(OutputStream.nullOutputStream()) {
          @Override
          public void println(Object stackFrame) {}
        });
  }

  @AfterEach
  void restoreTheLog() {
    System.setErr(log);
  }

  @ParameterizedTest
  @EnumSource(SetUp.class)
  void nothingIsLostOrReorderedAndNoHealthyEventIsDeadLettered(SetUp setUp) {
    for (boolean store : new boolean[] {false, true}) {
      Simulation simulation =
          new Simulation(SEED, setUp, Sabotage.NONE).withStore(store).run(EVENTS);

      assertThat(simulation.events.broken).as("store %s: %s", store, simulation.tally).isEmpty();
      assertThat(simulation.events.handled.cardinality()).isGreaterThan(EVENTS / 100 * 98);
      assertThat(simulation.tally).containsKeys(faultsOf(setUp, store));
    }
  }

  /** Threads draw the faults in any order, and the promises must hold in every one. */
  @ParameterizedTest
  @EnumSource(names = {"LAMBDA_ON_FIFO_QUEUE", "TEMPLATES_STANDARD_QUEUE", "STREAM"})
  void theSameHoldsOnManyThreads(SetUp setUp) {
    Simulation simulation =
        new Simulation(SEED, setUp, Sabotage.NONE).withStore(true).withConcurrency(4).run(6_000);

    assertThat(simulation.events.broken).as("%s: %s", setUp, simulation.tally).isEmpty();
    assertThat(simulation.events.handled.cardinality()).isGreaterThan(5_880);
  }

  @ParameterizedTest
  @CsvSource({
    "ACKNOWLEDGE_A_REFUSED_DEAD_LETTER,  LAMBDA_ON_FIFO_QUEUE,     2000,  lost",
    "ACKNOWLEDGE_WHAT_IS_HELD_BACK,      LAMBDA_ON_FIFO_QUEUE,     1000,  lost",
    "ACKNOWLEDGE_AT_THE_DEADLINE,        LAMBDA_ON_FIFO_QUEUE,     15100, lost",
    "TAKE_A_LIVE_CLAIM_FOR_A_DUPLICATE,  LAMBDA_ON_FIFO_QUEUE,     2000,  lost",
    "TAKE_A_STORE_ERROR_FOR_A_DUPLICATE, LAMBDA_ON_FIFO_QUEUE,     1000,  lost",
    "COMPLETE_A_FAILED_CLAIM,            LAMBDA_ON_FIFO_QUEUE,     1000,  lost",
    "FORGET_COMPLETED_KEYS,              LAMBDA_ON_FIFO_QUEUE,     1000,  ran again though recorded",
    "RUN_PAST_A_FAILURE,                 LAMBDA_ON_FIFO_QUEUE,     1000,  out of order",
    "RETRY_QUICKLY,                      LAMBDA_ON_STANDARD_QUEUE, 1600,  healthy event dead-lettered",
    "NEVER_REQUEUE,                      LAMBDA_ON_STANDARD_QUEUE, 15020, healthy event dead-lettered",
    "GIVE_UP_ON_A_NEW_TYPE,              POLLER_ON_STANDARD_QUEUE, 12100, healthy event dead-lettered"
  })
  void failsWhenThePolicyIsBroken(Sabotage sabotage, SetUp setUp, int events, String promise) {
    assertThat(new Simulation(SEED, setUp, sabotage).withStore(true).run(events).events.broken)
        .contains(promise);
  }

  private static String[] faultsOf(SetUp setUp, boolean store) {
    List<String> faults =
        new ArrayList<>(
            List.of(
                "database outage",
                "handler exception",
                "handler Error",
                "handler interrupt",
                "process death",
                "duplicate",
                "dead letter refused",
                "DEAD_LETTER INVALID",
                "DEAD_LETTER NON_RETRYABLE_ERROR",
                "DEAD_LETTER RETRYABLE_ERROR",
                setUp.onLambda ? "timeout" : "NEEDS_TRANSPORT_RETRY UNKNOWN_TYPE"));
    if (store) {
      faults.addAll(List.of("store outage", "store refused", "NEEDS_TRANSPORT_RETRY IN_PROGRESS"));
    }
    if (setUp.batchSize > 1) {
      faults.add("NEEDS_TRANSPORT_RETRY OUT_OF_TIME");
    }
    if (setUp.hasKillers) {
      faults.addAll(List.of("killer", "moved by the redrive policy"));
    }
    return faults.toArray(String[]::new);
  }
}
