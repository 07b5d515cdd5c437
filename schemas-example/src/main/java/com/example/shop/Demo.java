package com.example.shop;

import com.example.shop.events.Money;
import dev.eventwright.Correlation;
import dev.eventwright.InMemoryBus;
import dev.eventwright.transport.DeadLetter;
import dev.eventwright.transport.OutgoingEvent;
import java.io.IOException;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Runs the three services on the in-memory bus, and prints what happens. */
public final class Demo {
  private final PrintStream out;
  private final InMemoryBus bus = new InMemoryBus();
  private final Orders orders = new Orders(bus.publisher());
  private final Map<String, Money> entries = new HashMap<>();
  private int outagesLeft;
  private int eventsShown;

  Demo(PrintStream out) {
    this.out = out;
  }

  /** Runs the demo. */
  public static void main(String[] args) throws SQLException {
    new Demo(System.out).run();
    new Demo(System.out).runOnADatabase();
  }

  void run() {
    bus.subscribe(BillingPipeline.builder(new Billing(bus.publisher())));
    bus.subscribe(LedgerPipeline.builder(new Ledger(this::addEntry)));

    checkOut("checkout-1", "12.50");
    deliver("An order flows through billing to the ledger");

    outagesLeft = 1;
    checkOut("checkout-2", "80.00");
    deliver("The ledger's database fails once");

    bus.redeliver(bus.published().get(1));
    deliver("The first invoice arrives again");

    bus.sendRaw(
        "Order.Created",
        """
        {"eventId": "e-1", "eventType": "Order.Created", "eventVersion": "1.0.0",
         "payload": {"orderId": "42", "total": {"amount": 5, "currency": "EUR"}}}""");
    deliver("Another producer sends an order that breaks the contract");
    for (DeadLetter letter : bus.deadLetters()) {
      out.println("  dead letter: " + letter.error());
    }
    out.printf("%nThe ledger has %s entries.%n", entries.size());
  }

  void runOnADatabase() throws SQLException {
    OutboxDemo shop = OutboxDemo.on(bus);

    shop.checkOut("checkout-3", "5000.00");
    relayAndDeliver(
        shop,
        "With an outbox on H2: an order is saved and published, and then its card is declined");

    shop.checkOut("checkout-4", "20.00");
    relayAndDeliver(shop, "The next order commits");

    bus.redeliver(bus.published().get(0));
    relayAndDeliver(shop, "It arrives again at billing's inbox");
  }

  private void relayAndDeliver(OutboxDemo shop, String title) throws SQLException {
    int before = eventsShown;
    shop.sendWhatHasCommitted();
    deliver(title);
    shop.sendWhatHasCommitted();
    showPublished();
    out.printf(
        "  %s events left the outbox. The tables hold %s.%n",
        eventsShown - before, shop.describeTables());
  }

  private void checkOut(String requestId, String amount) {
    Money total = Money.builder().amount(new BigDecimal(amount)).currency("EUR").build();
    Correlation.of(requestId).run(() -> orders.place(UUID.randomUUID(), total));
  }

  private boolean addEntry(String invoiceId, Money amount) throws IOException {
    if (outagesLeft > 0) {
      outagesLeft--;
      throw new IOException("The database is not available");
    }
    return entries.putIfAbsent(invoiceId, amount) == null;
  }

  private void deliver(String title) {
    out.printf("%n%s%n", title);
    List<InMemoryBus.Attempt> attempts = bus.drain();
    showPublished();
    for (InMemoryBus.Attempt attempt : attempts) {
      out.printf(
          "  %-15s received  %-14s  attempt %s: %s -> %s%n",
          attempt.operation(),
          attempt.eventType(),
          attempt.number(),
          attempt.outcome().reason(),
          attempt.outcome().disposition());
    }
  }

  private void showPublished() {
    List<OutgoingEvent> published = bus.published();
    for (OutgoingEvent event : published.subList(eventsShown, published.size())) {
      out.printf(
          "  %-15s published %-14s  correlation id %s%n",
          event.source(), event.eventType(), event.correlationId());
    }
    eventsShown = published.size();
  }
}
