package com.example.billing;

import com.example.billing.events.OrderCreated;
import com.example.billing.events.OrderCreatedHandler;
import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.Trigger;
import java.math.BigDecimal;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Bills each order once. On AWS Lambda, its handler is BillingLambda.
 */
@EventConsumer(
    operation = "billing.orders",
    trigger = Trigger.SQS
)
public final class Billing implements OrderCreatedHandler {
  /**
   * Stands for a table that has the order's id as its key.
   */
  private final Map<UUID, BigDecimal> amountsDue = new ConcurrentHashMap<>();

  @Override
  public void onOrderCreated(OrderCreated order, EventContext context) {
    // An event may arrive twice, so the write is conditional.
    if (amountsDue.putIfAbsent(order.orderId(), order.total()) != null) {
      context.markDuplicate();
    }
  }

  Map<UUID, BigDecimal> amountsDue() {
    return Map.copyOf(amountsDue);
  }
}
