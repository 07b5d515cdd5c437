package dev.eventwright.benchmarks.aws;

import static dev.eventwright.benchmarks.aws.AwsContender.APACHE;
import static dev.eventwright.benchmarks.aws.AwsContender.JACKSON_3;
import static dev.eventwright.benchmarks.aws.AwsContender.OURS;
import static dev.eventwright.benchmarks.aws.AwsContender.SERVER;
import static dev.eventwright.benchmarks.aws.AwsContender.SPRING;

import dev.eventwright.benchmarks.harness.Benchmark;
import dev.eventwright.benchmarks.harness.ChildJvm;
import dev.eventwright.benchmarks.harness.Goal;
import dev.eventwright.benchmarks.harness.MockAws;
import dev.eventwright.benchmarks.harness.RoundFigures;
import dev.eventwright.benchmarks.harness.Rounds;
import dev.eventwright.benchmarks.harness.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Events for each CPU second of a process that drains a queue, beside Spring Cloud AWS. */
public final class PollerBenchmark implements Benchmark {
  private static final AwsContender QUEUES =
      AwsContender.of("", "QueueServer", SPRING, APACHE, JACKSON_3);
  private static final AwsContender EVENTWRIGHT =
      AwsContender.of("Eventwright", "EventwrightPoller", SERVER, SPRING, APACHE, JACKSON_3);
  private static final AwsContender PEER =
      AwsContender.of("Spring Cloud AWS", "SpringPoller", SERVER, OURS);

  private static final int EVENTS_A_TURN = 4000;

  /** For some 40 turns, the JIT takes a large and uneven part of both processes' CPU time. */
  private static final int WARM_UP_TURNS = 45;

  /** Stays in each queue, so that every poll is full. */
  private static final int RESERVE = 100;

  /** How many handled messages a poller may have yet to delete when its turn ends. */
  private static final int MOST_UNDELETED = 50;

  private record Poller(String label, String url, ChildJvm jvm) implements AutoCloseable {
    @Override
    public void close() {
      jvm.close();
    }
  }

  private record Turn(double eventsPerCpuSecond, double eventsPerSecond) {}

  @Override
  public String name() {
    return "poller";
  }

  @Override
  public Result run(boolean quick) throws Exception {
    try (ChildJvm queues = start(QUEUES, "http://127.0.0.1", "")) {
      String endpoint = queues.answer();
      try (Poller ours = poller(EVENTWRIGHT, queues, endpoint);
          Poller peer = poller(PEER, queues, endpoint)) {
        List<Poller> both = List.of(ours, peer);
        Rounds.run(quick ? 3 : WARM_UP_TURNS, both, poller -> turn(poller, queues));
        Function<Poller, List<Turn>> turns =
            Rounds.run(quick ? 3 : 9, both, poller -> turn(poller, queues));
        Function<Poller, RoundFigures> rates =
            poller -> RoundFigures.of(turns.apply(poller), Turn::eventsPerCpuSecond);

        Table table = new Table("", "Events a CPU second", "Events a second", "Peak MiB");
        for (Poller poller : both) {
          table.add(
              poller.label(),
              rates.apply(poller).median(),
              RoundFigures.of(turns.apply(poller), Turn::eventsPerSecond).median(),
              Math.round(poller.jvm().peakMemory()));
        }
        double ratio = rates.apply(ours).over(rates.apply(peer)).median();
        return new Result(table.toString(), Map.of(Goal.POLLER, ratio));
      }
    }
  }

  private static Poller poller(AwsContender contender, ChildJvm queues, String endpoint)
      throws IOException {
    String url = queues.ask("create " + contender.simpleName());
    queues.ask("fill " + url + " " + RESERVE);
    return new Poller(contender.label(), url, start(contender, endpoint, url));
  }

  private static ChildJvm start(AwsContender contender, String endpoint, String argument)
      throws IOException {
    return new ChildJvm(
        List.of("-Xmn64m", "-cp", contender.classPath()),
        MockAws.variablesFor(endpoint),
        contender.className(),
        argument);
  }

  private static Turn turn(Poller poller, ChildJvm queues) throws IOException {
    queues.ask("fill " + poller.url() + " " + EVENTS_A_TURN);
    double cpuBefore = poller.jvm().cpuMillis();
    long start = System.nanoTime();
    poller.jvm().ask(Integer.toString(EVENTS_A_TURN));
    Turn turn =
        new Turn(
            EVENTS_A_TURN * 1e3 / (poller.jvm().cpuMillis() - cpuBefore),
            EVENTS_A_TURN * 1e9 / (System.nanoTime() - start));
    int left = Integer.parseInt(queues.ask("count " + poller.url()));
    if (left < RESERVE || left > RESERVE + MOST_UNDELETED) {
      throw new IllegalStateException(poller.label() + " left " + left + " messages in its queue.");
    }
    return turn;
  }
}
