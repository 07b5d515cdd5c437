package dev.eventwright.internal.model.shape;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/**
 * The diagnostics about a valid schema that does not map cleanly to Java. Each has an entry in
 * docs/contract-rules.md.
 */
public enum ShapeRule implements Rule {
  DEFAULT_UNUSED(Severity.WARNING),
  UNTYPED_VALUE(Severity.WARNING),
  PROPERTY_IMPOSSIBLE(Severity.WARNING),
  KEY_UNUSABLE(Severity.ERROR),
  KEY_SENSITIVE(Severity.WARNING),
  TOO_LARGE_FOR_JAVA(Severity.ERROR),
  JAVA_NAME_CONFLICT(Severity.ERROR);

  private final Severity severity;

  ShapeRule(Severity severity) {
    this.severity = severity;
  }

  @Override
  public Severity severity() {
    return severity;
  }
}
