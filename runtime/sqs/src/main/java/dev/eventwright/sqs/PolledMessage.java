package dev.eventwright.sqs;

import dev.eventwright.transport.Delivery;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sqs.model.Message;

/** A message from a poll. The pipeline unwraps what SNS or EventBridge put around its body. */
final class PolledMessage implements Delivery {
  private static final String RECEIVE_COUNT = "ApproximateReceiveCount";
  private static final String GROUP = "MessageGroupId";
  private static final String TRACE = "AWSTraceHeader";

  /** A poll asks for no others, since the SDK would parse and copy each. */
  static final List<String> SYSTEM_ATTRIBUTES = List.of(RECEIVE_COUNT, GROUP, TRACE);

  private final Message message;
  private final QueueUrl queue;
  private final Map<String, String> attributes;
  private volatile boolean deleted;

  PolledMessage(Message message, QueueUrl queue) {
    this.message = message;
    this.queue = queue;
    Map<String, String> text = new HashMap<>();
    message
        .messageAttributes()
        .forEach(
            (name, value) -> {
              if (value.stringValue() != null) {
                text.put(name, value.stringValue());
              }
            });
    attributes = Collections.unmodifiableMap(text);
  }

  @Override
  public String messageId() {
    return message.messageId();
  }

  @Override
  public String body() {
    return message.body();
  }

  @Override
  public Map<String, String> attributes() {
    return attributes;
  }

  @Override
  public int attempt() {
    return Integer.parseInt(system().getOrDefault(RECEIVE_COUNT, "1"));
  }

  @Override
  public @Nullable String orderingGroup() {
    return queue.isFifo() ? system().get(GROUP) : null;
  }

  @Override
  public String origin() {
    return queue.text();
  }

  @Override
  public Capabilities capabilities() {
    return Capabilities.QUEUE;
  }

  @Override
  public String receipt() {
    return message.receiptHandle();
  }

  @Override
  public @Nullable String xrayTraceHeader(@Nullable String inEvent) {
    String header = system().get(TRACE);
    return header != null ? header : inEvent;
  }

  /** Old and new instances poll one queue during a rolling deployment. */
  @Override
  public boolean isExpected(String eventType) {
    return true;
  }

  void markDeleted() {
    deleted = true;
  }

  boolean isDeleted() {
    return deleted;
  }

  private Map<String, String> system() {
    return message.attributesAsStrings();
  }
}
