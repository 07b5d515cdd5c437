package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Diagnostic;
import dev.eventwright.internal.model.diagnostic.Location;

/** Stops the reading of one file or one reference, and carries the diagnostic that says why. */
final class LoadException extends Exception {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;

  LoadException(LoadRule rule, Location location, String message, String fix) {
    super(message, null, false, false);
    this.diagnostic = rule.at(location, message, fix);
  }

  Diagnostic diagnostic() {
    return diagnostic;
  }
}
