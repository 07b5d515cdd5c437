package dev.eventwright.internal.tools.input;

import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Turns a command's FILE or DIR argument into files. */
public final class InputFiles {
  private InputFiles() {}

  /** Returns a file itself, or in order those below a folder that are wanted and not hidden. */
  public static List<Path> in(Path input, Predicate<String> isWanted) throws IOException {
    if (!Files.exists(input)) {
      throw new UsageException(input + " does not exist. Name a file or a folder.");
    }
    if (!Files.isDirectory(input)) {
      return List.of(input);
    }
    try (Stream<Path> below = Files.walk(input, FileVisitOption.FOLLOW_LINKS)) {
      return below
          .filter(Files::isRegularFile)
          .filter(
              file -> {
                String path = "/" + input.relativize(file).toString().replace('\\', '/');
                return !path.contains("/.") && isWanted.test(path);
              })
          .sorted()
          .toList();
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }
}
