package dev.eventwright.internal.json;

import dev.eventwright.InvalidEventException;
import dev.eventwright.JsonValue;
import dev.eventwright.Violation;
import dev.eventwright.internal.text.CompiledPattern;
import dev.eventwright.internal.text.StepBudget;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.spi.JsonRule;
import dev.eventwright.spi.TextPattern;
import dev.eventwright.spi.Validation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects the violations of one payload. It is the base class of the payload reader and the
 * payload writer.
 */
abstract class PayloadValidation implements Validation {
  private static final int MAX_VIOLATIONS = 100;

  private enum Verdict {
    PASSED,
    FAILED_IN_TRIAL,
    REPORTED
  }

  final PayloadPath path = new PayloadPath();

  private final @Nullable ContractCodec<?> codec;
  private final String eventType;
  private @Nullable List<Violation> violations;
  private @Nullable StepBudget budget;
  private @Nullable Map<Class<?>, IdentityHashMap<JsonValue, Verdict>> verdicts;
  private boolean onPlaceholder;
  private boolean inTrial;
  private int failures;

  /** The codec is null for a default value from the contract. */
  PayloadValidation(@Nullable ContractCodec<?> codec) {
    this.codec = codec;
    this.eventType = codec == null ? "default" : codec.eventType();
  }

  /** Returns whether any violation has been reported. */
  public final boolean failed() {
    return violations != null;
  }

  @Override
  public final void fail(String rule, String message) {
    failures++;
    if (!inTrial && !onPlaceholder) {
      report(rule, message);
    }
  }

  @Override
  public final void missing(String name) {
    path.push();
    path.advance(name);
    fail("required", "is required");
    path.pop();
  }

  @Override
  public final void pattern(TextPattern pattern, String text) {
    if (!matches(pattern, text)) {
      fail("pattern", "must match " + pattern.source());
    }
  }

  @Override
  public final boolean matches(TextPattern pattern, String text) {
    if (budget == null) {
      budget = new StepBudget();
    }
    CompiledPattern.Outcome outcome = CompiledPattern.of(pattern).search(text, budget);
    if (outcome == CompiledPattern.Outcome.GAVE_UP) {
      // This stops even inside accepts(): under `not`, an unfinished search must not count as a
      // pass.
      throw stop("pattern", "takes too long to match against " + pattern.source());
    }
    return outcome == CompiledPattern.Outcome.MATCH;
  }

  @Override
  public final void conceal() {
    path.conceal();
  }

  @Override
  public final void enter(String name) {
    path.push();
    path.advance(name);
  }

  @Override
  public final void enter(int index) {
    path.push();
    path.moveTo(index);
  }

  @Override
  public final void leave() {
    path.pop();
  }

  @Override
  public final boolean accepts(JsonValue value, JsonRule rule) {
    boolean outerTrial = inTrial;
    int before = failures;
    inTrial = true;
    rule.check(value, this);
    inTrial = outerTrial;
    boolean passed = failures == before;
    failures = before;
    return passed;
  }

  @Override
  public final void apply(JsonValue value, JsonRule rule) {
    if (verdicts == null) {
      verdicts = new HashMap<>();
    }
    // A method reference has one class for each place where it is written.
    IdentityHashMap<JsonValue, Verdict> known =
        verdicts.computeIfAbsent(rule.getClass(), unused -> new IdentityHashMap<>());
    Verdict verdict = known.get(value);
    if (verdict == null || (verdict == Verdict.FAILED_IN_TRIAL && !inTrial)) {
      int before = failures;
      rule.check(value, this);
      Verdict failure = inTrial ? Verdict.FAILED_IN_TRIAL : Verdict.REPORTED;
      known.put(value, failures == before ? Verdict.PASSED : failure);
    } else if (verdict != Verdict.PASSED) {
      failures++;
    }
  }

  /** Drops what {@link #apply} remembers, before a new tree is checked. */
  final void forgetVerdicts() {
    verdicts = null;
  }

  /** Reports a value that could not be read or written, and drops further reports about it. */
  final void failValue(String rule, String message) {
    fail(rule, message);
    onPlaceholder = true;
  }

  /** Enters an array or an object. */
  final void descend() {
    if (path.depth() >= Json.MAX_DEPTH) {
      throw pastLimits();
    }
    path.push();
  }

  /** Moves to the next member, or with null to the next item. Returns how many came before it. */
  final int advance(@Nullable String name) {
    onPlaceholder = false;
    return path.advance(name);
  }

  final void ascend() {
    onPlaceholder = false;
    path.pop();
  }

  final InvalidEventException pastLimits() {
    return stop("limit", Payloads.PAST_LIMITS);
  }

  final void throwIfFailed() {
    if (violations != null) {
      throw new InvalidEventException(eventType, violations);
    }
  }

  private InvalidEventException stop(String rule, String message) {
    return new InvalidEventException(eventType, report(rule, message));
  }

  private List<Violation> report(String rule, String message) {
    if (violations == null) {
      violations = new ArrayList<>();
    }
    Violation violation = new Violation(path.pointer(codec), rule, message);
    // The streaming checks and the checks on a tree can both find the same fault.
    if (!violations.contains(violation)) {
      violations.add(violation);
    }
    if (violations.size() == MAX_VIOLATIONS) {
      throw new InvalidEventException(eventType, violations);
    }
    return violations;
  }
}
