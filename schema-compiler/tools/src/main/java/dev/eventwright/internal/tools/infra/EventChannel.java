package dev.eventwright.internal.tools.infra;

import dev.eventwright.Trigger;

/** What carries an event: its contract's transport, with the EventBridge buses told apart. */
enum EventChannel {
  QUEUE("SQS", "Trigger.SQS"),
  TOPIC("SNS", "Trigger.SQS or Trigger.SNS"),
  DEFAULT_BUS("the default bus", "Trigger.SQS or Trigger.EVENTBRIDGE"),
  CLASSIC_BUS("the classic bus", "Trigger.SQS or Trigger.EVENTBRIDGE"),
  ENHANCED_BUS("the enhanced bus", "Trigger.SQS or Trigger.EVENT_BUS_V2"),
  STREAM("a DynamoDB stream", "Trigger.DYNAMODB_STREAM"),
  RABBITMQ("RabbitMQ", "a consumer with no trigger");

  private final String words;
  private final String triggers;

  EventChannel(String words, String triggers) {
    this.words = words;
    this.triggers = triggers;
  }

  boolean canReach(Trigger trigger) {
    return switch (trigger) {
      case SQS -> this != STREAM && this != RABBITMQ;
      case SNS -> this == TOPIC;
      case EVENTBRIDGE -> isClassic();
      case EVENT_BUS_V2 -> this == ENHANCED_BUS;
      // A route may read a table's items under any contract.
      case DYNAMODB_STREAM -> true;
    };
  }

  boolean isClassic() {
    return this == DEFAULT_BUS || this == CLASSIC_BUS;
  }

  String triggers() {
    return triggers;
  }

  @Override
  public String toString() {
    return words;
  }
}
