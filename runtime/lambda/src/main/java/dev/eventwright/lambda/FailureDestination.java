package dev.eventwright.lambda;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.consume.BatchRunner;
import dev.eventwright.internal.consume.DeliveryPolicy;
import dev.eventwright.internal.consume.LambdaSettings;
import org.slf4j.LoggerFactory;

/**
 * Refuses a function that has nowhere to keep a failed event. A function cannot see its own
 * on-failure destination, so a variable has to say that there is one.
 *
 * @see <a
 *     href="https://docs.aws.amazon.com/lambda/latest/dg/invocation-async-retain-records.html">Keeping
 *     failed invocations</a>
 */
enum FailureDestination {
  OF_FUNCTION("the function an on-failure destination"),
  OF_STREAM_MAPPING("the event source mapping an on-failure destination in S3"),
  OF_SUBSCRIBER("the bus's subscriber a dead-letter queue");

  private final String needed;

  FailureDestination(String needed) {
    this.needed = needed;
  }

  /** Throws, on Lambda only, if the pipeline has neither this nor a dead-letter queue. */
  void requireFor(ConsumerPipeline pipeline) {
    if (isMissing(pipeline)) {
      throw new IllegalStateException(describe(pipeline));
    }
  }

  /**
   * Logs the same, for a stream. There a failing record blocks its shard for a day before it is
   * dropped, and refusing to start would do that to every record.
   */
  void warnFor(ConsumerPipeline pipeline) {
    if (isMissing(pipeline)) {
      LoggerFactory.getLogger(ConsumerPipeline.class).warn(describe(pipeline));
    }
  }

  private static boolean isMissing(ConsumerPipeline pipeline) {
    DeliveryPolicy policy = BatchRunner.of(pipeline).policy();
    return policy.lambda().dropsFailures() && !policy.hasDeadLetterQueue();
  }

  private String describe(ConsumerPipeline pipeline) {
    return LogText.id(pipeline.operation())
        + " has nowhere to keep an event that fails every attempt, so it would be dropped. Give "
        + needed
        + " and put its ARN in "
        + LambdaSettings.ON_FAILURE_DESTINATION
        + ", or set DLQ_QUEUE_URL. To accept the loss, set "
        + LambdaSettings.ON_FAILURE_DESTINATION
        + "=none.";
  }
}
