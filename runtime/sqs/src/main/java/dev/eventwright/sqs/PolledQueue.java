package dev.eventwright.sqs;

import dev.eventwright.internal.aws.AwsClients;
import dev.eventwright.transport.Destination.Rejection;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesRequest;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesResponse;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageResponse;

/** A poller's calls, on clients whose timeouts allow for a long poll. */
final class PolledQueue {
  private final QueueUrl queue;
  private final int waitSeconds;
  private final int visibilitySeconds;
  private final AwsClients<SqsClient> clients;

  PolledQueue(@Nullable SqsClient client, QueueUrl queue, int waitSeconds, int visibilitySeconds) {
    clients = SqsGateway.clients(client, Duration.ofSeconds(waitSeconds));
    this.queue = queue;
    this.waitSeconds = waitSeconds;
    this.visibilitySeconds = visibilitySeconds;
  }

  List<PolledMessage> receive(int most, boolean wait) {
    ReceiveMessageRequest.Builder request =
        ReceiveMessageRequest.builder()
            .queueUrl(queue.text())
            .maxNumberOfMessages(most)
            .waitTimeSeconds(wait ? waitSeconds : 0)
            .visibilityTimeout(visibilitySeconds)
            .messageAttributeNames("All")
            .messageSystemAttributeNamesWithStrings(PolledMessage.SYSTEM_ATTRIBUTES);
    ReceiveMessageResponse response =
        clients.call(
            "sqs:ReceiveMessage",
            queue.text(),
            (client, limit) -> client.receiveMessage(request.overrideConfiguration(limit).build()));
    return response.messages().stream().map(message -> new PolledMessage(message, queue)).toList();
  }

  /** Makes one call, and returns the deletions that its answer does not confirm. */
  List<Rejection> delete(List<PolledMessage> messages) {
    return new SqsGateway(clients).delete(queue, messages);
  }

  /** Returns whether SQS itself moves a message that keeps coming back to a dead-letter queue. */
  boolean hasRedrivePolicy() {
    GetQueueAttributesRequest.Builder request =
        GetQueueAttributesRequest.builder()
            .queueUrl(queue.text())
            .attributeNames(QueueAttributeName.ALL);
    GetQueueAttributesResponse response =
        clients.call(
            "sqs:GetQueueAttributes",
            queue.text(),
            (client, limit) ->
                client.getQueueAttributes(request.overrideConfiguration(limit).build()));
    return !response.attributes().getOrDefault(QueueAttributeName.REDRIVE_POLICY, "").isBlank();
  }

  String url() {
    return queue.text();
  }

  boolean isFifo() {
    return queue.isFifo();
  }
}
