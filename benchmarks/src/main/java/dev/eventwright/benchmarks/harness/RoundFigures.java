package dev.eventwright.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One figure from each round of a benchmark. */
public final class RoundFigures {
  private final double[] values;

  private RoundFigures(double[] values) {
    this.values = values;
  }

  public static <T> RoundFigures of(List<T> rounds, ToDoubleFunction<T> figure) {
    return new RoundFigures(rounds.stream().mapToDouble(figure).toArray());
  }

  public double median() {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  public double mean() {
    return Arrays.stream(values).average().orElseThrow();
  }

  /** Divides round by round, so that a slow moment of the machine weighs on both sides. */
  public RoundFigures over(RoundFigures divisor) {
    double[] ratios = new double[values.length];
    Arrays.setAll(ratios, round -> values[round] / divisor.values[round]);
    return new RoundFigures(ratios);
  }
}
