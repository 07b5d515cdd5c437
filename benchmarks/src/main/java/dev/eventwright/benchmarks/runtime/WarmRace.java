package dev.eventwright.benchmarks.runtime;

import dev.eventwright.benchmarks.harness.ChildJvm;
import dev.eventwright.benchmarks.harness.RoundFigures;
import dev.eventwright.benchmarks.harness.Rounds;
import dev.eventwright.benchmarks.harness.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Warms each contender in a JVM of its own, then has them take short turns. */
final class WarmRace {
  private static final int TURN_MILLIS = 25;

  /** How much of the JIT compiler runs. */
  enum Jit {
    C1("C1 only", ChildJvm.C1_ONLY, 1_000),
    FULL("Full JIT", "-XX:TieredStopAtLevel=4", 10_000);

    private final String label;
    private final String flag;
    private final int warmUpMillis;

    Jit(String label, String flag, int warmUpMillis) {
      this.label = label;
      this.flag = flag;
      this.warmUpMillis = warmUpMillis;
    }
  }

  /** What one record cost in one turn. */
  private record Cost(double cpuMicros, double wallMicros, double bytes) {
    static Cost parse(String answer) {
      double[] sums = Arrays.stream(answer.split(" ")).mapToDouble(Double::parseDouble).toArray();
      return new Cost(sums[1] / sums[0] / 1e3, sums[2] / sums[0] / 1e3, sums[3] / sums[0]);
    }
  }

  private final Jit jit;
  private final List<Contender> contenders;
  private final Function<Contender, List<Cost>> costs;

  /** Runs the race. The first contender is the one that the others are compared with. */
  WarmRace(Jit jit, List<Contender> contenders, boolean quick) throws Exception {
    this.jit = jit;
    this.contenders = contenders;
    List<ChildJvm> jvms = new ArrayList<>();
    try {
      for (Contender contender : contenders) {
        ChildJvm jvm = contender.start(WarmWorker.class, List.of(jit.flag, "-Xmn32m"));
        jvms.add(jvm);
        jvm.ask(Integer.toString(quick ? jit.warmUpMillis / 2 : jit.warmUpMillis));
      }
      costs =
          Rounds.run(
              quick ? 15 : 100,
              contenders,
              contender ->
                  Cost.parse(
                      jvms.get(contenders.indexOf(contender)).ask(Integer.toString(TURN_MILLIS))));
    } finally {
      jvms.forEach(ChildJvm::close);
    }
  }

  /** Returns how many times our CPU time {@code peer} takes. */
  double speedOver(Contender peer) {
    return ratio(peer, Cost::cpuMicros);
  }

  /** Returns how many times our bytes {@code peer} allocates. */
  double allocationOver(Contender peer) {
    return ratio(peer, Cost::bytes);
  }

  Table table() {
    Table table =
        new Table(
            jit.label,
            "Records a CPU second",
            "CPU µs a record",
            "Wall µs a record",
            "Bytes allocated a record");
    for (Contender contender : contenders) {
      double cpu = samples(contender, Cost::cpuMicros).median();
      table.add(
          contender.label(),
          1e6 / cpu,
          cpu,
          samples(contender, Cost::wallMicros).median(),
          samples(contender, Cost::bytes).median());
    }
    return table;
  }

  private double ratio(Contender peer, ToDoubleFunction<Cost> figure) {
    return samples(peer, figure).over(samples(contenders.get(0), figure)).median();
  }

  private RoundFigures samples(Contender contender, ToDoubleFunction<Cost> figure) {
    return RoundFigures.of(costs.apply(contender), figure);
  }
}
