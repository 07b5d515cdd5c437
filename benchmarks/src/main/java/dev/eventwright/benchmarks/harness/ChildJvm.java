package dev.eventwright.benchmarks.harness;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A JVM of its own for one contender. It reads requests from its standard input, and ends when that
 * does. It answers on its standard error, since the code under test may log to standard output.
 */
public final class ChildJvm implements AutoCloseable {
  /** What starts an answer. Any other line is a failure. */
  public static final String ANSWER = "= ";

  /** The usual setting on Lambda. */
  public static final String C1_ONLY = "-XX:TieredStopAtLevel=1";

  private final Process process;
  private final BufferedReader answers;
  private final Writer requests;

  /** Starts {@code main}, with the serial collector and no variables but {@code environment}. */
  public ChildJvm(
      List<String> flags, Map<String, String> environment, Class<?> main, String... arguments)
      throws IOException {
    this(flags, environment, main.getName(), arguments);
  }

  /** Does the same for a class that is not on this JVM's class path. */
  public ChildJvm(
      List<String> flags, Map<String, String> environment, String main, String... arguments)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    builder.command().addAll(List.of("-XX:+UseSerialGC", "-XX:-UsePerfData"));
    builder.command().addAll(flags);
    builder.command().add(main);
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().put("AWS_EC2_METADATA_DISABLED", "true");
    process = builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    answers = process.errorReader(StandardCharsets.UTF_8);
    requests = process.outputWriter(StandardCharsets.UTF_8);
  }

  /** Sends one line, and waits for its answer. */
  public String ask(String request) throws IOException {
    requests.write(request + "\n");
    requests.flush();
    return answer();
  }

  /** Waits for the next answer. */
  public String answer() throws IOException {
    String line = answers.readLine();
    if (line == null || !line.startsWith(ANSWER)) {
      requests.close();
      String rest = answers.lines().collect(Collectors.joining("\n"));
      throw new IOException("A contender failed: " + line + "\n" + rest);
    }
    return line.substring(ANSWER.length());
  }

  /** Returns the CPU time of all its threads so far. Linux counts it in steps of 10 ms. */
  public double cpuMillis() {
    return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e6;
  }

  /** Returns the most memory that it has held so far, in MiB. */
  public double peakMemory() throws IOException {
    String peak =
        Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
            .filter(line -> line.startsWith("VmHWM:"))
            .findFirst()
            .orElseThrow();
    return Long.parseLong(peak.replaceAll("\\D", "")) / 1024.0;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
