package dev.eventwright.benchmarks.runtime;

import dev.eventwright.benchmarks.harness.Benchmark;
import dev.eventwright.benchmarks.harness.ChildJvm;
import dev.eventwright.benchmarks.harness.ClassLog;
import dev.eventwright.benchmarks.harness.Goal;
import dev.eventwright.benchmarks.harness.RoundFigures;
import dev.eventwright.benchmarks.harness.Rounds;
import dev.eventwright.benchmarks.harness.Table;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The time from launching a JVM to the response to its first batch. */
public final class ColdBenchmark implements Benchmark {
  private static final Contender EMPTY =
      new Contender("An empty JVM", Void.class, "aws-lambda-java-core");

  /** One way to launch a contender. */
  private record Launch(Contender contender, boolean archived) {
    ChildJvm start(String... extraFlags) throws IOException {
      List<String> flags = new ArrayList<>(List.of(extraFlags));
      flags.add(ChildJvm.C1_ONLY);
      if (archived) {
        flags.add("-XX:SharedArchiveFile=" + archive(contender));
      }
      return contender.start(ColdWorker.class, flags);
    }
  }

  private record Start(double wallMillis, double cpuMillis, double memory) {}

  @Override
  public String name() {
    return "cold";
  }

  @Override
  public Result run(boolean quick) throws Exception {
    List<Launch> launches = new ArrayList<>(List.of(new Launch(EMPTY, false)));
    Contender.CONSUMERS.forEach(contender -> launches.add(new Launch(contender, false)));
    launches.add(new Launch(Contender.WITHOUT_LOGGING, false));
    if (!quick) {
      for (Contender contender : Contender.CONSUMERS) {
        writeArchive(contender);
        launches.add(new Launch(contender, true));
      }
    }
    // This also fills the page cache.
    List<Integer> classes = new ArrayList<>();
    for (Launch launch : launches) {
      classes.add(countClasses(launch));
    }
    Function<Launch, List<Start>> starts = Rounds.run(quick ? 7 : 21, launches, this::measure);
    ToDoubleFunction<Launch> wall =
        it -> RoundFigures.of(starts.apply(it), Start::wallMillis).median();
    double empty = wall.applyAsDouble(launches.get(0));

    Table table =
        new Table(
            "Cold start",
            "Wall ms",
            "Less an empty JVM",
            "CPU ms",
            "Classes",
            "Peak MiB",
            "Jars MB");
    for (Launch launch : launches) {
      Contender contender = launch.contender();
      table.add(
          contender.label() + (launch.archived() ? ", with an archive" : ""),
          Math.round(wall.applyAsDouble(launch)),
          Math.round(wall.applyAsDouble(launch) - empty),
          Math.round(RoundFigures.of(starts.apply(launch), Start::cpuMillis).mean()),
          classes.get(launches.indexOf(launch)),
          Math.round(RoundFigures.of(starts.apply(launch), Start::memory).median()),
          contender.equals(EMPTY) ? "" : megabytes(contender));
    }
    double ours = wall.applyAsDouble(new Launch(Contender.EVENTWRIGHT, false)) - empty;
    double theirs = wall.applyAsDouble(new Launch(Contender.NETWORKNT, false)) - empty;
    if (ours <= 0) {
      throw new IllegalStateException("The machine is too busy to tell us from an empty JVM.");
    }
    return new Result(table.toString(), Map.of(Goal.COLD, theirs / ours));
  }

  private Start measure(Launch launch) throws IOException {
    long launched = System.nanoTime();
    try (ChildJvm jvm = launch.start()) {
      jvm.answer();
      return new Start((System.nanoTime() - launched) / 1e6, jvm.cpuMillis(), jvm.peakMemory());
    }
  }

  private static int countClasses(Launch launch) throws IOException {
    ClassLog log =
        new ClassLog(Path.of("target", launch.contender().type().getSimpleName() + "-classes.log"));
    try (ChildJvm jvm = launch.start(log.flag())) {
      jvm.answer();
      if (launch.archived()) {
        log.requireUseOf(archive(launch.contender()));
      }
      return log.count();
    }
  }

  private static void writeArchive(Contender contender) throws IOException {
    String flag = "-XX:ArchiveClassesAtExit=" + archive(contender);
    try (ChildJvm jvm = new Launch(contender, false).start(flag)) {
      jvm.answer();
    }
  }

  private static String archive(Contender contender) {
    return "target/" + contender.type().getSimpleName() + ".jsa";
  }

  private static double megabytes(Contender contender) {
    return contender.libraries().stream().mapToLong(File::length).sum() / 1e6;
  }
}
