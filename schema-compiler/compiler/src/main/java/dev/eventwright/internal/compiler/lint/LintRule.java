package dev.eventwright.internal.compiler.lint;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/** The lint rules, all warnings. Each has an entry in docs/contract-rules.md. */
public enum LintRule implements Rule {
  EVENT_NAME_STYLE,
  EVENT_NAME_MIXED,
  EVENT_NAME_TENSE,
  NO_ID_PROPERTY,
  DEEP_NESTING,
  SENSITIVE_NAME,
  CLOSED_OBJECT,
  MISSING_TYPE,
  UNDECLARED_PROPERTY;

  @Override
  public Severity severity() {
    return Severity.WARNING;
  }
}
