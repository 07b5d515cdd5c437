package dev.eventwright.jdbc;

import dev.eventwright.transport.Delivery;
import java.util.Map;

/** A delivery that is in no group. */
record Message(
    String body,
    String messageId,
    String origin,
    int attempt,
    Map<String, String> attributes,
    Capabilities capabilities)
    implements Delivery {
  @Override
  public String orderingGroup() {
    return null;
  }
}
