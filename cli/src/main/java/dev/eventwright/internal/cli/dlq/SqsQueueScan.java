package dev.eventwright.internal.cli.dlq;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.internal.aws.Batches;
import dev.eventwright.internal.model.diagnostic.UsageException;
import dev.eventwright.transport.Destination.Rejection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.BatchResultErrorEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchResponse;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchResultEntry;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;
import software.amazon.awssdk.services.sqs.model.QueueAttributeName;
import software.amazon.awssdk.services.sqs.model.ReceiveMessageRequest;

/**
 * Reads each message of an SQS queue once. SQS cannot peek, so a message is received, <a
 * href="https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-visibility-timeout.html">stays
 * hidden</a> while the rest are read, and is made visible again at the end.
 */
final class SqsQueueScan {
  /** How many extra repeats to accept in a row before concluding that no new message is left. */
  private static final int SPARE_RECEIVES = 100;

  private static final int TRIES_TO_RELEASE = 3;

  private final SqsClient client;
  private final String url;
  private final int holdSeconds;
  private final Instant start = Instant.now();
  private final String arn;
  private final long depth;
  private final long hiddenAtStart;

  private final Map<String, Held> held = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Set<String> late = new HashSet<>();
  private final Set<String> shortenedGroups = new HashSet<>();

  /** {@code group} is empty on a standard queue. */
  private record Held(String receipt, String group) {}

  SqsQueueScan(SqsClient client, String url, int holdSeconds) {
    this.client = client;
    this.url = url;
    this.holdSeconds = holdSeconds;
    Map<QueueAttributeName, String> attributes =
        AwsCalls.make(
                "sqs:GetQueueAttributes",
                url,
                () ->
                    client.getQueueAttributes(
                        request -> request.queueUrl(url).attributeNames(QueueAttributeName.ALL)))
            .attributes();
    if (attributes.containsKey(QueueAttributeName.REDRIVE_POLICY)) {
      throw new UsageException(
          url
              + " has a redrive policy, so reading its messages could move them to another queue. Name the dead-letter queue, not the consumer's own.");
    }
    arn = attributes.getOrDefault(QueueAttributeName.QUEUE_ARN, "");
    depth =
        Long.parseLong(
            attributes.getOrDefault(QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES, "0"));
    hiddenAtStart =
        Long.parseLong(
            attributes.getOrDefault(
                QueueAttributeName.APPROXIMATE_NUMBER_OF_MESSAGES_NOT_VISIBLE, "0"));
  }

  String arn() {
    return arn;
  }

  long depth() {
    return depth;
  }

  List<Message> next(int most) {
    // A FIFO group yields nothing more while any of it is hidden.
    if (!shortenedGroups.isEmpty()) {
      release(message -> shortenedGroups.contains(message.group()));
      shortenedGroups.clear();
    }
    List<Message> fresh = new ArrayList<>();
    for (long repeats = 0; fresh.isEmpty() && repeats <= 2 * depth + SPARE_RECEIVES; ) {
      // What is left at the head of a FIFO group must not fill a small batch.
      List<Message> batch = receive(isFifo() ? LetterSource.BATCH : most);
      batch.stream().filter(this::hold).forEach(fresh::add);
      repeats += batch.size();
      if (batch.isEmpty() || (seen.size() >= depth && depth > 0)) {
        break;
      }
    }
    return fresh;
  }

  /** Returns whether the message is new to this pass. */
  private boolean hold(Message message) {
    String group =
        isFifo()
            ? message.attributes().getOrDefault(MessageSystemAttributeName.MESSAGE_GROUP_ID, "")
            : "";
    held.put(message.messageId(), new Held(message.receiptHandle(), group));
    Instant sentAt = SqsLetterParser.sentAt(message);
    // It may be one that this run sent and that failed again, and would go round for ever.
    if (sentAt != null && sentAt.isAfter(start)) {
      late.add(message.messageId());
      return false;
    }
    return seen.add(message.messageId());
  }

