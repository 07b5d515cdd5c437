package dev.eventwright.internal.compiler.gate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** Starts the user's git. */
public final class Git {
  private Git() {}

  /** Starts a command in a folder, and drops its error output. */
  public static Process start(Path folder, String... arguments) throws IOException {
    ProcessBuilder git =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // In a git hook these are set, and would make git take this folder for the root.
    git.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_WORK_TREE"));
    return git.start();
  }
}
