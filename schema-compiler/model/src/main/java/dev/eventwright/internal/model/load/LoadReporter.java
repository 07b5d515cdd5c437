package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.diagnostic.Severity;

/**
 * Reports the diagnostics about one document, contract or schema, and remembers whether any was an
 * error.
 */
final class LoadReporter {
  private final Diagnostics diagnostics;
  private boolean failed;

  LoadReporter(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void report(LoadRule rule, Location location, String message, String fix) {
    add(rule.at(location, message, fix));
  }

  void add(Diagnostic diagnostic) {
    failed |= diagnostic.severity() == Severity.ERROR;
    diagnostics.add(diagnostic);
  }

  /** Fails for an error that is reported elsewhere. */
  void fail() {
    failed = true;
  }

  boolean failed() {
    return failed;
  }
}
