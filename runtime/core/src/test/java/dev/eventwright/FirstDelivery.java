package dev.eventwright;

import dev.eventwright.transport.Delivery;
import java.util.Map;

/** What a test's delivery is unless it says otherwise: a queue's first, with no attributes. */
interface FirstDelivery extends Delivery {
  @Override
  default Map<String, String> attributes() {
    return Map.of();
  }

  @Override
  default int attempt() {
    return 1;
  }

  @Override
  default String orderingGroup() {
    return null;
  }

  @Override
  default String origin() {
    return "orders-queue";
  }

  @Override
  default Capabilities capabilities() {
    return Capabilities.QUEUE;
  }
}
