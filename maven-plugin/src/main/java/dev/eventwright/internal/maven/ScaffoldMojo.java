package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.ProducerContracts;
import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.scaffold.ScaffoldRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** Writes the skeleton of an event's consumer, and its test. It overwrites no file. */
@Mojo(name = "scaffold", threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class ScaffoldMojo extends ContractsMojo {
  /** The type of the event to handle, such as Order.Created. */
  @Parameter(property = "event")
  @Nullable String event;

  /**
   * The consumer's name, with or without a package. By default it is the event's and "Consumer".
   */
  @Parameter(property = "class")
  @Nullable String className;

  /** Whether the consumer gets the Lambda trigger of the event's transport. */
  @Parameter(property = "lambda", defaultValue = "false")
  boolean lambda;

  /** The Java package of the generated types, as for the goal generate. */
  @Parameter(property = "eventwright.packageName")
  @Nullable String packageName;

  /** Other services whose events this module takes, as for the goal generate. */
  @Parameter List<ProducerArtifact> producers = List.of();

  @Inject RepositorySystem repositories;

  /** Creates the goal. Maven calls this. */
  public ScaffoldMojo() {}

  @Override
  boolean hasInput() {
    return true;
  }

  @Override
  boolean needsContractsFolder() {
    return producers.isEmpty() && session.getProjects().size() == 1;
  }

  @Override
  RunResult run() {
    if (session.getProjects().size() > 1) {
      throw new UsageException("This build has several modules. Choose the consumer's with -pl.");
    }
    String own = GenerateMojo.packageName(packageName, project);
    List<ProducerContracts> all = new ArrayList<>();
    if (contracts.exists()) {
      all.add(new ProducerContracts(contracts.toPath(), List.of(), own));
    }
    ArtifactFetcher artifacts = new ArtifactFetcher(repositories, session, project);
    producers.forEach(producer -> all.add(producer.resolve(artifacts, own)));
    Path sources = Path.of(project.getBuild().getSourceDirectory());
    Path tests = Path.of(project.getBuild().getTestSourceDirectory());
    return new ScaffoldRun(all, own, sources, tests).write(event, className, lambda);
  }
}
