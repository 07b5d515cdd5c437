package dev.eventwright.internal.compiler.gate;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.diagnostic.BreakDirection;
import dev.eventwright.internal.model.diagnostic.Location;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One difference between two versions of a contract.
 *
 * @param rule how it can hurt, or null when it cannot
 * @param path what a waiver calls it: a place in the payload, a Java name, or nothing
 * @param direction who it hurts, where only one side is hurt
 * @param text a clause that says what differs, and where
 * @param location where to look in the newer version
 * @param counterexample a payload that shows the break, confirmed by the independent validator
 */
record Change(
    @Nullable GateRule rule,
    String path,
    @Nullable BreakDirection direction,
    String text,
    Location location,
    @Nullable JsonValue counterexample) {

  static Change safe(String path, String text, Location location) {
    return new Change(null, path, null, text, location, null);
  }

  static Change of(GateRule rule, String path, String text, Location location) {
    return new Change(rule, path, null, text, location, null);
  }

  /** Returns a text such as "at /size, old consumers need a string". */
  static String whatConsumersDo(String path, BreakDirection hurt, String what) {
    return "at %s, %s consumers %s"
        .formatted(
            path.isEmpty() ? "the top of the payload" : path,
            hurt == BreakDirection.BACKWARD ? "new" : "old",
            what);
  }

  /** Returns whether both versions accept the payload, and the newer one keeps less of it. */
  boolean isLoss() {
    return rule == GateRule.MEMBERS_DROPPED || rule == GateRule.NULL_LOST;
  }

  /** Returns whether a contract with this promise needs a new major for the change. */
  boolean breaks(Compatibility promise) {
    return rule != null
        && (direction == null ? promise != Compatibility.NONE : promise.checks(direction));
  }

  /** Returns a key that is equal for the same break found against different earlier versions. */
  List<?> identity() {
    return Arrays.asList(rule, path, direction);
  }

  GateRule brokenRule() {
    return Objects.requireNonNull(rule);
  }

  Change withText(String other) {
    return new Change(rule, path, direction, other, location, counterexample);
  }

  Change withCounterexample(@Nullable JsonValue payload) {
    return new Change(rule, path, direction, text, location, payload);
  }
}
