package com.example.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.example.recruiting.events.JobCreated;
import com.example.recruiting.events.JobCreatedPublisher;
import com.example.recruiting.events.JobCreatedV2;
import com.example.recruiting.events.JobCreatedV2Publisher;
import com.example.shop.events.OrderCreated;
import com.example.shop.events.OrderCreatedPublisher;
import dev.eventwright.EventPublisher;
import dev.eventwright.InMemoryBus;
import dev.eventwright.Transport;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Destination;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;

class PublishingTest extends AppFixture {
  private static final JobCreated JOB = JobCreated.builder().jobId("j").companyId("c").build();

  private final Addresses addresses = new Addresses();

  /** Stands in for every broker, with a bus for each address. */
  static final class Addresses implements Adapter, Ordered {
    final Map<String, InMemoryBus> buses = new HashMap<>();

    @Override
    public Destination destination(Transport transport, String address) {
      return buses
          .computeIfAbsent(transport + " " + address, key -> new InMemoryBus())
          .destination();
    }

    @Override
    public int getOrder() {
      return 0;
    }

    Map<String, Integer> counts() {
      Map<String, Integer> counts = new HashMap<>();
      buses.forEach((address, bus) -> counts.put(address, bus.published().size()));
      return counts;
    }
  }

  static class OwnPublisher {
    @Bean
    EventPublisher publisher(EventPublisher.Builder builder, Addresses addresses) {
      return builder
          .route(OrderCreated.CONTRACT, addresses.destination(Transport.SNS, "own"))
          .build();
    }
  }

  @Test
  void eachTransportHasItsAddress() {
    start("publisher: {queue-url: ' q ', topic-arn: t, bus-name: b}", addresses);

    placeOrder();

    assertThat(addresses.counts()).isEqualTo(Map.of("SQS q", 1, "SNS t", 0, "EVENTBRIDGE b", 0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"job.created", "\"[job.created]\"", "job-created"})
  void aRouteTakesEveryMajorOfItsType(String key) {
    start("publisher: {routes: {%s: jobs}}".formatted(key), addresses);

    bean(JobCreatedPublisher.class).publish(JOB, FLOW);
    bean(JobCreatedV2Publisher.class)
        .publish(JobCreatedV2.builder().jobId("j").companyId("c").location("Oslo").build(), FLOW);

    assertThat(addresses.counts()).isEqualTo(Map.of("RABBITMQ jobs", 2));
  }

  @Test
  void aVariableOutranksARouteInTheFile() {
    variables.put("EVENTWRIGHT_PUBLISHER_ROUTES_ORDER_CREATED", "from-variable");
    start("publisher: {routes: {Order.Created: from-file}}", addresses);

    placeOrder();

    assertThat(addresses.counts()).isEqualTo(Map.of("SQS from-variable", 1));
  }

  @Test
  void blankAddressesAreUnset() {
    start("{publisher: {queue-url: '${NONE:}'}, rabbitmq: {uri: '${NONE:}'}}", addresses);

    assertThatIllegalStateException()
        .isThrownBy(this::placeOrder)
        .withMessageStartingWith("Order.Created has no destination.");
  }

  record Checkout(OrderCreatedPublisher orders) {}

  @Test
  void anInjectedPublisherWithNoDestinationStopsTheStart() {
    assertThat(refusal("publisher: {topic-arn: t}", addresses, Checkout.class))
        .contains(
            "A publisher of Order.Created is injected, but has no destination. Add the adapter for SQS and set eventwright.publisher.queue-url or, for a local run, eventwright.publisher.warn-and-skip-when-no-destination.");

    assertThat(refusal("publisher: {queue-url: q}", addresses, Checkout.class)).isEmpty();
    context.close();
    assertThat(refusal("publisher: {warn-and-skip-when-no-destination: true}", Checkout.class))
        .isEmpty();
  }

  @Test
  void aLocalRunCanDoWithoutDestinationsAndCorrelations() {
    start(
        "publisher: {warn-and-skip-when-no-destination: true,"
            + " new-correlation-id-when-missing: true}");

    assertThat(bean(JobCreatedPublisher.class).publish(JOB)).hasSize(36);
  }

  @Test
  void theApplicationsOwnPublisherStartsFromTheProperties() {
    start("publisher: {routes: {job.created: jobs}}", addresses, OwnPublisher.class);

    placeOrder();
    bean(JobCreatedPublisher.class).publish(JOB, FLOW);

    assertThat(addresses.counts()).isEqualTo(Map.of("SNS own", 1, "RABBITMQ jobs", 1));
  }

  @Test
  void theApplicationsOwnGeneratedPublisherIsTheOnlyOne() {
    OrderCreatedPublisher own = new OrderCreatedPublisher(new InMemoryBus().publisher());

    start("", own);

    assertThat(bean(OrderCreatedPublisher.class)).isSameAs(own);
  }
}
