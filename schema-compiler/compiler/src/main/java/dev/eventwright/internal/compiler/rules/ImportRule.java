package dev.eventwright.internal.compiler.rules;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/**
 * The diagnostics of the {@code import} command. Each has an entry in docs/import-export-rules.md.
 */
public enum ImportRule implements Rule {
  IMPORT_NOT_A_SCHEMA,
  IMPORT_CONFLICT,
  IMPORT_SKIPPED;

  @Override
  public Severity severity() {
    return this == IMPORT_SKIPPED ? Severity.WARNING : Severity.ERROR;
  }
}
