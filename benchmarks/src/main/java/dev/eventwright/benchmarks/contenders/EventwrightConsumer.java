package dev.eventwright.benchmarks.contenders;

import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.Trigger;
import dev.eventwright.benchmarks.events.OrderCreated;
import dev.eventwright.benchmarks.events.OrderCreatedHandler;

/** A consumer as a user writes it. What is measured is the Lambda class generated from it. */
@EventConsumer(operation = "benchmark.orders", trigger = Trigger.SQS)
public final class EventwrightConsumer implements OrderCreatedHandler {
  @Override
  public void onOrderCreated(OrderCreated order, EventContext context) {
    HandledOrders.add(order);
  }
}
