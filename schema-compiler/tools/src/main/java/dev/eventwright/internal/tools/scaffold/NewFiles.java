package dev.eventwright.internal.tools.scaffold;

import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Creates files in a user's project, and never overwrites one. */
final class NewFiles {
  private NewFiles() {}

  /** Returns whether the path exists, even as a broken symbolic link. */
  static boolean isTaken(Path file) {
    return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
  }

  /** Writes the files and returns their paths. If one exists, it writes none, and gives the fix. */
  static List<Path> write(Map<Path, String> files, String fix) throws IOException {
    for (Path file : files.keySet()) {
      if (isTaken(file)) {
        throw new UsageException(file + " exists, so nothing was written. " + fix);
      }
    }
    for (Path file : files.keySet()) {
      Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Files.writeString(file.getKey(), file.getValue(), StandardOpenOption.CREATE_NEW);
    }
    return List.copyOf(files.keySet());
  }
}
