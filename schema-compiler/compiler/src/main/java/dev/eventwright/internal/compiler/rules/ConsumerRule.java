package dev.eventwright.internal.compiler.rules;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/**
 * The diagnostics about a producer's consumers. Each has an entry in docs/compatibility-rules.md.
 */
public enum ConsumerRule implements Rule {
  RETIRED_MAJOR_IN_USE,
  CONSUMERS_AFFECTED;

  @Override
  public Severity severity() {
    return this == CONSUMERS_AFFECTED ? Severity.WARNING : Severity.ERROR;
  }
}
