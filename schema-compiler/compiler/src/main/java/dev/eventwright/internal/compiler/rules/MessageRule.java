package dev.eventwright.internal.compiler.rules;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/**
 * The diagnostics of the {@code validate} command. Each has an entry in
 * docs/import-export-rules.md.
 */
public enum MessageRule implements Rule {
  MESSAGE_UNREADABLE,
  MESSAGE_UNKNOWN_TYPE,
  MESSAGE_UNKNOWN_VERSION,
  MESSAGE_INVALID;

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }
}
