package com.example;

import dev.eventwright.EventContext;
import dev.eventwright.Transport;
import dev.eventwright.spi.HandlerOf;

/** Stands in for a generated handler interface. */
@HandlerOf(
    event = OrderCreatedV2.class,
    eventType = "Order.Created",
    source = "orders",
    major = 2,
    transport = Transport.SQS)
public interface OrderCreatedV2Handler {
  void onOrderCreatedV2(OrderCreatedV2 event, EventContext context) throws Exception;
}
