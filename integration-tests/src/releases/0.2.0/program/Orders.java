package shop;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventHooks;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PublishContext;
import dev.eventwright.PublishOptions;
import dev.eventwright.jdbc.Backlog;
import dev.eventwright.jdbc.EventDatabase;
import dev.eventwright.jdbc.OutboxRelay;
import dev.eventwright.transport.Destination;
import dev.eventwright.transport.OutgoingEvent;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.h2.jdbcx.JdbcDataSource;
import shop.events.OrderCreatedV2;
import shop.events.OrderCreatedV2Publisher;

/** Uses the outbox and the inbox, with a hook and a broker of its own. */
final class Orders implements Destination, EventHooks {
  private final BlockingQueue<OutgoingEvent> sent = new LinkedBlockingQueue<>();

  void run() throws SQLException, InterruptedException {
    JdbcDataSource dataSource = new JdbcDataSource();
    dataSource.setURL("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1");
    EventDatabase database = EventDatabase.builder(dataSource, "shop").createTables().build();
    EventPublisher publisher =
        EventPublisher.builder().routeAll(this).hooks(this).outbox(database.outbox()).build();
    OrderCreatedV2Publisher orders = new OrderCreatedV2Publisher(publisher);
    PublishOptions options = PublishOptions.defaults().withCorrelationId("c-4");

    try {
      database.inTransaction(
          connection -> {
            orders.publish(order("declined"), options);
            throw new SQLException("The card was declined.");
          });
    } catch (SQLException e) {
      System.out.println("rolled back");
    }
    database.inTransaction(
        connection -> {
          orders.publish(order("later"), options.withDelay(Duration.ofDays(3)));
          orders.publish(order("now"), options);
        });
    Backlog backlog = database.outbox().backlog();
    System.out.println("waiting " + backlog.waiting() + ", delayed " + backlog.delayed());

    OutgoingEvent relayed;
    try (OutboxRelay relay = database.outbox().relay(publisher)) {
      relay.start();
      relayed = sent.take();
    }
    InMemoryBus bus =
        new InMemoryBus()
            .subscribe(
                ConsumerPipeline.builder("audit.orders")
                    .inbox(database.inbox())
                    .on(
                        OrderCreatedV2.CONTRACT,
                        (order, context) -> System.out.println("audited " + order.reference())));
    bus.redeliver(relayed);
    bus.redeliver(relayed);
    bus.drain().forEach(attempt -> System.out.println(attempt.outcome().reason()));
  }

  private static OrderCreatedV2 order(String reference) {
    return OrderCreatedV2.builder().reference(reference).build();
  }

  @Override
  public void aroundPublish(PublishContext context, Runnable next) {
    System.out.println("publishing");
    next.run();
  }

  @Override
  public int maxBatchSize() {
    return 10;
  }

  @Override
  public long maxBatchBytes() {
    return 100_000;
  }

  @Override
  public long sizeOf(OutgoingEvent event) {
    return event.body().length();
  }

  @Override
  public boolean ordered() {
    return true;
  }

  @Override
  public List<Rejection> send(List<OutgoingEvent> batch) {
    sent.addAll(batch);
    return List.of();
  }
}
