package dev.eventwright.internal.cli.dlq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequest;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchResponse;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchResultEntry;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesRequest;
import software.amazon.awssdk.services.sqs.model.GetQueueAttributesResponse;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageResponse;

/** No local server fails an entry by a fault of its own, so these run on a stub. */
class SqsQueueScanTest {
  private final List<String> tried = new ArrayList<>();

  @Test
  void triesAgainToShowWhatSqsFailedToButNotAnExpiredReceipt() {
    passOver(2).releaseAll();

    assertThat(tried).containsExactlyInAnyOrder("fine", "expired", "flaky", "flaky", "flaky");
  }

  @Test
  void saysHowManyLettersStayHidden() {
    assertThatThrownBy(passOver(3)::releaseAll)
        .hasMessage("SQS left 1 dead letter hidden until --hold has passed.");
  }

  private SqsQueueScan passOver(int faults) {
    SqsQueueScan pass = new SqsQueueScan(new FaultyQueue(faults), "dlq", 300);
    assertThat(pass.next(10)).hasSize(3);
    return pass;
  }

  private final class FaultyQueue implements SqsClient {
    private int faults;

    FaultyQueue(int faults) {
      this.faults = faults;
    }

    @Override
    public GetQueueAttributesResponse getQueueAttributes(GetQueueAttributesRequest request) {
      return GetQueueAttributesResponse.builder().attributes(Map.of()).build();
    }

    @Override
    public ReceiveMessageResponse receiveMessage(ReceiveMessageRequest request) {
      return ReceiveMessageResponse.builder()
          .messages(
              Stream.of("fine", "expired", "flaky")
                  .map(id -> Message.builder().messageId(id).receiptHandle(id).build())
                  .toList())
          .build();
    }

    @Override
    public ChangeMessageVisibilityBatchResponse changeMessageVisibilityBatch(
        ChangeMessageVisibilityBatchRequest request) {
      List<ChangeMessageVisibilityBatchResultEntry> shown = new ArrayList<>();
      List<BatchResultErrorEntry> failed = new ArrayList<>();
      for (ChangeMessageVisibilityBatchRequestEntry entry : request.entries()) {
        tried.add(entry.receiptHandle());
        BatchResultErrorEntry.Builder error = BatchResultErrorEntry.builder().id(entry.id());
        if (entry.receiptHandle().equals("expired")) {
          failed.add(error.code("ReceiptHandleIsInvalid").senderFault(true).build());
        } else if (entry.receiptHandle().equals("flaky") && faults-- > 0) {
          failed.add(error.code("InternalError").senderFault(false).build());
        } else {
          shown.add(ChangeMessageVisibilityBatchResultEntry.builder().id(entry.id()).build());
        }
      }
      return ChangeMessageVisibilityBatchResponse.builder()
          .successful(shown)
          .failed(failed)
          .build();
    }

    @Override
    public String serviceName() {
      return "sqs";
    }

    @Override
    public void close() {}
  }
}
