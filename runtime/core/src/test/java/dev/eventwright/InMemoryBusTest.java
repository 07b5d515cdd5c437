package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class InMemoryBusTest {
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("c-1");

  private final InMemoryBus bus = new InMemoryBus();
  private final EventPublisher publisher = bus.publisher();

  @Test
  void carriesOneFlowThroughTwoServices() {
    List<EventContext> mailed = new ArrayList<>();
    bus.subscribe(
        ConsumerPipeline.builder("shipping")
            .on(
                Order.CONTRACT,
                (order, context) ->
                    publisher.publish(Order.SHIPPED, order, PublishOptions.defaults())));
    bus.subscribe(
        ConsumerPipeline.builder("mail")
            .on(Order.SHIPPED, (order, context) -> mailed.add(context)));

    String first = publisher.publish(Order.CONTRACT, Order.of("a"), FLOW.withTenantId("acme"));

    assertThat(drain())
        .containsExactly("shipping 1 ACKNOWLEDGE HANDLED", "mail 1 ACKNOWLEDGE HANDLED");
    assertThat(mailed.get(0).correlationId()).isEqualTo("c-1");
    assertThat(mailed.get(0).envelope().causationId()).isEqualTo(first);
    assertThat(mailed.get(0).envelope().tenantId()).isEqualTo("acme");
  }

  @Test
  void retriesInOrderForTheFailingConsumerOnly() {
    List<String> billed = new ArrayList<>();
    List<String> audited = new ArrayList<>();
    bus.subscribe(
        ConsumerPipeline.builder("billing")
            .on(
                Order.CONTRACT,
                (order, context) -> {
                  billed.add(order.id());
                  if (order.id().equals("a1")) {
                    throw new IOException("down");
                  }
                }));
    bus.subscribe(
        ConsumerPipeline.builder("audit")
            .on(Order.CONTRACT, (order, c) -> audited.add(order.id())));

    publisher.publishAll(
        Order.CONTRACT, List.of(Order.of("a1"), Order.of("a2"), new Order("b1", "bob", 1)), FLOW);
    bus.drain();

    assertThat(billed).containsExactly("a1", "b1", "a1", "a1", "a1", "a1", "a2");
    assertThat(audited).containsExactly("a1", "a2", "b1");
    assertThat(bus.deadLetters())
        .singleElement()
        .hasToString("billing RETRYABLE_ERROR: java.io.IOException");
  }

  @Test
  void injectsDuplicatesAndPoison() {
    Set<String> done = new HashSet<>();
    bus.subscribe(
        ConsumerPipeline.builder("billing")
            .on(
                Order.CONTRACT,
                (order, context) -> {
                  if (!done.add(order.id())) {
                    context.markDuplicate();
                  }
                }));

    publisher.publish(Order.CONTRACT, Order.of("a"), FLOW);
    bus.redeliver(bus.published().get(0));
    bus.sendRaw("Order.Created", "not JSON");

    assertThat(drain())
        .containsExactly(
            "billing 1 ACKNOWLEDGE HANDLED",
            "billing 1 ACKNOWLEDGE DUPLICATE",
            "billing 1 DEAD_LETTER UNREADABLE");
  }

  @Test
  void anAssertionInAHandlerReachesTheTestAndTheMessageStays() {
    bus.subscribe(
        ConsumerPipeline.builder("billing")
            .on(Order.CONTRACT, (order, context) -> assertThat(context.attempt()).isEqualTo(2)));
    publisher.publish(Order.CONTRACT, Order.of("a"), FLOW);

    assertThatThrownBy(bus::drain).isInstanceOf(AssertionError.class);
    assertThat(drain()).containsExactly("billing 2 ACKNOWLEDGE HANDLED");
  }

  @Test
  void memoryStandsInForTheTableOfTheStoreStrategy() {
    bus.subscribe(
        ConsumerPipeline.builder("billing")
            .idempotency(Idempotency.STORE)
            .on(Order.CONTRACT, (order, context) -> {}));

    publisher.publish(Order.CONTRACT, Order.of("a"), FLOW);
    bus.redeliver(bus.published().get(0));

    assertThat(drain())
        .containsExactly("billing 1 ACKNOWLEDGE HANDLED", "billing 1 ACKNOWLEDGE DUPLICATE");
  }

  private List<String> drain() {
    return bus.drain().stream()
        .map(
            a ->
                "%s %d %s %s"
                    .formatted(
                        a.operation(), a.number(), a.outcome().disposition(), a.outcome().reason()))
        .toList();
  }
}
