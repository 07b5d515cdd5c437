package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.jspecify.annotations.Nullable;

/** A goal that compares the contracts with a baseline. */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class ComparingMojo extends ContractsMojo {
  private static final Pattern COORDINATES =
      Pattern.compile("(?!git:)[\\w.-]+(:[\\w.-]+){1,3}:[^:/\\\\ ]+");

  /**
   * What to compare with, in place of events.lock: a folder, a jar, git:REF, or an artifact as
   * groupId:artifactId[:extension[:classifier]]:version.
   */
  @Parameter(property = "eventwright.against")
  @Nullable String against;

  @Inject RepositorySystem repositories;

  /** Returns a run. If {@code frozen} is null, the variable {@code CI} decides. */
  final CompilerRun newRun(@Nullable Boolean frozen) {
    return new CompilerRun(
        contracts.toPath(),
        baseline(),
        frozen != null ? frozen : CompilerRun.frozenByDefault(System.getenv()));
  }

  private BaselineSource baseline() {
    if (against == null || against.isBlank()) {
      return BaselineSource.LOCK;
    }
    return COORDINATES.matcher(against).matches()
        ? new BaselineSource.Jar(download(new DefaultArtifact(against)))
        : BaselineSource.parse(against, project.getBasedir().toPath());
  }

  private Path download(Artifact wanted) {
    try {
      Artifact found = new ArtifactFetcher(repositories, session, project).fetch(wanted);
      getLog().info("Comparing with " + found);
      return found.getFile().toPath();
    } catch (RepositoryException missing) {
      throw new UsageException(
          "The baseline %s cannot be fetched: %s. Set `against` to a released artifact."
              .formatted(against, missing.getMessage()));
    }
  }
}
