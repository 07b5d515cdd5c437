package dev.eventwright.sqs;

import dev.eventwright.PipelineBuilder;
import dev.eventwright.Transport;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.AwsSetup;
import dev.eventwright.internal.aws.EarlyStart;
import dev.eventwright.internal.aws.SnapStart;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.DeadLetterQueue;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.Visibility;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;

/**
 * Sends to SQS queues, and polls them. A queue whose URL ends in {@code .fifo} is treated as a FIFO
 * queue. The adapter, and all that it returns, is thread-safe.
 *
 * <pre>{@code
 * SqsAdapter sqs = new SqsAdapter();
 * EventPublisher publisher =
 *     EventPublisher.builder().route(Transport.SQS, sqs.queue(queueUrl)).build();
 * }</pre>
 */
public final class SqsAdapter implements Adapter {
  private final @Nullable SqsClient usersClient;
  private final boolean preparesEarly;
  private @Nullable SqsGateway gateway;

  /**
   * Uses the SDK's default credentials and endpoint, in the region that a queue's URL names. A
   * client is built for the first call, or on Lambda in the background once it has a queue to
   * publish to. Under SnapStart it is built and primed at start-up.
   *
   * <p>Where no endpoint is set, a queue on the loopback address is called there, and one on any
   * other host outside AWS is refused.
   *
   * @throws IllegalStateException if the AWS SDK is too old, or lacks {@code sts} for a pod's role
   */
  public SqsAdapter() {
    AwsSetup.checkVersions("sqs");
    AwsSetup.checkDefaultCredentials();
    usersClient = null;
    preparesEarly = SnapStart.isOn();
    if (preparesEarly) {
      gateway().prepare("");
    }
  }

  /** Uses your client, and never closes it. A queue in another region than its own is refused. */
  public SqsAdapter(SqsClient client) {
    AwsSetup.checkVersions("sqs");
    usersClient = client;
    preparesEarly = true;
    gateway = new SqsGateway(Objects.requireNonNull(client));
  }

  /**
   * Returns a queue to publish to, which takes SQS's default of 1,048,576 bytes a message.
   *
   * @throws IllegalArgumentException if {@code queueUrl} is not a URL
   */
  public Destination queue(String queueUrl) {
    return queue(queueUrl, AwsMessage.MAX_BYTES);
  }

  /**
   * Returns a queue whose {@code MaximumMessageSize} is lower.
   *
   * @throws IllegalArgumentException if {@code queueUrl} is not a URL, or {@code maxMessageBytes}
   *     is not from 1,024 to 1,048,576
   */
  public Destination queue(String queueUrl, int maxMessageBytes) {
    QueueUrl url = new QueueUrl(queueUrl);
    Destination queue = new SqsDestination(this, url, maxMessageBytes);
    // A queue to publish to will be called, whereas one for dead letters may never be.
    EarlyStart.prepare(preparesEarly || url.mayLackEndpoint(), () -> gateway().prepare(queueUrl));
    return queue;
  }

  /**
   * Returns a builder for a consumer that polls a queue, in a long-running service. It works on a
   * copy of {@code pipeline}.
   *
   * @throws IllegalArgumentException if {@code queueUrl} is not a URL
   */
  public SqsConsumerBuilder consumer(String queueUrl, PipelineBuilder pipeline) {
    QueueUrl queue = checked(queueUrl);
    return new SqsConsumerBuilder(usersClient, queue, new ConsumedQueue(this, queue), pipeline);
  }

  /**
   * Returns a queue for dead letters.
   *
   * @throws IllegalArgumentException if {@code queueUrl} is not a URL
   */
  @Override
  public DeadLetterQueue deadLetterQueue(String queueUrl) {
    return new SqsDeadLetterQueue(this, checked(queueUrl));
  }

  @Override
  public @Nullable Destination destination(Transport transport, String address) {
    return transport == Transport.SQS ? queue(address) : null;
  }

  /** Returns the visibility of the queue with this URL or ARN, or null if it is neither. */
  @Override
  public @Nullable Visibility visibility(String queue) {
    QueueUrl url = QueueUrl.find(queue);
    if (url != null && url.mayLackEndpoint()) {
      gateway().prepare(url.text());
    }
    return url == null ? null : new ConsumedQueue(this, url);
  }

  private QueueUrl checked(String queueUrl) {
    QueueUrl queue = new QueueUrl(queueUrl);
    if (preparesEarly || queue.mayLackEndpoint()) {
      gateway().prepare(queueUrl);
    }
    return queue;
  }

  synchronized SqsGateway gateway() {
    if (gateway == null) {
      gateway = new SqsGateway((SqsClient) null);
    }
    return gateway;
  }
}