  private List<Message> receive(int most) {
    ReceiveMessageRequest request =
        ReceiveMessageRequest.builder()
            .queueUrl(url)
            .maxNumberOfMessages(most)
            .visibilityTimeout(holdSeconds)
            // Only a long poll asks all of SQS's servers, so that an empty answer means the end:
            // https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/sqs-short-and-long-polling.html
            .waitTimeSeconds(seen.size() < depth ? 2 : 1)
            .messageAttributeNames("All")
            .messageSystemAttributeNames(MessageSystemAttributeName.ALL)
            .build();
    return AwsCalls.make("sqs:ReceiveMessage", url, () -> client.receiveMessage(request))
        .messages();
  }

  int delete(List<String> messageIds) {
    List<DeleteMessageBatchRequestEntry> entries =
        messageIds.stream()
            .map(
                id ->
                    DeleteMessageBatchRequestEntry.builder()
                        .id(id)
                        .receiptHandle(Objects.requireNonNull(held.get(id)).receipt())
                        .build())
            .toList();
    List<DeleteMessageBatchResultEntry> deleted =
        AwsCalls.make(
                "sqs:DeleteMessage",
                url,
                () -> client.deleteMessageBatch(request -> request.queueUrl(url).entries(entries)))
            .successful();
    for (DeleteMessageBatchResultEntry entry : deleted) {
      Held gone = held.remove(entry.id());
      if (gone != null && isFifo()) {
        shortenedGroups.add(gone.group());
      }
    }
    return entries.size() - deleted.size();
  }

  List<String> gaps() {
    List<String> gaps = new ArrayList<>();
    if (hiddenAtStart > 0) {
      gaps.add(
          "About "
              + ReportText.letters(hiddenAtStart)
              + " hidden at the start, by another reader or a run that was killed. Run this again once that hold has ended.");
    }
    long unread = depth - seen.size() - late.size();
    if (unread > 0) {
      gaps.add(
          "About "
              + ReportText.letters(unread)
              + " not reached. "
              + (isFifo()
                  ? "A FIFO queue shows only the first 10 of each group until those are deleted."
                  : "SQS's count may be out of date; if not, raise --hold."));
    }
    if (!late.isEmpty()) {
      gaps.add(ReportText.letters(late.size()) + " came after the start, and stayed untouched.");
    }
    return gaps;
  }

  void releaseAll() {
    release(message -> true);
  }

  private void release(Predicate<Held> which) {
    List<String> hidden = held.values().stream().filter(which).map(Held::receipt).toList();
    held.values().removeIf(which);
    for (int tries = 0; tries < TRIES_TO_RELEASE && !hidden.isEmpty(); tries++) {
      List<String> left = new ArrayList<>();
      for (List<String> ten : Batches.of(hidden, AwsMessage.MAX_ENTRIES)) {
        left.addAll(makeVisible(ten));
      }
      hidden = left;
    }
    if (!hidden.isEmpty()) {
      throw new ServiceException(
          "SQS left " + ReportText.letters(hidden.size()) + " hidden until --hold has passed.",
          null);
    }
  }

  /** Returns the receipts to try again. A refused one has expired, so its message is visible. */
  private List<String> makeVisible(List<String> receipts) {
    List<ChangeMessageVisibilityBatchRequestEntry> entries =
        BatchAnswer.entries(
            receipts,
            (id, receipt) ->
                ChangeMessageVisibilityBatchRequestEntry.builder()
                    .id(id)
                    .receiptHandle(receipt)
                    .visibilityTimeout(0)
                    .build());
    ChangeMessageVisibilityBatchResponse response =
        AwsCalls.make(
            "sqs:ChangeMessageVisibility",
            url,
            () ->
                client.changeMessageVisibilityBatch(
                    request -> request.queueUrl(url).entries(entries)));
    BatchAnswer answer = new BatchAnswer(entries.size());
    response.successful().forEach(entry -> answer.accepted(entry.id()));
    for (BatchResultErrorEntry entry : response.failed()) {
      answer.failed(entry.id(), entry.code(), Boolean.TRUE.equals(entry.senderFault()));
    }
    return answer.rejections().stream()
        .filter(Rejection::retryable)
        .map(rejection -> receipts.get(rejection.index()))
        .toList();
  }

  boolean isFifo() {
    return url.endsWith(".fifo");
  }
}
