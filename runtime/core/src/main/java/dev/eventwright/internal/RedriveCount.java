package dev.eventwright.internal;

/**
 * Works out the {@code maxReceiveCount} of an SQS queue's redrive policy. SQS counts every receive,
 * also those in which a message never ran.
 *
 * @see <a
 *     href="https://docs.aws.amazon.com/lambda/latest/dg/services-sqs-configure.html">Configuring a
 *     queue for Lambda</a>
 */
public final class RedriveCount {
  /**
   * The variable that tells a consumer its queue's count, so that it can use the spare receives.
   */
  public static final String VARIABLE = "SQS_MAX_RECEIVE_COUNT";

  /** The least that AWS advises, and so what a standard queue commonly has. */
  public static final int LEAST_ADVISED = 5;

  /** For a dead letter that could not be stored at once, or a receive during a shutdown. */
  public static final int SPARE = 2;

  private static final int MOST_ALLOWED = 1000;

  private RedriveCount() {}

  /**
   * Returns a count under which the last message of a batch still gets all its attempts. Each
   * message before it can cost it one receive by being slow, or on a FIFO queue one for each of its
   * own attempts.
   */
  public static int of(int maxAttempts, int batchSize, boolean fifo) {
    long waiting = (batchSize - 1L) * (fifo ? maxAttempts : 1);
    return (int) Math.min(MOST_ALLOWED, Math.max(LEAST_ADVISED, waiting + maxAttempts + SPARE));
  }
}
