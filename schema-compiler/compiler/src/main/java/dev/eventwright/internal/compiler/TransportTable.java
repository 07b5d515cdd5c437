package dev.eventwright.internal.compiler;

import dev.eventwright.Transport;
import dev.eventwright.Trigger;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Says which Lambda triggers can deliver the events of each transport. The annotation processor,
 * {@code scaffold} and {@code infra} all read this table. It has no default, so a new transport
 * does not compile until it has a row.
 */
public final class TransportTable {
  private TransportTable() {}

  /**
   * Returns the transport's triggers. It has none if only a long-running service can consume it.
   */
  public static List<Trigger> triggersOf(Transport transport) {
    return switch (transport) {
      case SQS -> List.of(Trigger.SQS);
      case SNS -> List.of(Trigger.SQS, Trigger.SNS);
      case EVENTBRIDGE -> List.of(Trigger.SQS, Trigger.EVENTBRIDGE, Trigger.EVENT_BUS_V2);
      case DYNAMODB -> List.of(Trigger.DYNAMODB_STREAM);
      case RABBITMQ -> List.of();
    };
  }

  /** Returns text such as "Trigger.SQS or Trigger.SNS". */
  public static String describe(List<Trigger> triggers) {
    return triggers.stream()
        .map(trigger -> "Trigger." + trigger)
        .collect(Collectors.joining(" or "));
  }
}
