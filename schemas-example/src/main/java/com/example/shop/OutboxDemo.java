package com.example.shop;

import com.example.shop.events.Money;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderCreatedPublisher;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Correlation;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.transport.Destination;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** The order system on a database, where each write and its events are one transaction. */
final class OutboxDemo {
  private final EventDatabase database;
  private final EventPublisher publisher;
  private final OrderCreatedPublisher orders;

  private OutboxDemo(DataSource dataSource, Destination broker) {
    database = EventDatabase.builder(dataSource, "orders").createTables().build();
    publisher = EventPublisher.builder().routeAll(broker).outbox(database.outbox()).build();
    orders = new OrderCreatedPublisher(publisher);
  }

  /** Starts with an empty H2 database in memory. */
  static OutboxDemo on(InMemoryBus bus) throws SQLException {
    JdbcDataSource h2 = new JdbcDataSource();
    h2.setURL("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
    try (Connection connection = h2.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE orders (order_id UUID)");
      statement.execute("CREATE TABLE invoices (order_id UUID)");
    }
    OutboxDemo demo = new OutboxDemo(h2, bus.destination());
    bus.subscribe(demo.billingConsumer());
    return demo;
  }

  /** Places an order. A card is declined for more than 1,000. */
  void checkOut(String requestId, String amount) throws SQLException {
    Money total = Money.builder().amount(new BigDecimal(amount)).currency("EUR").build();
    Correlation.Scope request = Correlation.of(requestId).open();
    try (request) {
      place(OrderCreated.builder().orderId(UUID.randomUUID()).total(total).build());
    } catch (CardDeclinedException declined) {
      // The transaction has rolled back, and there is nothing else to undo.
    }
  }

  /** A service leaves its relay running. This one sends what is due, and stops. */
  void sendWhatHasCommitted() {
    OutboxRelay relay = database.outbox().relay(publisher);
    relay.start();
    relay.close();
  }

  String describeTables() throws SQLException {
    return count("orders") + " order(s) and " + count("invoices") + " invoice(s)";
  }

  private void place(OrderCreated order) throws SQLException, CardDeclinedException {
    database.inTransaction(
        connection -> {
          insert(connection, "orders", order.orderId());
          orders.publish(order);
          chargeCard(order.total());
        });
  }

  private PipelineBuilder billingConsumer() {
    Billing billing = new Billing(publisher);
    return ConsumerPipeline.builder("billing.orders")
        .inbox(database.inbox())
        .on(
            OrderCreated.CONTRACT,
            (order, context) -> {
              insert(database.connection(), "invoices", order.orderId());
              billing.onOrderCreated(order, context);
            });
  }

  private static void chargeCard(Money total) throws CardDeclinedException {
    if (total.amount().compareTo(new BigDecimal(1000)) > 0) {
      throw new CardDeclinedException();
    }
  }

  private static void insert(Connection connection, String table, UUID orderId)
      throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO " + table + " VALUES (?)")) {
      insert.setObject(1, orderId);
      insert.executeUpdate();
    }
  }

  private long count(String table) throws SQLException {
    return database.fromTransaction(
        connection -> {
          try (Statement statement = connection.createStatement();
              ResultSet count = statement.executeQuery("SELECT COUNT(*) FROM " + table)) {
            count.next();
            return count.getLong(1);
          }
        });
  }

  private static final class CardDeclinedException extends Exception {
    private static final long serialVersionUID = 1L;
  }
}
