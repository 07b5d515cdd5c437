package dev.eventwright.internal.compiler.examples;

import dev.eventwright.internal.model.diagnostic.Rule;
import dev.eventwright.internal.model.diagnostic.Severity;

/** The diagnostics about a contract's examples. Each has an entry in docs/contract-rules.md. */
public enum ExampleRule implements Rule {
  INVALID_EXAMPLE;

  @Override
  public Severity severity() {
    return Severity.ERROR;
  }
}
