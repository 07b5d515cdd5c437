package dev.eventwright.internal.observe;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventHooks;
import org.slf4j.LoggerFactory;

/** Logs the faults of hooks and conditions. It is not loaded until there is one. */
public final class RuntimeLog {
  private RuntimeLog() {}

  public static void hookFailed(EventHooks hook, Throwable failure) {
    LoggerFactory.getLogger(EventHooks.class)
        .warn("A hook failed: hook={}", hook.getClass().getName(), Redacted.of(failure));
  }

  public static void conditionFailed(Class<?> type, Throwable failure) {
    LoggerFactory.getLogger(ConsumerPipeline.class)
        .warn(
            "The condition of an exception rule threw, so the rule does not apply: type={}",
            type.getName(),
            Redacted.of(failure));
  }
}
