package dev.eventwright.eventbridge;

import dev.eventwright.eventbridge.EnhancedBusClient.Entry;
import dev.eventwright.eventbridge.EnhancedBusClient.Result;
import dev.eventwright.internal.BareAttributes;
import dev.eventwright.internal.aws.AwsCalls;
import dev.eventwright.internal.aws.AwsMessage;
import dev.eventwright.internal.publish.BrokerDestination;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.List;

/** Publishes each event as one entry on an enhanced bus, whose detail is the envelope. */
final class EnhancedBusDestination extends BrokerDestination {
  private final EventBridgeAdapter adapter;
  private final String arn;

  EnhancedBusDestination(EventBridgeAdapter adapter, String arn) {
    super(BrokerRules.ENHANCED_BUS);
    EnhancedBusArn.parse(arn);
    CborVersion.check();
    this.adapter = adapter;
    this.arn = arn;
  }

  @Override
  public String name() {
    return arn.substring(arn.indexOf('/') + 1);
  }

  @Override
  public boolean ordered() {
    return true;
  }

  /**
   * An event with no ordering key is a group of its own. Its type as the group would cost a call
   * for each event, and put all of them under one group's rate limit.
   */
  @Override
  public String groupOf(OutgoingEvent event) {
    return BrokerRules.groupByKeyOrAlone(event);
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    List<Entry> entries = new ArrayList<>(batch.size());
    for (OutgoingEvent event : batch) {
      // The bus accepts ids that a subscriber's FIFO queue would refuse, so SQS's rules apply.
      entries.add(
          new Entry(
              event.source(),
              event.eventType(),
              event.body(),
              event.timestamp(),
              AwsMessage.fifoId(groupOf(event)),
              AwsMessage.fifoId(event.eventId()),
              BareAttributes.asResources(event.extraAttributes())));
    }
    List<Result> results =
        AwsCalls.make(
            PutEvents.ACTION, arn, () -> adapter.enhancedClient().putEvents(arn, entries));
    return PutEvents.rejections(
        entries.size(), results, Result::errorCode, result -> result.successCode() != null);
  }
}
