package dev.eventwright.internal.tools.infra.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eventwright.internal.compiler.gate.Git;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a file that was deleted from one that never existed. */
final class GitHistory {
  private static final Pattern LAST_CHANGE = Pattern.compile("(?m)^([0-9a-f]+)$\\s*(D\\t)?");

  private GitHistory() {}

  /** Returns the last commit that holds the file, or null if git knows of none. */
  static @Nullable String lastCommitWith(Path file) {
    Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
    String[] log = {"log", "-1", "--format=%h", "--name-status", "--", "./" + file.getFileName()};
    try (InputStream out = Git.start(folder, log).getInputStream()) {
      Matcher change = LAST_CHANGE.matcher(new String(out.readAllBytes(), UTF_8));
      return change.find() ? change.group(1) + (change.group(2) == null ? "" : "~1") : null;
    } catch (IOException noGitOrNoFolder) {
      return null;
    }
  }
}
