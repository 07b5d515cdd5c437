package dev.eventwright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.Correlation;
import dev.eventwright.EnvelopeFormat;
import dev.eventwright.EventContract;
import dev.eventwright.EventPublisher;
import dev.eventwright.internal.publish.BrokerRules;
import dev.eventwright.internal.publish.KnownBroker;
import dev.eventwright.transport.Adapter;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.LargeEventStore;
import dev.eventwright.transport.OutgoingEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each form of message goes through the outbox and the inbox, small and large. */
class FormsTest extends DatabaseFixture {
  private static final String PARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";

  private final Queue queue = new Queue();
  private final Bucket bucket = new Bucket(new ConcurrentHashMap<>());

  @ParameterizedTest
  @EnumSource(names = {"EVENTWRIGHT", "CLOUDEVENTS", "NONE"})
  void anEventKeepsItsOrderItsIdAndItsTrace(EnvelopeFormat form) throws Exception {
    EventContract<Entry> contract = Entry.in(form);
    EventPublisher sender = publisherTo(queue).adapter(bucket).build();
    // The large one is as near to the default limit of 10 MiB as leaves room for its envelope.
    List<Entry> entries = List.of(new Entry("a", "é".repeat(5_240_000)), new Entry("a", "small"));

    database.inTransaction(
        connection ->
            Correlation.of("c-1")
                .withTraceHeaders(Map.of("traceparent", PARENT)::get)
                .run(
                    () ->
                        sender.publishAll(
                            contract,
                            entries,
                            entry -> FLOW.withEventId("e-" + entries.indexOf(entry)))));
    assertThat(bucket.objects).isEmpty();
    start(outbox.relay(sender, QUICK, NEVER));
    awaitEmpty();

    List<String> seen = new ArrayList<>();
    ConsumerPipeline consumer =
        ConsumerPipeline.builder("billing")
            .environment(Map.of())
            .adapter(bucket)
            .inbox(database.inbox())
            .on(
                contract,
                (entry, context) ->
                    seen.add(
                        "%d %s %s"
                            .formatted(
                                entries.indexOf(entry),
                                context.envelope().eventId(),
                                Correlation.current().orElseThrow().traceHeaders())))
            .build();
    List<Delivery> twice = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      OutgoingEvent sent = queue.accepted.get(i % 2);
      twice.add(
          new Message(
              sent.body(), "m-" + i, "queue", 1, sent.attributes(), Delivery.Capabilities.QUEUE));
    }

    assertThat(consumer.process(twice))
        .extracting(outcome -> outcome.reason().name())
        .containsExactly("HANDLED", "HANDLED", "DUPLICATE", "DUPLICATE");
    assertThat(seen)
        .containsExactly(
            "0 e-0 {traceparent=" + PARENT + "}", "1 e-1 {traceparent=" + PARENT + "}");
    assertThat(bucket.objects.size()).isOne();
  }

  private static final class Queue extends ScriptedBroker implements KnownBroker {
    @Override
    public BrokerRules rules() {
      return BrokerRules.SQS;
    }
  }

  private record Bucket(Map<LargeEventStore.Location, String> objects)
      implements Adapter, LargeEventStore {
    @Override
    public LargeEventStore largeEventStore(Map<String, String> environment) {
      return this;
    }

    @Override
    public int maxBytes() {
      return 10 << 20;
    }

    @Override
    public Location folder() {
      return new Location("big", "");
    }

    @Override
    public void put(Location location, String text) {
      objects.put(location, text);
    }

    @Override
    public String get(Location location) {
      return objects.get(location);
    }
  }
}
