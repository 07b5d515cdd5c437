package dev.eventwright.sqs;

import dev.eventwright.internal.aws.AwsClients;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.internal.aws.Priming;
import dev.eventwright.internal.aws.SnapStart;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Destination.Rejection;
import dev.eventwright.transport.Visibility;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequest;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchResponse;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeNameForSends;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequest;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResultEntry;

/** The one class that calls the AWS SDK, so that a service that sends nothing loads none of it. */
final class SqsGateway {
  static {
    if (SnapStart.isOn()) {
      prime();
    }
  }

  private final AwsClients<SqsClient> clients;

  /** Calls through the user's client, or through default ones if that is null. */
  SqsGateway(@Nullable SqsClient client) {
    this(clients(client, Duration.ZERO));
  }

  SqsGateway(AwsClients<SqsClient> clients) {
    this.clients = clients;
  }

  static AwsClients<SqsClient> clients(@Nullable SqsClient usersClient, Duration longPoll) {
    return usersClient == null
        ? AwsClients.defaults(SqsClient::builder, longPoll)
        : AwsClients.of(usersClient, longPoll);
  }

  void prepare(String queueUrl) {
    clients.prepare(queueUrl);
  }

  /** Makes one call, and returns the messages that its answer does not confirm. */
  List<Rejection> send(QueueUrl queue, List<AwsMessage> messages) {
    List<SendMessageBatchRequestEntry> entries =
        BatchAnswer.entries(messages, (id, message) -> entry(id, message, queue.isFifo()));
    SendMessageBatchRequest.Builder request =
        SendMessageBatchRequest.builder().queueUrl(queue.text()).entries(entries);
    SendMessageBatchResponse response =
        clients.call(
            "sqs:SendMessage",
            queue.text(),
            (client, limit) ->
                client.sendMessageBatch(request.overrideConfiguration(limit).build()));
    BatchAnswer answer = new BatchAnswer(entries.size());
    for (SendMessageBatchResultEntry accepted : response.successful()) {
      answer.accepted(accepted.id());
    }
    return rejections(answer, response.failed());
  }

  /** Makes one call, and returns the deletions that its answer does not confirm. */
  List<Rejection> delete(QueueUrl queue, List<? extends Delivery> messages) {
    List<DeleteMessageBatchRequestEntry> entries =
        BatchAnswer.entries(
            messages,
            (id, message) ->
                DeleteMessageBatchRequestEntry.builder()
                    .id(id)
                    .receiptHandle(message.receipt())
                    .build());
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
    return rejections(answer, response.failed());
  }

  /** Makes one call, and returns the error code of each change that was refused. */
  List<String> changeVisibility(QueueUrl queue, List<Visibility.Change> changes) {
    List<ChangeMessageVisibilityBatchRequestEntry> entries = new ArrayList<>(changes.size());
    for (Visibility.Change change : changes) {
      entries.add(
          ChangeMessageVisibilityBatchRequestEntry.builder()
              .id(Integer.toString(entries.size()))
              .receiptHandle(change.receipt())
              .visibilityTimeout(ConsumedQueue.seconds(change.hiddenFor()))
              .build());
    }
    ChangeMessageVisibilityBatchRequest.Builder request =
        ChangeMessageVisibilityBatchRequest.builder().queueUrl(queue.text()).entries(entries);
    ChangeMessageVisibilityBatchResponse response =
        clients.call(
            "sqs:ChangeMessageVisibility",
            queue.text(),
            (client, limit) ->
                client.changeMessageVisibilityBatch(request.overrideConfiguration(limit).build()));
    return response.failed().stream().map(BatchResultErrorEntry::code).toList();
  }

  private static List<Rejection> rejections(
      BatchAnswer answer, List<BatchResultErrorEntry> errors) {
    for (BatchResultErrorEntry failed : errors) {
      answer.failed(failed.id(), failed.code(), Boolean.TRUE.equals(failed.senderFault()));
    }
    return answer.rejections();
  }

  private static SendMessageBatchRequestEntry entry(String id, AwsMessage message, boolean fifo) {
    SendMessageBatchRequestEntry.Builder entry =
        SendMessageBatchRequestEntry.builder()
            .id(id)
            .messageBody(message.body())
            .messageAttributes(message.attributesAs(SqsGateway::attribute));
    if (message.xrayHeader() != null) {
      entry.messageSystemAttributes(
          Map.of(
              MessageSystemAttributeNameForSends.AWS_TRACE_HEADER,
              MessageSystemAttributeValue.builder()
                  .dataType(AwsMessage.ATTRIBUTE_TYPE)
                  .stringValue(message.xrayHeader())
                  .build()));
    }
    if (fifo) {
      entry.messageGroupId(message.groupId()).messageDeduplicationId(message.deduplicationId());
    } else if (!message.delay().isZero()) {
      entry.delaySeconds(ConsumedQueue.seconds(message.delay()));
    }
    return entry.build();
  }

  private static MessageAttributeValue attribute(String type, String text) {
    return MessageAttributeValue.builder().dataType(type).stringValue(text).build();
  }

  private static void prime() {
    // The client checks the MD5 of an accepted message: this is that of "{}".
    String answer =
        """
    {"Successful":[{"Id":"0","MessageId":"0","MD5OfMessageBody":"99914b932bd37a50b983c5e7c90ae93b"}],
     "Failed":[{"Id":"1","Code":"None","SenderFault":true}]}""";
    QueueUrl queue = new QueueUrl("https://sqs.invalid/0/none.fifo");
    AwsMessage bare = new AwsMessage("{}", Map.of(), "a", "a", null);
    Priming.run(
        SqsClient.builder(),
        answer,
        client -> {
          SqsGateway gateway = new SqsGateway(client);
          gateway.send(queue, List.of(bare, AwsMessage.sample()));
          gateway.changeVisibility(queue, List.of(new Visibility.Change("a", Duration.ZERO)));
        });
  }
}
