package dev.eventwright.internal.model.diagnostic;

/** A kind of diagnostic. Each stage has an enum of its own, and the docs an entry for each. */
public interface Rule {
  /** Returns the id that users see and configure. It never changes. */
  String name();

  /** Returns the usual severity. */
  Severity severity();

  /** Returns a diagnostic of this kind. The message and the fix are whole sentences. */
  default Diagnostic at(Location location, String message, String fix) {
    return new Diagnostic(this, severity(), location, message, fix, null, null);
  }
}
