package dev.eventwright.internal.consume;

import dev.eventwright.NonRetryableException;
import dev.eventwright.internal.observe.RuntimeLog;
import dev.eventwright.transport.Reason;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says what kind of failure a handler's exception is. */
public final class ErrorRules {
  /** Ends the walk along a chain of causes that loops. */
  private static final int MAX_CAUSES = 20;

  private final List<Rule<?>> nonRetryable;
  private final List<Rule<?>> discarded;

  public ErrorRules(List<Rule<?>> nonRetryable, List<Rule<?>> discarded) {
    this.nonRetryable = List.copyOf(nonRetryable);
    this.discarded = List.copyOf(discarded);
  }

  /** Only the exception itself can discard: a cause deep in a library must not lose an event. */
  Reason classify(Throwable thrown) {
    if (anyMatches(discarded, thrown)) {
      return Reason.DISCARD_RULE;
    }
    Throwable cause = thrown;
    for (int i = 0; cause != null && i < MAX_CAUSES; i++) {
      if (cause instanceof NonRetryableException || anyMatches(nonRetryable, cause)) {
        return Reason.NON_RETRYABLE_ERROR;
      }
      cause = cause.getCause();
    }
    return Reason.RETRYABLE_ERROR;
  }

  private static boolean anyMatches(List<Rule<?>> rules, Throwable thrown) {
    for (Rule<?> rule : rules) {
      if (rule.matches(thrown)) {
        return true;
      }
    }
    return false;
  }

  /** The exceptions of one type, or those of them that meet a condition. */
  public record Rule<E extends Exception>(Class<E> type, @Nullable Predicate<? super E> condition) {
    boolean matches(Throwable thrown) {
      try {
        return type.isInstance(thrown) && (condition == null || condition.test(type.cast(thrown)));
      } catch (RuntimeException | Error e) {
        RuntimeLog.conditionFailed(type, e);
        return false;
      }
    }
  }
}
