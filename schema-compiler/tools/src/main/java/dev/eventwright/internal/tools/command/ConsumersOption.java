package dev.eventwright.internal.tools.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options {@code --classes} and {@code --consumers}, which name the known consumers. */
public final class ConsumersOption {
  @Option(
      names = "--classes",
      paramLabel = "DIR|JAR",
      description = "Compiled consumers: classes, a plain or Spring Boot jar, or a consumers jar.")
  List<Path> classes = new ArrayList<>();

  @Option(
      names = "--consumers",
      paramLabel = "FILE",
      description = "A YAML list of other consumers, such as those in TypeScript.")
  @Nullable Path listed;

  public List<Path> classes() {
    return classes;
  }

  public @Nullable Path listed() {
    return listed;
  }
}
