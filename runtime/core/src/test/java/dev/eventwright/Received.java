package dev.eventwright;

/** An order from any transport. Its id is also its event id, its message id and its receipt. */
record Received(String id, String orderingGroup, Capabilities capabilities, String origin)
    implements FirstDelivery {

  static Received of(String id) {
    return new Received(id, null, Capabilities.QUEUE, "orders-queue");
  }

  /** The group is the id's first letter. */
  static Received grouped(String id) {
    return new Received(id, id.substring(0, 1), Capabilities.QUEUE, "orders-queue");
  }

  Received on(Capabilities transport) {
    return new Received(id, orderingGroup, transport, origin);
  }

  Received from(String queue) {
    return new Received(id, orderingGroup, capabilities, queue);
  }

  @Override
  public String body() {
    return Message.order(id).body().replace("e-1", id).replace("c-1", "flow-" + id);
  }

  @Override
  public String messageId() {
    return id;
  }

  @Override
  public String receipt() {
    return id;
  }
}
