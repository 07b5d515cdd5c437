package dev.eventwright.internal.tools.infra;

import dev.eventwright.Transport;
import dev.eventwright.Trigger;
import dev.eventwright.internal.compiler.TransportTable;
import java.util.List;

/** Where an event travels: its contract's transport and, on EventBridge, which bus. */
enum EventChannel {
  QUEUE("SQS", Transport.SQS),
  TOPIC("SNS", Transport.SNS),
  DEFAULT_BUS("the default bus", Transport.EVENTBRIDGE),
  CLASSIC_BUS("the classic bus", Transport.EVENTBRIDGE),
  ENHANCED_BUS("the enhanced bus", Transport.EVENTBRIDGE),
  STREAM("a DynamoDB stream", Transport.DYNAMODB),
  RABBITMQ("RabbitMQ", Transport.RABBITMQ);

  private final String description;
  private final Transport transport;

  EventChannel(String description, Transport transport) {
    this.description = description;
    this.transport = transport;
  }

  /** Returns the transport's triggers, without the one that belongs to the other kind of bus. */
  List<Trigger> triggers() {
    Trigger ofTheOtherBus = isClassic() ? Trigger.EVENT_BUS_V2 : Trigger.EVENTBRIDGE;
    return TransportTable.triggersOf(transport).stream()
        .filter(trigger -> trigger != ofTheOtherBus)
        .toList();
  }

  boolean canReach(Trigger trigger) {
    // A stream consumer may read a table's items under any contract.
    return trigger == Trigger.DYNAMODB_STREAM || triggers().contains(trigger);
  }

  boolean isClassic() {
    return this == DEFAULT_BUS || this == CLASSIC_BUS;
  }

  @Override
  public String toString() {
    return description;
  }
}
