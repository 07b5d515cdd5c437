package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.RunResult;
import dev.eventwright.internal.compiler.report.TerminalEscapes;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.internal.tools.goals.BuildLog;
import java.io.File;
import java.nio.file.Path;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.sonatype.plexus.build.incremental.BuildContext;

/**
 * The base of every goal: it finds the contracts, logs the findings, and fails the build on errors.
 */
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
abstract class ContractsMojo extends AbstractMojo {
  /** The folder that holds the contracts, their shared schemas and events.lock. */
  @Parameter(property = "eventwright.contracts", defaultValue = "${basedir}/src/main/events")
  File contracts;

  /** With json or github, findings are also printed to standard output in that format. */
  @Parameter(property = "eventwright.format", defaultValue = "text")
  String format;

  /** Whether to do nothing. */
  @Parameter(property = "eventwright.skip", defaultValue = "false")
  boolean skip;

  @Parameter(defaultValue = "${project}", readonly = true, required = true)
  MavenProject project;

  @Parameter(defaultValue = "${session}", readonly = true, required = true)
  MavenSession session;

  @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
  MojoExecution execution;

  @Inject BuildContext buildContext;

  abstract RunResult run();

  /** Returns whether an IDE's incremental build has a reason to run this goal. */
  boolean isAffected() {
    return buildContext.hasDelta(contracts);
  }

  /** Returns whether this module has anything for the goal to work on. */
  boolean hasInput() {
    return contracts.exists();
  }

  /** Returns false if the goal can find its contracts elsewhere. */
  boolean needsContractsFolder() {
    return true;
  }

  /** Runs even when the goal is skipped, for set-up that the rest of the build needs. */
  void prepare() {}

  @Override
  public final void execute() throws MojoFailureException {
    if (!skip) {
      ProcessorCheck.require(session, project, execution);
    }
    if (!hasInput() && mayHaveNoContracts()) {
      getLog().info("This module has nothing for this goal.");
      return;
    }
    prepare();
    if (skip) {
      getLog().info("Skipped.");
    } else if (needsContractsFolder() && !contracts.exists()) {
      throw new MojoFailureException(
          TerminalEscapes.line(contracts.toString())
              + " does not exist. Put the contracts there, set <contracts> to their folder, or"
              + " name another project's in <producers>."
              + " In a module that has none, set the property eventwright.skip to true.");
    } else if (!buildContext.isIncremental() || isAffected()) {
      try {
        BuildLog log = new BuildLog(format, getLog()::error, getLog()::warn);
        report(run(), log);
      } catch (UsageException mistake) {
        throw new MojoFailureException(TerminalEscapes.line(String.valueOf(mistake.getMessage())));
      }
    }
  }

  /** A parent POM may have none, and so may any module that a goal typed by hand visits. */
  private boolean mayHaveNoContracts() {
    return project.getPackaging().equals("pom")
        || (execution.getSource() == MojoExecution.Source.CLI && session.getProjects().size() > 1);
  }

  private void report(RunResult result, BuildLog log) throws MojoFailureException {
    log.print(result.findings());
    IdeMarkers.replace(buildContext, contracts.toPath(), result.findings());
    for (Path file : result.changedFiles()) {
      buildContext.refresh(file.toFile());
    }
    if (result.failed()) {
      throw new MojoFailureException(result.summary());
    }
    getLog().info(TerminalEscapes.line(result.summary()));
  }
}
