package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.shop.events.InvoiceIssued;
import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import dev.eventwright.Correlation;
import dev.eventwright.InvalidEventException;
import dev.eventwright.testkit.LambdaEvent;
import dev.eventwright.testkit.TestBus;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.Reason;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShopTest {
  @RegisterExtension final TestBus bus = new TestBus();
  private final Map<String, Money> entries = new HashMap<>();

  @BeforeEach
  void subscribe() {
    Journal journal = (id, amount) -> entries.putIfAbsent(id, amount) == null;
    bus.subscribe(BillingPipeline.builder(new Billing(bus.publisher())));
    bus.subscribe(LedgerPipeline.builder(new Ledger(journal)));
  }

  @Test
  void anOrderIsInvoicedForItsTotal() {
    OrderCreated order = bus.sample(OrderCreated.CONTRACT);

    bus.assertHandled(OrderCreated.CONTRACT, order);

    InvoiceIssued invoice = bus.published(InvoiceIssued.CONTRACT).assertOne();
    assertThat(invoice.amountDue()).isEqualTo(order.total());
  }

  @Test
  void anOrderIsBookedUnderTheCorrelationIdOfItsCheckout() {
    checkOut("12.50");

    bus.drain();

    bus.published(InvoiceIssued.CONTRACT).assertCount(1).assertCorrelatedWith("checkout-1");
    assertThat(entries)
        .isEqualTo(Map.of("INV-3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80", euros("12.50")));
  }

  @Test
  void anOrderThatArrivesTwiceIsBookedOnce() {
    bus.assertSafeUnderRedelivery(OrderCreated.CONTRACT, () -> entries);
  }

  @Test
  void everyOrderIsBookedOnABadDay() {
    bus.inject().duplicates().reordering().failureAfterHandler(OrderCreated.CONTRACT, 2);
    for (OrderCreated order : bus.samples(OrderCreated.CONTRACT, 20)) {
      bus.send(OrderCreated.CONTRACT, order);
    }

    bus.drain();

    assertThat(entries).hasSize(20);
  }

  @Test
  void anInvoiceThatCannotBeBookedIsKeptAsADeadLetter() {
    bus.inject().failureBeforeHandler(InvoiceIssued.CONTRACT, 5);
    checkOut("12.50");

    bus.drainFor(Duration.ofMinutes(20));
    assertThat(bus.deadLetters()).isEmpty();

    bus.drainFor(Duration.ofSeconds(10));
    assertThat(bus.deadLetters()).map(DeadLetter::reason).containsExactly(Reason.RETRYABLE_ERROR);
  }

  @Test
  void theFunctionHandsBackOnlyTheMessageThatItCannotRead() {
    LambdaEvent batch =
        LambdaEvent.sqs().add(OrderCreated.CONTRACT, bus.sample(OrderCreated.CONTRACT)).addRaw("{");

    List<Integer> comingAgain = batch.invoke(new BillingLambda(new Billing(bus.publisher())));

    assertThat(comingAgain).containsExactly(1);
    bus.published(InvoiceIssued.CONTRACT).assertOne();
  }

  @Test
  void anOrderThatBreaksTheContractIsNeverPublished() {
    assertThatThrownBy(() -> checkOut("-1"))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("/total/amount");
    bus.assertNothingPublished();
  }

  private void checkOut(String amount) {
    Orders orders = new Orders(bus.publisher());
    UUID orderId = UUID.fromString("3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80");
    Correlation.of("checkout-1").run(() -> orders.place(orderId, euros(amount)));
  }

  private static Money euros(String amount) {
    return Money.builder().amount(new BigDecimal(amount)).currency("EUR").build();
  }
}
