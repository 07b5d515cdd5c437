package dev.eventwright.jdbc;

import static dev.eventwright.jdbc.DatabaseFixture.eventually;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A process that a test starts, kills with SIGKILL, and starts again. */
final class Child implements AutoCloseable {
  private final List<String> command;
  private final String readyLine;
  private final Path log;
  private Process process;

  /** It counts as started once it prints {@code readyLine}. */
  Child(String readyLine, List<String> command) throws IOException {
    this.command = command;
    this.readyLine = readyLine;
    log = Files.createTempFile("eventwright", ".log");
  }

  /** Returns a JVM with the tests' class path and a 64 MB heap. */
  static Child java(String readyLine, Class<?> main, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    return new Child(readyLine, command);
  }

  Child start() throws IOException {
    process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    return this;
  }

  /** Returns what it has printed. */
  String awaitReady() throws IOException {
    eventually()
        .atMost(Duration.ofMinutes(30))
        .pollInterval(Duration.ofMillis(50))
        .until(() -> !process.isAlive() || output().contains(readyLine));
    String output = output();
    if (!output.contains(readyLine)) {
      throw new AssertionError("The process ended:\n" + output);
    }
    return output;
  }

  void kill() {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
    // An orphan that nobody reaps counts as alive, but it has no command any more.
    eventually().until(() -> children.stream().allMatch(child -> child.info().command().isEmpty()));
  }

  void killAndStartAgain() throws IOException {
    kill();
    start().awaitReady();
  }

  @Override
  public void close() throws IOException {
    if (process != null) {
      kill();
    }
    Files.delete(log);
  }

  private String output() throws IOException {
    return new String(Files.readAllBytes(log));
  }
}
