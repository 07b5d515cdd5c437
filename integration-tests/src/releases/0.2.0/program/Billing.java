package shop;

import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.Trigger;
import shop.events.OrderCreated;
import shop.events.OrderCreatedUpcaster;
import shop.events.OrderCreatedV2;
import shop.events.OrderCreatedV2Handler;

@EventConsumer(
    operation = "billing.orders",
    trigger = Trigger.SQS,
    maxAttempts = 2,
    batchConcurrency = 2)
public final class Billing implements OrderCreatedUpcaster, OrderCreatedV2Handler {
  @Override
  public OrderCreatedV2 upcastOrderCreated(OrderCreated order, EventContext context) {
    return OrderCreatedV2.builder().reference("old-" + order.count()).build();
  }

  @Override
  public void onOrderCreatedV2(OrderCreatedV2 order, EventContext context) {
    System.out.println("billed " + order.reference() + " " + order.additionalProperties());
    if (order.reference().equals("unpaid")) {
      throw new IllegalStateException();
    }
  }

  void configure(PipelineBuilder builder) {
    builder.skip("Order.Viewed");
  }
}
