package dev.eventwright.benchmarks.outbox.app;

import dev.eventwright.benchmarks.outbox.events.OrderPlaced;
import dev.eventwright.benchmarks.outbox.events.OrderPlacedPublisher;
import java.util.Map;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The starter and eventwright-jdbc, with their defaults. */
@EnableAutoConfiguration
public class EventwrightShop {
  /** Takes the database's URL, and the port of a broker on this machine. */
  public static void main(String[] arguments) {
    Shop.run(
        EventwrightShop.class,
        arguments[0],
        "eventwright_outbox",
        Map.of(
            "eventwright.outbox.create-tables",
            true,
            "eventwright.publisher.new-correlation-id-when-missing",
            true,
            "eventwright.rabbitmq.uri",
            "amqp://guest:guest@127.0.0.1:" + arguments[1],
            "eventwright.rabbitmq.exchange",
            "benchmark.outbox"));
  }

  @Bean
  Shop.Announcer announcer(OrderPlacedPublisher orders) {
    return (id, customer, total, currency, micros) ->
        orders.publish(
            OrderPlaced.builder()
                .orderId(id)
                .customerId(customer)
                .total(total)
                .currency(currency)
                .placedAtMicros(micros)
                .build());
  }
}
