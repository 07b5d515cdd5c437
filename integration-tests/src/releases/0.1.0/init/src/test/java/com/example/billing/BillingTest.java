package com.example.billing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.billing.events.OrderCreated;
import dev.eventwright.testkit.LambdaEvent;
import dev.eventwright.testkit.TestBus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BillingTest {
  @RegisterExtension
  final TestBus bus = new TestBus();

  private final Billing billing = new Billing();

  @Test
  void anOrderIsBilledForItsTotal() {
    bus.subscribe(BillingPipeline.builder(billing));
    OrderCreated order = bus.sample(OrderCreated.CONTRACT);

    bus.assertHandled(OrderCreated.CONTRACT, order);

    assertEquals(Map.of(order.orderId(), order.total()), billing.amountsDue());
  }

  @Test
  void anOrderThatArrivesTwiceIsBilledOnce() {
    bus.subscribe(BillingPipeline.builder(billing));

    bus.assertSafeUnderRedelivery(OrderCreated.CONTRACT, billing::amountsDue);
  }

  @Test
  void theFunctionTakesABatchFromSqs() {
    OrderCreated order = bus.sample(OrderCreated.CONTRACT);
    LambdaEvent batch = LambdaEvent.sqs().add(OrderCreated.CONTRACT, order);

    List<Integer> comingAgain = batch.invoke(new BillingLambda(billing));

    assertEquals(List.of(), comingAgain);
    assertEquals(1, billing.amountsDue().size());
  }
}
