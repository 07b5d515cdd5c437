package dev.eventwright.internal.cli.dlq;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.internal.cli.common.AwsOptions;
import dev.eventwright.internal.cli.common.QueueAddress;
import dev.eventwright.internal.text.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;
import software.amazon.awssdk.services.sts.StsClient;

/** Sends letters to SQS queues and Lambda functions. */
final class AwsSender implements LetterSender {
  /** A call holds 1,048,576 bytes, so ten messages of this size always fit. */
  private static final int LARGEST_IN_A_BATCH = 100_000;

  private final AwsOptions aws;
  private final String account;
  private final @Nullable String region;
  private final @Nullable String deadLetterQueue;
  private final Map<RedriveTarget, String> urls = new HashMap<>();

  private AwsSender(
      AwsOptions aws, String account, @Nullable String region, @Nullable String deadLetterQueue) {
    this.aws = aws;
    this.account = account;
    this.region = region;
    this.deadLetterQueue = deadLetterQueue;
  }

  /** Returns a sender that trusts addresses in the account and region of a dead-letter queue. */
  static AwsSender beside(AwsOptions aws, QueueAddress queue) {
    return new AwsSender(aws, queue.account(), queue.region(), queue.name());
  }

  /** Does the same for the user's own account, since a bucket's name has none. */
  static AwsSender inCallersAccount(AwsOptions aws) {
    StsClient sts = aws.sts();
    String account =
        AwsCalls.make("sts:GetCallerIdentity", "the caller", sts::getCallerIdentity).account();
    return new AwsSender(aws, account, sts.serviceClientConfiguration().region().id(), null);
  }

  @Override
  public @Nullable String reasonToRefuse(RedriveTarget target, boolean chosen) {
    if (target.region() != null && !target.region().equals(region)) {
      return "its " + target + " is in another region, " + target.region();
    }
    boolean sameAccount = target.account() == null || target.account().equals(account);
    // Whoever wrote the letter chose this address, and it would be called with the user's rights.
    if (!sameAccount && !chosen) {
      return "its "
          + target
          + " is in another account, "
          + target.account()
          + ". Name it with --to if you mean that";
    }
    return sameAccount
            && target.kind() == RedriveTarget.Kind.QUEUE
            && target.name().equals(deadLetterQueue)
        ? "it would go to the dead-letter queue itself"
        : null;
  }

  @Override
  public Map<String, String> send(RedriveTarget target, List<Letter> letters) {
    Map<String, String> failures = new HashMap<>();
    Map<Boolean, List<Letter>> bySize =
        letters.stream()
            .collect(
                Collectors.partitioningBy(
                    letter ->
                        target.kind() == RedriveTarget.Kind.QUEUE
                            && sizeOf(letter.payload()) <= LARGEST_IN_A_BATCH));
    List<List<Letter>> calls = new ArrayList<>(List.of(bySize.getOrDefault(true, List.of())));
    bySize.getOrDefault(false, List.of()).forEach(letter -> calls.add(List.of(letter)));
    calls.removeIf(List::isEmpty);
    for (List<Letter> call : calls) {
      try {
        if (target.kind() == RedriveTarget.Kind.QUEUE) {
          failures.putAll(enqueue(target, call));
        } else {
          LambdaInvoker.invoke(
              aws.lambda(), target, Objects.requireNonNull(call.get(0).payload().invocation()));
        }
      } catch (ServiceException e) {
        call.forEach(letter -> failures.put(letter.handle(), String.valueOf(e.getMessage())));
      }
    }
    return failures;
  }

  private Map<String, String> enqueue(RedriveTarget queue, List<Letter> letters) {
    String url = urls.computeIfAbsent(queue, first -> aws.queueUrl(queue.name(), queue.account()));
    List<SendMessageBatchRequestEntry> entries = new ArrayList<>();
    for (Letter letter : letters) {
      RedrivePayload payload = letter.payload();
      SendMessageBatchRequestEntry.Builder entry =
          SendMessageBatchRequestEntry.builder()
              .id(BatchAnswer.entryId(entries.size()))
              .messageBody(payload.message())
              .messageAttributes(payload.attributes());
      if (url.endsWith(".fifo")) {
        // With the old id, SQS would drop a message that it accepted in the last five minutes:
        // https://docs.aws.amazon.com/AWSSimpleQueueService/latest/SQSDeveloperGuide/FIFO-queues-exactly-once-processing.html
        entry
            .messageGroupId(Objects.requireNonNullElse(payload.group(), letter.id()))
            .messageDeduplicationId(UUID.randomUUID().toString());
      }
      entries.add(entry.build());
    }
    SendMessageBatchResponse response =
        AwsCalls.make(
            "sqs:SendMessage",
            url,
            () -> aws.sqs().sendMessageBatch(request -> request.queueUrl(url).entries(entries)));
    BatchAnswer answer = new BatchAnswer(entries.size());
    response.successful().forEach(entry -> answer.accepted(entry.id()));
    response.failed().forEach(entry -> answer.failed(entry.id(), entry.code(), true));
    return answer.rejections().stream()
        .collect(
            Collectors.toMap(
                each -> letters.get(each.index()).handle(),
                each -> queue + " answered " + each.code()));
  }

  private static long sizeOf(RedrivePayload payload) {
    long size = Utf8.length(Objects.requireNonNull(payload.message()));
    for (Map.Entry<String, MessageAttributeValue> each : payload.attributes().entrySet()) {
      MessageAttributeValue value = each.getValue();
      size +=
          AwsMessage.sizeOfAttribute(
              each.getKey(), Objects.requireNonNullElse(value.stringValue(), ""));
      size += value.binaryValue() == null ? 0 : value.binaryValue().asByteBuffer().remaining();
    }
    return size;
  }
}
