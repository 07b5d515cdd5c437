package dev.eventwright.internal;

/**
 * Hears of an assertion that fails inside a handler. The pipeline treats that as a failure to
 * retry, so the test kit needs this to fail the test.
 */
public interface AssertionListener {
  void assertionFailed(AssertionError failure);
}
