package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.goals.ModuleEvents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.jspecify.annotations.Nullable;

/** One {@code <producer>} of the plugin's configuration. Maven sets the fields. */
public final class ProducerArtifact {
  @Nullable String groupId;
  @Nullable String artifactId;
  @Nullable String version;
  List<@Nullable String> events = List.of();
  @Nullable String packageName;

  /** Creates an entry. Maven calls this. */
  public ProducerArtifact() {}

  /** By default its types go below {@code ownPackage}, in a package named for the artifact. */
  ProducerContracts resolve(ArtifactFetcher artifacts, String ownPackage) {
    return new ProducerContracts(
        jar(artifacts),
        events.stream().map(event -> Objects.toString(event, "")).toList(),
        ModuleEvents.producerPackage(packageName, ownPackage, required("artifactId", artifactId)));
  }

  Path jar(ArtifactFetcher artifacts) {
    Artifact wanted =
        new DefaultArtifact(
            required("groupId", groupId),
            required("artifactId", artifactId),
            PackMojo.CLASSIFIER,
            "jar",
            required("version", version));
    Path jar;
    try {
      jar = artifacts.fetch(wanted).getFile().toPath();
    } catch (RepositoryException missing) {
      throw new UsageException(
          ("The contracts %s cannot be fetched: %s. Check the version, and that the producer was"
                  + " installed or deployed by a build that runs the goal pack.")
              .formatted(wanted, missing.getMessage()));
    }
    // Until a sibling module is packaged, Maven answers with its folder of classes.
    if (Files.isDirectory(jar)) {
      throw new UsageException(
          wanted + " comes from this same build, and is not packed yet. Run mvn package.");
    }
    return jar;
  }

  private static String required(String name, @Nullable String value) {
    if (value == null || value.isBlank()) {
      throw new UsageException(
          "A <producer> has no <%s>. Give it a groupId, an artifactId and a version."
              .formatted(name));
    }
    return value;
  }
}
