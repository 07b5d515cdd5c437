package dev.eventwright.internal.maven;

import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.version.Version;

/** Downloads single artifacts from a project's repositories, without their dependencies. */
record ArtifactFetcher(RepositorySystem repositories, MavenSession session, MavenProject project) {
  /** Of a range, returns the highest version. */
  Artifact fetch(Artifact wanted) throws RepositoryException {
    var remotes = project.getRemoteProjectRepositories();
    Version highest =
        repositories
            .resolveVersionRange(
                session.getRepositorySession(), new VersionRangeRequest(wanted, remotes, null))
            .getHighestVersion();
    if (highest == null) {
      throw new RepositoryException("no version matches");
    }
    var request = new ArtifactRequest(wanted.setVersion(highest.toString()), remotes, null);
    return repositories.resolveArtifact(session.getRepositorySession(), request).getArtifact();
  }
}
