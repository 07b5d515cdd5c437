package dev.eventwright.internal.model.diagnostic;

import dev.eventwright.JsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One error or warning, with its rule, position, message and fix.
 *
 * @param rule its kind
 * @param severity whether it fails the build
 * @param location where to look
 * @param message the cause
 * @param fix what to do about it
 * @param direction for a breaking change, who breaks
 * @param counterexample for a breaking change, a payload that one version writes and the other
 *     rejects
 */
public record Diagnostic(
    Rule rule,
    Severity severity,
    Location location,
    String message,
    String fix,
    @Nullable BreakDirection direction,
    @Nullable JsonValue counterexample) {

  /** Returns this finding with another severity. */
  public Diagnostic withSeverity(Severity other) {
    return new Diagnostic(rule, other, location, message, fix, direction, counterexample);
  }
}
