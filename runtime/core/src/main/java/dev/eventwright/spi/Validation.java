package dev.eventwright.spi;

import dev.eventwright.JsonValue;

/**
 * Collects the violations of one payload, and knows the position in it. Only the runtime implements
 * this interface. Not thread-safe.
 */
public interface Validation {
  /** Reports that the value at the current position breaks a rule. */
  void fail(String rule, String message);

  /** Reports that the object at the current position lacks a required property. */
  void missing(String name);

  /** Reports a violation unless the text matches the pattern. */
  void pattern(TextPattern pattern, String text);

  /** Returns whether the text matches. A search that gives up makes the payload invalid. */
  boolean matches(TextPattern pattern, String text);

  /** Hides the steps below the current position from pointers. Only code from 0.1.0 calls this. */
  void conceal();

  /** Moves into a member of the object at the current position. */
  void enter(String name);

  /** Moves into an item of the array at the current position. */
  void enter(int index);

  /** Moves back out of a member or an item. */
  void leave();

  /** Returns whether the value passes the rule, without reporting why not. */
  boolean accepts(JsonValue value, JsonRule rule);

  /** Runs a rule that many paths through the schema may reach, once for each value. */
  void apply(JsonValue value, JsonRule rule);
}
