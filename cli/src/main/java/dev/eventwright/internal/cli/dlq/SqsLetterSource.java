package dev.eventwright.internal.cli.dlq;

import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.aws.BatchAnswer;
import dev.eventwright.internal.aws.Utf8;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;

/** A dead-letter queue on SQS, whose letters go back to queues and Lambda functions. */
final class SqsLetterSource implements LetterSource {
  /** A call holds 1,048,576 bytes, so ten messages of this size always fit. */
  private static final int LARGEST_IN_A_BATCH = 100_000;

  private final SqsClient client;
  private final LambdaInvoker functions;
  private final Map<RedriveTarget, String> urls = new HashMap<>();
  private final SqsQueueScan scan;
  private final RedriveTarget self;

  SqsLetterSource(SqsClient client, LambdaInvoker functions, RedriveTarget queue, int holdSeconds) {
    this.client = client;
    this.functions = functions;
    scan = new SqsQueueScan(client, urlOf(queue), holdSeconds);
    self = Objects.requireNonNullElse(RedriveTarget.at(scan.arn()), queue);
  }

  static <T> T call(String action, String resource, Supplier<T> call) {
    try {
      return call.get();
    } catch (SdkException e) {
      throw AwsCalls.failure(action, resource, e);
    }
  }

  @Override
  public String queueName() {
    return self.name();
  }

  @Override
  public long depth() {
    return scan.depth();
  }

  @Override
  public List<Letter> next(int most) {
    return scan.next(most).stream()
        .map(message -> SqsLetterParser.read(message, scan.isFifo()))
        .toList();
  }

  @Override
  public @Nullable String reasonToRefuse(RedriveTarget target, boolean chosen) {
    if (target.region() != null && !target.region().equals(self.region())) {
      return "its " + target + " is in another region, " + target.region();
    }
    boolean sameAccount = target.account() == null || target.account().equals(self.account());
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
            && target.name().equals(self.name())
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
          functions.invoke(target, Objects.requireNonNull(call.get(0).payload().invocation()));
        }
      } catch (ServiceException e) {
        call.forEach(letter -> failures.put(letter.handle(), String.valueOf(e.getMessage())));
      }
    }
    return failures;
  }

  private Map<String, String> enqueue(RedriveTarget queue, List<Letter> letters) {
    String url = urlOf(queue);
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
        call(
            "sqs:SendMessage",
            url,
            () -> client.sendMessageBatch(request -> request.queueUrl(url).entries(entries)));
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

  private String urlOf(RedriveTarget queue) {
    return urls.computeIfAbsent(
        queue,
        unknown ->
            call(
                    "sqs:GetQueueUrl",
                    queue.name(),
                    () ->
                        client.getQueueUrl(
                            request ->
                                request
                                    .queueName(queue.name())
                                    .queueOwnerAWSAccountId(queue.account())))
                .queueUrl());
  }

  @Override
  public int delete(List<Letter> letters) {
    return scan.delete(letters.stream().map(Letter::handle).toList());
  }

  @Override
  public List<String> gaps() {
    return scan.gaps();
  }

  @Override
  public void close() {
    try (client;
        functions) {
      scan.releaseAll();
    }
  }
}
