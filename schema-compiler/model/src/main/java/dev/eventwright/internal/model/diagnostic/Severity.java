package dev.eventwright.internal.model.diagnostic;

/** Whether a diagnostic fails the build. */
public enum Severity {
  ERROR,
  WARNING
}
