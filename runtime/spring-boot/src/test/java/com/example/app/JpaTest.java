package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.springframework.transaction.annotation.Propagation.REQUIRES_NEW;

import com.example.shop.events.InvoiceIssued;
import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderCreatedHandler;
import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.EventPublisher;
import dev.eventwright.transport.Reason;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

/** Spring Boot's own set-up of Hibernate on H2, with the tables from an SQL script. */
class JpaTest extends DatabaseFixture {
  @EnableAutoConfiguration
  static class Everything {}

  /**
   * It fails twice after its work: with a checked exception, on which Spring alone would commit.
   */
  @EventConsumer(operation = "billing")
  public static class Billing implements OrderCreatedHandler {
    private final AtomicInteger calls = new AtomicInteger();
    private final Invoices invoices;
    private final EventPublisher publisher;

    Billing(Invoices invoices, EventPublisher publisher) {
      this.invoices = invoices;
      this.publisher = publisher;
    }

    @Override
    @Transactional
    public void onOrderCreated(OrderCreated order, EventContext context) throws IOException {
      int call = calls.incrementAndGet();
      invoices.saveAndFlush(Invoice.numbered("call " + call));
      publisher.publish(NOTE, "call " + call, FLOW);
      if (call == 1) {
        throw new IOException("The printer is out of paper.");
      }
      if (call == 2) {
        throw new IllegalStateException("The printer is on fire.");
      }
    }
  }

  @Test
  void entitiesAndEventsCommitTogether() {
    startWithJpa("");

    rollBack(transaction(), () -> issue("rolled back"));
    commit(transaction(), () -> issue("first"));
    rollBack(
        transaction(),
        () -> {
          issue("outer");
          commit(transaction(REQUIRES_NEW), () -> issue("inner"));
        });
    commit(transaction(), () -> afterCommit(() -> publish("callback")));

    assertThat(sent()).containsExactly("first", "inner", "callback");
    assertThat(numbers()).containsExactlyInAnyOrder("first", "inner");

    commit(transaction(), () -> renumber("first", () -> publish("from the commit's own flush")));
    assertThat(sent()).hasSize(4).endsWith("from the commit's own flush");

    List<Integer> rowsAtFlush = new ArrayList<>();
    commit(
        transaction(),
        () -> {
          publish("held");
          renumber("inner", () -> rowsAtFlush.add(rowsInOutbox()));
        });
    assertThat(rowsAtFlush).as("entities are locked before ordering keys").containsExactly(0);
    assertThat(sent()).hasSize(5).endsWith("held");

    Runnable publishAndCount =
        () -> {
          publish("first in the flush");
          rowsAtFlush.add(rowsInOutbox());
        };
    commit(transaction(), () -> renumber("first again", publishAndCount));
    assertThat(rowsAtFlush).as("a callback's keys are locked last too").containsExactly(0, 0);
    assertThat(sent()).hasSize(6).endsWith("first in the flush");

    commit(
        transaction(), () -> afterCompletion(() -> commit(transaction(), () -> publish("late"))));
    assertThat(sent()).hasSize(7).endsWith("late");
  }

  @Test
  void workThatDdlCommitsKeepsItsEventsThoughTheRestRollsBack() {
    startWithJpa("");

    rollBack(
        transaction(),
        () -> {
          bean(Invoices.class).saveAndFlush(Invoice.numbered("saved"));
          publish("saved");
          bean(JdbcTemplate.class).execute("CREATE TABLE scratch (n INTEGER)");
          issue("undone");
        });
    commit(transaction(), () -> issue("next"));

    assertThat(numbers()).containsExactlyInAnyOrder("saved", "next");
    assertThat(sent()).containsExactlyInAnyOrder("saved", "next");
  }

  @Test
  void aTransactionalServiceWhoseInsertFailsPublishesNothing() {
    startWithJpa("publisher: {new-correlation-id-when-missing: true}", Accounts.class);
    Money due = Money.builder().amount(BigDecimal.TEN).currency("EUR").build();
    InvoiceIssued invoice =
        InvoiceIssued.builder()
            .invoiceId("INV-1")
            .orderId(UUID.randomUUID())
            .amountDue(due)
            .build();

    bean(Accounts.class).issue(invoice);
    assertThatExceptionOfType(DataIntegrityViolationException.class)
        .isThrownBy(() -> bean(Accounts.class).issue(invoice));

    assertThat(numbers()).containsExactly("INV-1");
    assertThat(bus.published()).hasSize(1);
  }

  @Test
  void behindTheInboxAnEventHasOneEffect() {
    startWithJpa("consumers: {billing: {idempotency: {inbox: true}}}", Billing.class);

    placeOrder();
    bus.drain();
    bus.redeliver(bus.published().get(0));

    assertThat(bus.drain()).map(it -> it.outcome().reason()).containsExactly(Reason.DUPLICATE);
    assertThat(numbers()).containsExactly("call 3");
    assertThat(sent().subList(1, sent().size())).containsExactly("call 3");
    assertThat(bus.deadLetters()).isEmpty();
  }

  @Test
  void theInboxNeedsADatabaseAndNoOtherStore() {
    assertThat(
            refusal(
                "consumers: {shipping-orders: {idempotency: {inbox: true}}}", Shipping.class, bus))
        .contains(
            "eventwright.consumers.shipping-orders: idempotency.inbox needs the dependency dev.eventwright:eventwright-jdbc and a DataSource.");
    assertThat(
            refusal(
                "consumers: {shipping-orders: {idempotency: {inbox: true, table: claims}}}",
                Shipping.class,
                bus))
        .contains(
            "eventwright.consumers.shipping-orders: It has both idempotency.inbox and idempotency.table. Keep one.");
  }

  private void startWithJpa(String yaml, Class<?>... more) {
    variables.put("SPRING_SQL_INIT_SCHEMALOCATIONS", "classpath:dev/eventwright/jdbc/h2-1.sql");
    List<Object> parts = new ArrayList<>(List.of(Everything.class, bus));
    parts.addAll(List.of(more));
    start(yaml, parts.toArray());
  }

  private void issue(String number) {
    bean(Invoices.class).save(Invoice.numbered(number));
    publish(number);
  }

  private void renumber(String number, Runnable whenUpdated) {
    Invoice invoice =
        bean(Invoices.class).findAll().stream()
            .filter(it -> it.number.equals(number))
            .findFirst()
            .orElseThrow();
    invoice.number += " again";
    invoice.whenUpdated = whenUpdated;
  }

  private int rowsInOutbox() {
    return bean(JdbcTemplate.class)
        .queryForObject("SELECT COUNT(*) FROM eventwright_outbox", Integer.class);
  }

  private List<String> numbers() {
    return bean(Invoices.class).findAll().stream().map(invoice -> invoice.number).toList();
  }
}
