package dev.eventwright.sqs;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequest;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchResponse;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesRequest;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesResponse;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageResponse;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.SqsException;

/** Passes a poller's calls on to a real client, and records them. */
final class WatchedClient implements SqsClient {
  final List<Integer> waits = new CopyOnWriteArrayList<>();
  final List<Integer> deleteSizes = new CopyOnWriteArrayList<>();
  final AtomicInteger received = new AtomicInteger();
  final AtomicBoolean failsNextDelete = new AtomicBoolean();
  boolean deniesAttributes;
  private final SqsClient real;

  WatchedClient(SqsClient real) {
    this.real = real;
  }

  @Override
  public ReceiveMessageResponse receiveMessage(ReceiveMessageRequest request) {
    waits.add(request.waitTimeSeconds());
    ReceiveMessageResponse response = real.receiveMessage(request);
    received.addAndGet(response.messages().size());
    return response;
  }

  @Override
  public DeleteMessageBatchResponse deleteMessageBatch(DeleteMessageBatchRequest request) {
    deleteSizes.add(request.entries().size());
    if (!failsNextDelete.getAndSet(false)) {
      return real.deleteMessageBatch(request);
    }
    List<BatchResultErrorEntry> failed =
        request.entries().stream()
            .map(
                entry ->
                    BatchResultErrorEntry.builder()
                        .id(entry.id())
                        .code("RequestThrottled")
                        .senderFault(true)
                        .build())
            .toList();
    return DeleteMessageBatchResponse.builder().failed(failed).build();
  }

  @Override
  public ChangeMessageVisibilityBatchResponse changeMessageVisibilityBatch(
      ChangeMessageVisibilityBatchRequest request) {
    return real.changeMessageVisibilityBatch(request);
  }

  @Override
  public SendMessageBatchResponse sendMessageBatch(SendMessageBatchRequest request) {
    return real.sendMessageBatch(request);
  }

  @Override
  public GetQueueAttributesResponse getQueueAttributes(GetQueueAttributesRequest request) {
    if (deniesAttributes) {
      throw SqsException.builder().statusCode(403).build();
    }
    return real.getQueueAttributes(request);
  }

  @Override
  public String serviceName() {
    return SERVICE_NAME;
  }

  @Override
  public void close() {
    // The real client is shared.
  }
}
