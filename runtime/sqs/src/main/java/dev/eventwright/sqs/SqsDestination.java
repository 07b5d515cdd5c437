package dev.eventwright.sqs;

import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.publish.BrokerDestination;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.transport.OutgoingEvent;
import java.util.List;

/** Publishes each event as one message, whose body is the envelope. */
final class SqsDestination extends BrokerDestination {
  private final SqsAdapter adapter;
  private final QueueUrl queue;

  SqsDestination(SqsAdapter adapter, QueueUrl queue, int maxMessageBytes) {
    super(BrokerRules.SQS, AwsMessage.checkedSizeLimit("queue", maxMessageBytes));
    this.adapter = adapter;
    this.queue = queue;
  }

  @Override
  public boolean ordered() {
    return queue.isFifo();
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    return adapter.gateway().send(queue, batch.stream().map(AwsMessage::of).toList());
  }
}
