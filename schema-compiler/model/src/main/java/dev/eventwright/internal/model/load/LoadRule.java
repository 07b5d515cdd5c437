package dev.eventwright.internal.model.load;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/** The diagnostics about reading contract files. Each has an entry in docs/contract-rules.md. */
public enum LoadRule implements Rule {
  NO_CONTRACTS(Severity.ERROR),
  FILE_UNREADABLE(Severity.ERROR),
  SYNTAX_ERROR(Severity.ERROR),
  DUPLICATE_KEY(Severity.ERROR),
  LIMIT_EXCEEDED(Severity.ERROR),
  UNKNOWN_KEY(Severity.ERROR),
  MISSING_KEY(Severity.ERROR),
  INVALID_VALUE(Severity.ERROR),
  UNQUOTED_TEXT(Severity.ERROR),
  DUPLICATE_CONTRACT(Severity.ERROR),
  PAYLOAD_NOT_OBJECT(Severity.ERROR),
  UNSUPPORTED_KEYWORD(Severity.ERROR),
  INVALID_PATTERN(Severity.ERROR),
  REF_NOT_FOUND(Severity.ERROR),
  REF_AMBIGUOUS(Severity.ERROR),
  REF_CYCLE(Severity.ERROR),
  LEADING_ZERO(Severity.WARNING),
  STRAY_CHARACTER(Severity.WARNING),
  JOINED_LINES(Severity.WARNING),
  SUSPECT_PATTERN(Severity.WARNING),
  STRAY_FILE(Severity.WARNING),
  MISSPELT_KEYWORD(Severity.WARNING),
  MISSPELT_FORMAT(Severity.WARNING),
  MISPLACED_PROPERTY(Severity.WARNING),
  KEYWORD_WITHOUT_EFFECT(Severity.WARNING),
  REF_SIBLING_SKIPPED(Severity.WARNING);

  private final Severity severity;

  LoadRule(Severity severity) {
    this.severity = severity;
  }

  @Override
  public Severity severity() {
    return severity;
  }
}
