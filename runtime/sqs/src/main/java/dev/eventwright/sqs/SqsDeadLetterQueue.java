package dev.eventwright.sqs;

import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.LogText;
import dev.eventwright.internal.ServiceException;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.consume.CopiedAttributes;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.large.LargeEvents;
import dev.eventwright.internal.text.Utf8;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.DeadLetterQueue;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Destination.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/** Stores a dead letter as its original body, with as many attributes as fit beside it. */
final class SqsDeadLetterQueue implements DeadLetterQueue {

  private final SqsAdapter adapter;
  private final QueueUrl queue;

  SqsDeadLetterQueue(SqsAdapter adapter, QueueUrl queue) {
    this.adapter = adapter;
    this.queue = queue;
  }

  @Override
  public void send(DeadLetter letter) {
    Delivery delivery = letter.delivery();
    String group = delivery.orderingGroup();
    String body = acceptable(delivery.body());
    AwsMessage message =
        new AwsMessage(
            body,
            attributesThatFit(letter, body),
            group != null ? group : delivery.messageId(),
            // Always new: a FIFO queue would swallow a message that fails again after a redrive.
            UUID.randomUUID().toString(),
            null);
    List<Rejection> rejections = adapter.gateway().send(queue, List.of(message));
    if (!rejections.isEmpty()) {
      throw new ServiceException(
          queue.text() + " answered " + rejections.get(0).code() + ".", null);
    }
  }

  /**
   * Other transports carry text that SQS refuses. In JSON, an escape means the same. What cannot be
   * JSON becomes a JSON string, which a consumer unwraps.
   */
  private static String acceptable(String body) {
    boolean refused =
        body.isEmpty()
            || body.chars().anyMatch(c -> c < ' ' && c != '\t' && c != '\n' && c != '\r');
    return Json.escapeUnsafe(refused ? '"' + Json.escape(body) + '"' : body);
  }

  /** A pointer keeps its attribute, so that an extended client can read it after any redrive. */
  private static Map<String, String> attributesOf(DeadLetter letter) {
    Map<String, String> attributes = new LinkedHashMap<>(letter.attributes());
    for (String name : LargeEvents.SIZE_ATTRIBUTES) {
      String size = letter.delivery().attributes().get(name);
      if (size != null) {
        attributes.put(name, size);
        if (attributes.size() > CopiedAttributes.MOST) {
          attributes.remove(DeadLetterAttributes.EVENT_VERSION);
        }
        break;
      }
    }
    return attributes;
  }

  private static Map<String, String> attributesThatFit(DeadLetter letter, String body) {
    long room = AwsMessage.MAX_BYTES - Utf8.length(body);
    Map<String, String> kept = new HashMap<>();
    List<String> leftOut = new ArrayList<>();
    for (Map.Entry<String, String> attribute : attributesOf(letter).entrySet()) {
      long size = AwsMessage.sizeOfAttribute(attribute.getKey(), attribute.getValue());
      if (size <= room) {
        kept.put(attribute.getKey(), attribute.getValue());
        room -= size;
      } else {
        leftOut.add(attribute.getKey());
      }
    }
    if (!leftOut.isEmpty()) {
      // The pipeline logs the cause, the attempt and the consumer under the same message id.
      LoggerFactory.getLogger(SqsAdapter.class)
          .warn(
              "A dead letter has no room for {}: messageId={}",
              leftOut,
              LogText.id(letter.delivery().messageId()));
    }
    return kept;
  }
}
