package dev.eventwright.internal.consume;

import dev.eventwright.internal.Environment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a Lambda function's variables say of its triggers. A function cannot see those settings
 * itself, so it assumes the worst unless a variable says otherwise.
 *
 * @param onLambda whether this process is a Lambda function at all
 * @param ignoresItemFailures whether Lambda may ignore a partial batch response
 * @param dropsFailures whether Lambda may drop an event after its last retry, against the user's
 *     wish
 */
public record LambdaSettings(boolean onLambda, boolean ignoresItemFailures, boolean dropsFailures) {
  public static final String REPORT_BATCH_ITEM_FAILURES = "REPORT_BATCH_ITEM_FAILURES";
  public static final String ON_FAILURE_DESTINATION = "ON_FAILURE_DESTINATION";

  /** Variables given to a builder come first, but cannot hide that the process runs on Lambda. */
  static LambdaSettings of(Map<String, String> environment) {
    boolean onLambda = Environment.lambdaFunction(environment) != null || Environment.isLambda();
    return new LambdaSettings(
        onLambda,
        onLambda && !Boolean.parseBoolean(get(environment, REPORT_BATCH_ITEM_FAILURES)),
        onLambda && get(environment, ON_FAILURE_DESTINATION) == null);
  }

  private static @Nullable String get(Map<String, String> environment, String name) {
    String value = Environment.get(environment, name);
    return value != null ? value : Environment.get(System.getenv(), name);
  }
}
