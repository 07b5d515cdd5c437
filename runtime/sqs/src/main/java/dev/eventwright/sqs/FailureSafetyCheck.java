package dev.eventwright.sqs;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.consume.BatchRunner;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

/**
 * Keeps a poller from reading a queue on which a failing message would come back until it expires:
 * one with neither a dead-letter queue of the consumer's nor a redrive policy.
 */
final class FailureSafetyCheck {
  private final String operation;
  private final PolledQueue queue;
  private volatile boolean passed;

  FailureSafetyCheck(ConsumerPipeline pipeline, PolledQueue queue) {
    this.operation = pipeline.operation();
    this.queue = queue;
    passed = BatchRunner.of(pipeline).policy().hasDeadLetterQueue();
  }

  /**
   * Throws if SQS says that there is no redrive policy, or will not say. If down, it is asked
   * later.
   */
  void atStart() {
    try {
      passed = passed || queue.hasRedrivePolicy();
    } catch (RuntimeException unanswered) {
      if (unanswered.getCause() instanceof AwsServiceException answer
          && AwsCalls.isDenied(answer)) {
        throw new IllegalStateException(
            operation
                + " has no dead-letter queue, and may not check that its queue has a redrive"
                + " policy. Allow sqs:GetQueueAttributes, or set DLQ_QUEUE_URL.",
            unanswered);
      }
      LoggerFactory.getLogger(SqsAdapter.class)
          .debug("The redrive policy is not known yet: operation={}", operation, unanswered);
      return;
    }
    refuseUnlessPassed();
  }

  /** Throws until SQS has said that there is a redrive policy. */
  void beforePoll() {
    passed = passed || queue.hasRedrivePolicy();
    refuseUnlessPassed();
  }

  private void refuseUnlessPassed() {
    if (!passed) {
      throw new IllegalStateException(
          operation
              + " has nowhere to keep a message that fails every attempt, so SQS would drop it"
              + " when it expires. Set DLQ_QUEUE_URL, call deadLetterQueue(...) on its builder, or"
              + " give a redrive policy to "
              + queue.url()
              + ".");
    }
  }
}
