package dev.eventwright.benchmarks.outbox.app;

import java.math.BigDecimal;
import java.util.Map;
import java.util.UUID;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.modulith.events.Externalized;

/**
 * Spring Modulith's JDBC registry and its AMQP externalization. Completed rows are deleted, one of
 * the ways that its manual gives to keep the table small. See
 * https://docs.spring.io/spring-modulith/reference/events.html
 */
@EnableAutoConfiguration
public class ModulithShop {
  /** The same fields as in the contract. */
  @Externalized("benchmark.outbox::order.placed")
  public record OrderPlaced(
      UUID orderId, String customerId, BigDecimal total, String currency, long placedAtMicros) {}

  /** Takes the database's URL, and the port of a broker on this machine. */
  public static void main(String[] arguments) {
    Shop.run(
        ModulithShop.class,
        arguments[0],
        "event_publication",
        Map.of(
            "spring.modulith.events.jdbc.schema-initialization.enabled",
            true,
            "spring.modulith.events.completion-mode",
            "delete",
            "spring.rabbitmq.host",
            "127.0.0.1",
            "spring.rabbitmq.port",
            arguments[1]));
  }

  @Bean
  Shop.Announcer announcer(ApplicationEventPublisher events) {
    return (id, customer, total, currency, micros) ->
        events.publishEvent(new OrderPlaced(id, customer, total, currency, micros));
  }
}
