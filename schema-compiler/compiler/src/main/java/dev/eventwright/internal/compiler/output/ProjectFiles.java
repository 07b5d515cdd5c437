package dev.eventwright.internal.compiler.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Names and replaces the files of a user's project. */
public final class ProjectFiles {
  private ProjectFiles() {}

  /** Returns the way from a folder to a path, with slashes. To another drive it is absolute. */
  public static String relative(Path folder, Path path) {
    Path from = folder.toAbsolutePath().normalize();
    Path to = path.toAbsolutePath().normalize();
    boolean sameDrive = to.getRoot().equals(from.getRoot());
    return (sameDrive ? from.relativize(to) : to).toString().replace('\\', '/');
  }

  /** Writes a file and its folders. A run that is cut off does not leave half of it. */
  public static void writeWhole(Path file, CharSequence text) throws IOException {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    Path draft = Files.createDirectories(folder).resolve("." + file.getFileName());
    Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
  }
}
