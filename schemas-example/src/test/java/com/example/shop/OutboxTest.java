package com.example.shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderCreatedPublisher;
import dev.eventwright.EventPublisher;
import dev.eventwright.PublishOptions;
import dev.eventwright.jdbc.Backlog;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.jdbc.OutboxTransaction;
import dev.eventwright.jdbc.ParkedEvent;
import dev.eventwright.testkit.TestBus;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.UUID;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A generated publisher on the outbox, as the manual shows it. */
class OutboxTest {
  private final JdbcDataSource dataSource = new JdbcDataSource();
  private final TestBus bus = new TestBus();
  private final OrderCreated order =
      OrderCreated.builder()
          .orderId(UUID.randomUUID())
          .total(Money.builder().amount(BigDecimal.TEN).currency("EUR").build())
          .build();
  private EventDatabase database;
  private EventPublisher publisher;

  @BeforeEach
  void connect() {
    dataSource.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    database = EventDatabase.builder(dataSource, "orders").createTables().build();
    publisher =
        EventPublisher.builder()
            .routeAll(bus.destination())
            .outbox(database.outbox())
            .newCorrelationIdWhenMissing()
            .build();
  }

  @Test
  void anEventOfYourOwnTransactionIsParkedAndSentAfterARetry() throws SQLException {
    bus.inject().failureToPublish(OrderCreated.CONTRACT, 1);
    try (Connection connection = dataSource.getConnection()) {
      connection.setAutoCommit(false);
      OutboxTransaction events = database.outbox().join(connection);
      new OrderCreatedPublisher(publisher.withOutbox(events)).publish(order);
      connection.commit();
      events.afterCommit();
    }
    runRelay();
    assertThat(database.outbox().backlog().parked()).isEqualTo(1);

    for (ParkedEvent parked : database.outbox().parked(0, 100)) {
      database.outbox().retry(parked.id());
    }
    runRelay();

    bus.published(OrderCreated.CONTRACT).assertExactly(order);
  }

  @Test
  void aDelayedEventWaitsInTheTable() throws SQLException {
    OrderCreatedPublisher orders = new OrderCreatedPublisher(publisher);

    database.inTransaction(
        connection -> {
          orders.publish(order, PublishOptions.defaults().withDelay(Duration.ofDays(3)));
        });
    runRelay();

    assertThat(database.outbox().backlog()).isEqualTo(new Backlog(0, Duration.ZERO, 0, 1));
  }

  private void runRelay() {
    try (OutboxRelay relay = database.outbox().relay(publisher)) {
      relay.start();
    }
  }
}
