package dev.eventwright.benchmarks.outbox;

import dev.eventwright.benchmarks.harness.Benchmark;
import dev.eventwright.benchmarks.harness.ChildJvm;
import dev.eventwright.benchmarks.harness.Goal;
import dev.eventwright.benchmarks.harness.Jars;
import dev.eventwright.benchmarks.harness.RoundFigures;
import dev.eventwright.benchmarks.harness.Rounds;
import dev.eventwright.benchmarks.harness.Table;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Events a second from commit to broker, beside Spring Modulith on the same servers. */
public final class OutboxBenchmark implements Benchmark {
  private static final String DATABASE = "EVENTWRIGHT_TEST_POSTGRESQL_URL";
  private static final String PORT = "EVENTWRIGHT_TEST_RABBITMQ_PORT";
  private static final int FEWEST_EVENTS = 500;
  private static final int SECONDS_A_TURN = 3;
  private static final double LONGEST_P99_MILLIS = 100;

  /** Until the JIT has finished, it takes much of a core from both contenders. */
  private static final int WARM_UP_TURNS = 30;

  @Override
  public String name() {
    return "outbox";
  }

  @Override
  public Optional<String> obstacle() {
    return System.getenv(DATABASE) == null || System.getenv(PORT) == null
        ? Optional.of(
            "It needs servers: SERVERS='postgresql rabbitmq' .ci/with-servers benchmarks/run outbox")
        : Optional.empty();
  }

  @Override
  public Result run(boolean quick) throws Exception {
    try (Arrivals arrivals = new Arrivals(Integer.parseInt(variable(PORT)));
        ChildJvm ours = start("EventwrightShop", "spring-(modulith|amqp|rabbit|boot.*amqp)");
        ChildJvm peer = start("ModulithShop", "eventwright-")) {
      List<ChildJvm> both = List.of(ours, peer);
      for (ChildJvm shop : both) {
        shop.answer();
      }
      int events = warmUp(both, arrivals, quick ? 2 : WARM_UP_TURNS);
      Function<ChildJvm, List<Double>> turns =
          Rounds.run(quick ? 3 : 7, both, shop -> rate(shop, arrivals, events));
      Function<ChildJvm, RoundFigures> rates =
          shop -> RoundFigures.of(turns.apply(shop), rate -> rate);

      double tenth = rates.apply(ours).median() / 10;
      int paced = (int) Math.ceil(tenth * (quick ? 3 : 10));
      Arrivals.Turn ourDelays = write(ours, arrivals, paced, (long) (1e9 / tenth));
      Arrivals.Turn peerDelays = write(peer, arrivals, paced, (long) (1e9 / tenth));

      Table table = new Table("", "Events a second", "Delay p50, ms", "Delay p99, ms");
      addRow(table, "Eventwright", rates.apply(ours), ourDelays);
      addRow(table, "Spring Modulith", rates.apply(peer), peerDelays);
      String verdict =
          String.format(
              Locale.ROOT,
              "\nDelays are at %.0f events a second. The goal of a p99 under 100 ms is %s.\n",
              tenth,
              ourDelays.millisAt(0.99) < LONGEST_P99_MILLIS ? "met" : "**missed**");
      return new Result(
          table + verdict, Map.of(Goal.OUTBOX, rates.apply(ours).over(rates.apply(peer)).median()));
    }
  }

  /** Returns how many events make a turn of a few seconds for the slower contender. */
  private static int warmUp(List<ChildJvm> shops, Arrivals arrivals, int rounds) throws Exception {
    int events = FEWEST_EVENTS;
    for (int round = 0; round < rounds; round++) {
      double slowest = Double.MAX_VALUE;
      for (ChildJvm shop : shops) {
        slowest = Math.min(slowest, rate(shop, arrivals, events));
      }
      events = Math.max(FEWEST_EVENTS, (int) (slowest * SECONDS_A_TURN));
    }
    return events;
  }

  private static void addRow(Table table, String label, RoundFigures rates, Arrivals.Turn delays) {
    table.add(label, rates.median(), delays.millisAt(0.5), delays.millisAt(0.99));
  }

  private static double rate(ChildJvm shop, Arrivals arrivals, int events) throws Exception {
    long start = System.nanoTime();
    return events * 1e9 / (write(shop, arrivals, events, 0).lastNanos() - start);
  }

  /** The next turn starts only when this contender has finished its bookkeeping too. */
  private static Arrivals.Turn write(ChildJvm shop, Arrivals arrivals, int events, long nanosApart)
      throws Exception {
    shop.ask("write " + events + " " + nanosApart);
    Arrivals.Turn turn = arrivals.await(events);
    shop.ask("settle");
    return turn;
  }

  /** Leaves out the other contender's jars, which Spring Boot would set up too. */
  private static ChildJvm start(String application, String othersJars) throws IOException {
    return new ChildJvm(
        List.of("-Xmn64m", "-cp", Jars.of("outbox", othersJars)),
        Map.of(),
        "dev.eventwright.benchmarks.outbox.app." + application,
        variable(DATABASE),
        variable(PORT));
  }

  private static String variable(String name) {
    return Objects.requireNonNull(System.getenv(name));
  }
}
