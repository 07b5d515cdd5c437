package dev.eventwright.sqs;

import dev.eventwright.internal.aws.AwsClients;
import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.transport.Destination.Rejection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageResponse;

/** The two calls that only a poller makes. */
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
            .messageSystemAttributeNames(MessageSystemAttributeName.ALL);
    ReceiveMessageResponse response =
        clients.call(
            "sqs:ReceiveMessage",
            queue.text(),
            (client, limit) -> client.receiveMessage(request.overrideConfiguration(limit).build()));
    return response.messages().stream().map(message -> new PolledMessage(message, queue)).toList();
  }

  /** Makes one call, and returns the deletions that its answer does not confirm. */
  List<Rejection> delete(List<PolledMessage> messages) {
    List<DeleteMessageBatchRequestEntry> entries = new ArrayList<>(messages.size());
    for (PolledMessage message : messages) {
      entries.add(
          DeleteMessageBatchRequestEntry.builder()
              .id(BatchAnswer.entryId(entries.size()))
              .receiptHandle(message.receipt())
              .build());
    }
    DeleteMessageBatchRequest.Builder request =
        DeleteMessageBatchRequest.builder().queueUrl(queue.text()).entries(entries);
    DeleteMessageBatchResponse response =
        clients.call(
            "sqs:DeleteMessage",
            queue.text(),
            (client, limit) ->
                client.deleteMessageBatch(request.overrideConfiguration(limit).build()));
    BatchAnswer answer = new BatchAnswer(entries.size());
    response.successful().forEach(deleted -> answer.accepted(deleted.id()));
    for (BatchResultErrorEntry failed : response.failed()) {
      answer.failed(failed.id(), failed.code(), Boolean.TRUE.equals(failed.senderFault()));
    }
    return answer.rejections();
  }

  boolean isFifo() {
    return queue.isFifo();
  }
}
