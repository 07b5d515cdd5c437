package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.transport.OutgoingEvent;
import dev.eventwright.transport.PreparedEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A service that was built with 1.2.0 publishes the event of 1.7.0 that it was given. */
class PassingOnTest extends ConsumerFixture {
  private static final String PAYLOAD = "{ 'id':'a', 'later':[1.50,{'s':'}é'}], 'allowed':false }";
  private static final String ENVELOPE = Message.envelope("Order.Created", "1.7.0", PAYLOAD);
  private static final PublishOptions DEFAULTS = PublishOptions.defaults();
  private static final String WHOLE = "1.7.0 " + PAYLOAD;
  private static final String REWRITTEN = "1.2.0 {'id':'a','customer':'ann','quantity':1}";

  private final InMemoryBus bus = new InMemoryBus();
  private final EventPublisher publisher = bus.publisher();

  static Stream<String> bodies() {
    String quoted = "'" + ENVELOPE.replace("'", "\\'") + "'";
    String padding = "'pad':'" + "x".repeat(70_000) + "',";
    return Stream.of(
        ENVELOPE,
        "\uFEFF" + ENVELOPE,
        "{" + padding + ENVELOPE.substring(1),
        "{'payload':" + PAYLOAD + ",'version':'1.7.0','type':'Order.Created'}",
        "{'Type':'Notification','Message':" + quoted + "}",
        "{'detail-type':'Order.Created','detail':" + ENVELOPE + ",'payload':{}}",
        "{'Data':{'detail':" + ENVELOPE + "},'SystemMetadata':{}}");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("bodies")
  void sendsThePayloadAndVersionThatArrived(String body) {
    handler = (order, context) -> publisher.publish(Order.CONTRACT, order, DEFAULTS);

    assertThat(process(Message.of(body))).containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(sent()).containsExactly(WHOLE);
    assertThat(bus.published().get(0).orderingKey()).isEqualTo("ann");
  }

  @Test
  void anEqualEventOrAnotherTypeIsWrittenByItsContract() {
    handler =
        (order, context) -> {
          publisher.publishAll(Order.CONTRACT, List.of(Order.of("a"), order), DEFAULTS);
          publisher.publish(Order.SHIPPED, order, DEFAULTS);
        };

    process(Message.of(ENVELOPE));

    assertThat(sent()).containsExactly(REWRITTEN, WHOLE, REWRITTEN.replace("1.2.0", "1.0.0"));
  }

  @Test
  void anOutboxStoresItWhole() {
    List<PreparedEvent> stored = new ArrayList<>();
    handler =
        (order, context) ->
            publisher.withOutbox(stored::addAll).publish(Order.CONTRACT, order, DEFAULTS);

    process(Message.of(ENVELOPE));
    publisher.sendPrepared(List.of(PreparedEvent.fromBytes(stored.get(0).toBytes())));

    assertThat(sent()).containsExactly(WHOLE);
  }

  @Test
  void aHookAnUpcasterAndTheHandlerBehindItEachPassItOnWhole() {
    EventHooks hook =
        new EventHooks() {
          @Override
          public void aroundHandler(Object event, EventContext context, Next next)
              throws Exception {
            next.proceed();
            publisher.publish(Order.CONTRACT, (Order) event, DEFAULTS);
          }
        };
    Upcaster<Order, Order> upcaster =
        (order, context) -> {
          publisher.publish(Order.CONTRACT, order, DEFAULTS);
          return Order.of("upcast");
        };

    ConsumerPipeline.builder("relay")
        .environment(Map.of())
        .hooks(hook)
        .upcast(Order.CONTRACT, Order.CONTRACT_V2, upcaster)
        .on(
            Order.CONTRACT_V2,
            (order, context) -> publisher.publish(Order.CONTRACT_V2, order, DEFAULTS))
        .build()
        .process(List.of(Message.of(ENVELOPE)));

    assertThat(sent()).containsExactly(WHOLE, WHOLE, WHOLE);
  }

  @Test
  void anotherThreadOrAnotherCorrelationPassesItOnWhole() {
    Executor threads = task -> new Thread(task).start();
    handler =
        (order, context) -> {
          Runnable publish = () -> publisher.publish(Order.CONTRACT, order, DEFAULTS);
          Correlation copy = Correlation.current().orElseThrow().withTenantId("t");
          CompletableFuture.runAsync(publish, Correlation.carriedInto(threads)).join();
          CompletableFuture.runAsync(() -> copy.run(publish), threads).join();
          Correlation.of("another flow").run(publish);
        };

    process(Message.of(ENVELOPE));

    assertThat(sent()).containsExactly(WHOLE, WHOLE, WHOLE);
  }

  @Test
  void aCorrelationThatIsKeptLetsGoOfTheMessageEvenIfTheHandlerFails() {
    List<Correlation> kept = new ArrayList<>();
    handler =
        (order, context) -> {
          kept.add(Correlation.current().orElseThrow().withTenantId("t"));
          throw new IllegalStateException();
        };

    process(Message.of(ENVELOPE));
    kept.get(0).run(() -> publisher.publish(Order.CONTRACT, seen.get(0), DEFAULTS));

    assertThat(sent()).containsExactly(REWRITTEN);
  }

  @Test
  void whatATableOrAServiceHoldsBeyondTheContractIsNotSent() {
    handler = (order, context) -> publisher.publish(Order.CONTRACT, order, DEFAULTS);

    process(Message.of("{'detail-type':'Order.Created','detail':" + PAYLOAD + "}"));
    consumer
        .build()
        .process(
            List.of(new ChangedItem("orders", ItemChange.Kind.INSERT, PAYLOAD.replace('\'', '"'))));

    assertThat(sent()).containsExactly(REWRITTEN, REWRITTEN);
  }

  /** Returns the version and the payload of each event, as they stand in its envelope. */
  private List<String> sent() {
    return bus.published().stream()
        .map(OutgoingEvent::body)
        .map(body -> body.replace('"', '\''))
        .map(body -> body.replaceAll(".*'eventVersion':'(.*?)'.*'payload':(.*),'meta'.*", "$1 $2"))
        .toList();
  }
}
