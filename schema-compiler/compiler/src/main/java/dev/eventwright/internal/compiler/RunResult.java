package dev.eventwright.internal.compiler;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The outcome of a command: its diagnostics, a summary line, and what it produced.
 *
 * @param findings by file and position
 * @param summary one line on what was done, or on why nothing was
 * @param changedFiles the files written or removed
 * @param markdown what {@code diff} found; empty for any other run
 */
public record RunResult(
    List<Diagnostic> findings, String summary, List<Path> changedFiles, String markdown) {

  /** Returns a result that has this summary, or else a count of its errors. */
  public static RunResult of(List<Diagnostic> findings, String success) {
    return of(findings, success, "The contracts have");
  }

  /**
   * Does the same with another start for the count of errors, such as "The catalog's inputs have".
   */
  public static RunResult of(List<Diagnostic> findings, String success, String subject) {
    long errors = errorsIn(findings);
    String summary = errors == 0 ? success : subject + " " + count(errors, "error") + ".";
    return new RunResult(findings, summary, List.of(), "");
  }

  /** Returns this result and that of a later run, as one. */
  public RunResult and(RunResult later) {
    return new RunResult(
        Stream.concat(findings.stream(), later.findings.stream()).toList(),
        summary + " " + later.summary,
        Stream.concat(changedFiles.stream(), later.changedFiles.stream()).toList(),
        markdown + later.markdown);
  }

  /** Returns whether any finding is an error. */
  public boolean failed() {
    return errorsIn(findings) > 0;
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  private static long errorsIn(List<Diagnostic> findings) {
    return findings.stream().filter(finding -> finding.severity() == Severity.ERROR).count();
  }
}
