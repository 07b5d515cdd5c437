package dev.eventwright.internal.tools.scaffold;

import dev.eventwright.internal.compiler.BaselineSource;
import dev.eventwright.internal.compiler.CompilerRun;
import dev.eventwright.internal.compiler.PackageNames;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.Suggestions;
import dev.eventwright.internal.model.diagnostic.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a new project. Its contract is locked, so the gate guards it from the first edit on. */
public final class InitRun {
  private static final Pattern MAVEN_ID = Pattern.compile("\\w[\\w-]*(\\.[\\w-]+)*");

  private InitRun() {}

  /**
   * Writes the project into a folder, which may exist.
   *
   * @param artifactId null for the folder's name
   * @param version the version of Eventwright to depend on
   */
  public static RunResult write(
      Path folder, String groupId, @Nullable String artifactId, String version) {
    String name =
        artifactId != null
            ? artifactId
            : Objects.toString(folder.toAbsolutePath().normalize().getFileName(), "");
    requireId("--group-id", groupId);
    requireId("--artifact-id", name);
    String packageName = PackageNames.legalize((groupId + "." + name).toLowerCase(Locale.ROOT));
    StarterProject starter = new StarterProject(groupId, name, packageName, version);
    Path contracts = folder.resolve(StarterProject.CONTRACTS);
    String fix = "Name a new folder, or add Eventwright to this project by hand.";
    // Contracts that are there already would be locked with ours, and so released.
    if (NewFiles.isTaken(contracts)) {
      throw new UsageException(contracts + " exists, so nothing was written. " + fix);
    }
    try {
      Map<Path, String> files = new LinkedHashMap<>();
      starter.files().forEach((path, text) -> files.put(folder.resolve(path), text));
      starter.extras().entrySet().stream()
          .filter(extra -> !NewFiles.isTaken(folder.resolve(extra.getKey())))
          .forEach(extra -> files.put(folder.resolve(extra.getKey()), extra.getValue()));
      List<Path> written = NewFiles.write(files, fix);
      RunResult locked = new CompilerRun(contracts, BaselineSource.LOCK, false).lock();
      String summary = "Wrote the project %s:%s. Run `mvn test` in %s.";
      return new RunResult(
          locked.findings(), summary.formatted(groupId, name, folder), written, "");
    } catch (IOException failure) {
      throw UsageException.of(failure);
    }
  }

  private static void requireId(String option, String id) {
    if (!MAVEN_ID.matcher(id).matches()) {
      throw new UsageException(
          "%s is not a Maven id. Give %s one of ASCII letters, digits, \".\", \"-\" and \"_\"."
              .formatted(Suggestions.quote(id), option));
    }
  }
}
