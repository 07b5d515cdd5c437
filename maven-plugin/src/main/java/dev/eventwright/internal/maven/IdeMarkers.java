package dev.eventwright.internal.maven;

import dev.eventwright.internal.compiler.report.ReportFormat;
import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Severity;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.codehaus.plexus.util.Scanner;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** Shows findings in an IDE's editor, beside the lines that they are about. */
final class IdeMarkers {
  private IdeMarkers() {}

  static void replace(BuildContext context, Path contracts, List<Diagnostic> findings) {
    if (context instanceof DefaultBuildContext) {
      return; // No IDE: this context would only log each finding a second time.
    }
    if (Files.notExists(contracts)) {
      return; // All the contracts are in producers' jars, which have no file to mark.
    }
    // All files, not just the edited ones: an edit to a shared schema can cure another file.
    Scanner files = context.newScanner(contracts.toFile(), true);
    files.scan();
    for (String file : files.getIncludedFiles()) {
      context.removeMessages(contracts.resolve(file).toFile());
    }
    for (Diagnostic finding : findings) {
      File file = new File(finding.location().file());
      // A baseline in git or in a jar has no file to mark. The log has those findings.
      if (file.isFile()) {
        context.addMessage(
            file,
            finding.location().line(),
            finding.location().column(),
            finding.rule().name() + ": " + String.join("\n", ReportFormat.explanation(finding)),
            finding.severity() == Severity.ERROR
                ? BuildContext.SEVERITY_ERROR
                : BuildContext.SEVERITY_WARNING,
            null);
      }
    }
  }
}
