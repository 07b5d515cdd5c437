package dev.eventwright.benchmarks.contenders;

import com.rabbitmq.client.ConnectionFactory;
import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventPublisher;
import dev.eventwright.PipelineBuilder;
import dev.eventwright.PublishOptions;
import dev.eventwright.RunningConsumer;
import dev.eventwright.benchmarks.events.OrderCreated;
import dev.eventwright.rabbitmq.RabbitMq;
import java.util.List;
import java.util.stream.IntStream;

/** The adapter with its defaults. It validates each order as it writes it, and as it reads it. */
public final class EventwrightRabbitClient implements RabbitClient {
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("c-1");

  private final RabbitMq rabbit;
  private final EventPublisher publisher;
  private final String name;
  private final List<OrderCreated> orders;

  /** Uses the exchange and the queue that are both called {@code name}. */
  public EventwrightRabbitClient(ConnectionFactory broker, String name, List<OrderCreated> orders) {
    rabbit = RabbitMq.builder(broker).build();
    publisher =
        EventPublisher.builder().route(OrderCreated.CONTRACT, rabbit.exchange(name)).build();
    this.name = name;
    this.orders = orders;
  }

  @Override
  public void publish(int count) {
    List<OrderCreated> batch =
        IntStream.range(0, count).mapToObj(i -> orders.get(i % orders.size())).toList();
    publisher.publishAll(OrderCreated.CONTRACT, batch, FLOW);
  }

  @Override
  public AutoCloseable consume(Runnable handled) throws InterruptedException {
    PipelineBuilder pipeline =
        ConsumerPipeline.builder("benchmark.orders")
            .on(
                OrderCreated.CONTRACT,
                (order, context) -> {
                  HandledOrders.add(order);
                  handled.run();
                });
    RunningConsumer consumer =
        rabbit.consumer(name, pipeline).exchange(name).queue(name).prefetch(PREFETCH).build();
    consumer.start();
    while (consumer.health().status() == RunningConsumer.Status.STARTING) {
      Thread.sleep(5);
    }
    return consumer;
  }
}
