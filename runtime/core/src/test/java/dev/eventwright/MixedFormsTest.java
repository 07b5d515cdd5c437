package dev.eventwright;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.internal.BareAttributes;
import dev.eventwright.internal.consume.CopiedAttributes;
import dev.eventwright.spi.BareMatch;
import dev.eventwright.spi.JsonOutput;
import dev.eventwright.transport.OutgoingEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Messages that could be taken for more than one form, and forms beside other features. */
class MixedFormsTest extends FormsFixture {
  private static final String ORDER = "{'id':'a'}";
  private static final String CLOUD_EVENT =
      "{'specversion':'1.0','id':'c','source':'s','type':'com.acme.order','data':{'id':'a'}}";
  private static final Map<String, String> BINARY =
      Map.of("ce-specversion", "1.0", "ce-id", "c", "ce-source", "s", "ce-type", "com.acme.order");
  private static final String POINTER =
      "['software.amazon.payloadoffloading.PayloadS3Pointer',{'s3BucketName':'big','s3Key':'k'}]";
  private static final PublishOptions FLOW = PublishOptions.defaults().withCorrelationId("c-1");

  private final InMemoryBus bus = new InMemoryBus();

  @Test
  void aMessageThatWasRoutedToThisConsumerIsNeverTakenForAnothers() {
    handle(Order.CONTRACT);

    assertThat(
            process(
                Arrival.of("m", CLOUD_EVENT).routedBy("Order.Created"),
                Arrival.of("m", ORDER).with(BINARY).routedBy("Order.Created"),
                Arrival.of("m", CLOUD_EVENT)
                    .with(Map.of("eventwright.routingKey", "Order.Created"))
                    .routedBy("billing"),
                Arrival.of("m", CLOUD_EVENT).routedBy("com.acme.order")))
        .containsExactly("UNREADABLE", "UNREADABLE", "UNREADABLE", "UNKNOWN_TYPE");
    assertThat(errors())
        .hasSize(3)
        .containsOnly("The message was routed as Order.Created, but is a com.acme.order");
  }

  @Test
  void aMatchOutranksACloudEventsTypeThatNoContractHas() {
    handle(FormCodec.bare("A", BareMatch.onAttribute("routingKey", "orders")));
    handle(FormCodec.bare("B", BareMatch.onField("/kind", "b")));

    assertThat(
            process(
                Arrival.of("m-1", ORDER).with(BINARY).routedBy("orders"),
                Arrival.of("m-2", CLOUD_EVENT).routedBy("orders"),
                Arrival.of("m-3", "<xml/>").with(BINARY).routedBy("other")))
        .containsExactly("HANDLED", "HANDLED", "UNKNOWN_TYPE");
    assertThat(seen).containsExactly("A 1.2.0 a", "A 1.2.0 c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'eventType':'%s','eventVersion':'1'", "'type':'%s','version':'1'"})
  void anEnvelopeIsReadWhateverHeadersAFrameworkGaveIt(String members) {
    handle(Order.CONTRACT);
    String body = "{" + members.formatted("Order.Created") + ",'payload':" + ORDER + "}";

    assertThat(process(Arrival.of("m", body).with(BINARY).routedBy("any")))
        .containsExactly("HANDLED");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Partner.Sent", "order.created"})
  void aContractMayDescribeAWholeMessageThatLooksLikeOurEnvelope(String type) {
    handle(
        new Order.Codec("Partner.Sent", "1.0.0") {
          @Override
          public EnvelopeFormat declaredEnvelope() {
            return EnvelopeFormat.NONE;
          }

          @Override
          public void write(Order order, JsonOutput out) {
            out.writeJson(JsonValue.parse("{\"payload\":{}}"));
          }
        });
    String body = "{'id':'a','eventId':'e','type':'%s','version':1,'payload':{}}".formatted(type);

    assertThat(process(Arrival.of("m", body).routedBy("any"))).containsExactly("HANDLED");
    assertThat(seen).containsExactly("Partner.Sent 1.0.0 a");
  }

  @Test
  void aContractThatNamesTheBusEventAndNotTheCloudEventGetsAllOfIt() {
    handle(Order.CONTRACT);
    handle(FormCodec.of("Declared", EnvelopeFormat.CLOUDEVENTS));
    String onBus = "{'id':'b','detail-type':'%s','source':'orders','detail':" + CLOUD_EVENT + "}";

    assertThat(
            process(
                Arrival.of("m", onBus.formatted("Order.Created")),
                Arrival.of("m", onBus.formatted("Declared"))))
        .containsExactly("HANDLED", "UNKNOWN_TYPE");
    assertThat(seen).containsExactly("Order.Created 1.2.0 c");
    assertThat(envelope().eventId()).isEqualTo("b");
  }

  @Test
  void anOldInstanceLeavesANewContractsBarePayloadToTheNewOnes() {
    handle(Order.CONTRACT);

    assertThat(process(new WhileDeploying("New.Type"), new WhileDeploying("Order.Created")))
        .containsExactly("RETRYABLE_ERROR", "UNREADABLE");
    assertThat(letters).hasSize(1);
  }

  @Test
  void aPayloadThatDoesNotFitItsOwnMatchIsNotPublished() {
    FormCodec contract = FormCodec.bare("A", BareMatch.onField("/id", "o-", "r-").asPrefixes());

    bus.publisher().publish(contract, Order.of("r-1"), FLOW);

    assertThatThrownBy(() -> bus.publisher().publish(contract, Order.of("s3cret"), FLOW))
        .isInstanceOf(InvalidEventException.class)
        .hasMessageContaining("/id must start with o- or r- (match)")
        .hasMessageNotContaining("s3cret");
    assertThat(bus.published()).hasSize(1);
  }

  @Test
  void aBarePayloadKeepsItsIdsOnABus() {
    FormCodec contract = FormCodec.of("Order.Created", EnvelopeFormat.NONE);
    String key = "\uD83D\uDE00".repeat(1500);
    for (String tenant : List.of("t", "tt")) {
      bus.publisher()
          .publish(
              contract,
              Order.of("a"),
              FLOW.withEventId("e-" + tenant).withTenantId(tenant).withIdempotencyKey(key));
    }
    handle(Order.CONTRACT);
    handle(Order.CONTRACT_V2);
    OutgoingEvent first = bus.published().get(0);

    assertThat(process(onBus("1", first), onBus("2", first), onBus("3", bus.published().get(1))))
        .containsExactly("HANDLED", "DUPLICATE", "HANDLED");
    assertThat(seen).containsOnly("Order.Created 1.2.0 a");
    assertThat(envelope())
        .extracting(Envelope::eventId, Envelope::tenantId, Envelope::idempotencyKey)
        .containsExactly("e-tt", "tt", key);
  }

  @Test
  void aMessageWithTenAttributesKeepsThemAndItsIdThroughCopiesAndADeadLetter() {
    Map<String, String> ten = new HashMap<>(Map.of("zone", "\"eu\"", "correlationId", "c-1"));
    "abcdefgh".chars().forEach(name -> ten.put(Character.toString(name), "x"));
    Map<String, String> copy = CopiedAttributes.withId(ten, "m-1", true);
    Map<String, String> second = CopiedAttributes.withId(copy, "m-2", true);
    handle(FormCodec.bare("A", BareMatch.onAttribute("zone", "\"eu\"")));
    process(Arrival.of("m-3", "{}").with(second));

    assertThat(second).hasSize(10).containsEntry("correlationId", "c-1");
    assertThat(
            process(
                Arrival.of("m-3", ORDER).with(second),
                Arrival.of("m-1", ORDER).with(ten),
                Arrival.of("m-4", ORDER).with(letters.get(0).attributes())))
        .containsExactly("HANDLED", "DUPLICATE", "DUPLICATE");
  }

  @Test
  void aConsumerNeedsNoBucketForTheLargeEventsThatItHasNoUseFor() {
    handle(Order.CONTRACT);
    consumer.skip("Skipped").skipUnknownTypes();
    Arrival pointer = Arrival.of("m", POINTER);

    assertThat(
            process(
                pointer.with(Map.of("eventType", "Skipped")),
                Arrival.of("m", Arrival.notification("n", POINTER, "eventType", "Skipped")),
                pointer.with(Map.of("eventType", "Unknown", "source", "orders")),
                pointer.with(Map.of("eventType", "a partner's label")),
                pointer.with(Map.of("eventType", "Order.Created", "source", "orders"))))
        .containsExactly(
            "DISCARD_RULE", "DISCARD_RULE", "UNKNOWN_TYPE", "RETRYABLE_ERROR", "RETRYABLE_ERROR");
    assertThat(letters).isEmpty();
  }

  @Test
  void aBusInMemoryUsesNoBucketThatTheEnvironmentNames() {
    handle(Order.CONTRACT);
    bus.subscribe(consumer.environment(Map.of("LARGE_EVENTS_BUCKET", "big")));

    bus.sendRaw("Order.Created", POINTER.replace('\'', '"'));
    bus.drain();

    assertThat(bus.deadLetters().get(0).error()).startsWith("The event is in s3://big/k.");
  }

  @ParameterizedTest
  @EnumSource(names = {"CLOUDEVENTS", "NONE"})
  void anOldMajorIsUpcastInAnyForm(EnvelopeFormat form) {
    FormCodec old = FormCodec.of("A", form);
    FormCodec current = new FormCodec("A", "2.0.0", Transport.SQS, form, null);
    handle(current);
    bus.subscribe(
        consumer.upcast(old, current, (order, context) -> Order.of(order.id() + " upcast")));

    bus.publisher().publish(old, Order.of("a"), FLOW);
    bus.publisher().publish(current, Order.of("b"), FLOW);
    bus.drain();

    assertThat(seen).containsExactly("A 2.0.0 a upcast", "A 2.0.0 b");
  }

  private static Arrival onBus(String id, OutgoingEvent event) {
    List<String> resources = BareAttributes.asResources(event.extraAttributes());
    assertThat(resources).allMatch(part -> part.length() <= 2048).hasSizeGreaterThan(1);
    String body =
        "{\"id\":\"%s\",\"detail-type\":\"Order.Created\",\"detail\":%s,\"resources\":[7,%s]}"
            .formatted(
                id,
                event.body(),
                resources.stream().map(Arrival::quoted).collect(Collectors.joining(",")));
    return new Arrival(id, body, Map.of(), null);
  }

  /** A bare payload on an exchange, while some instance has a handler for every type. */
  private record WhileDeploying(String routingKey) implements FirstDelivery {
    @Override
    public boolean isExpected(String eventType) {
      return true;
    }

    @Override
    public String messageId() {
      return "m";
    }

    @Override
    public String body() {
      return "{\"id\":\"a\"}";
    }

    @Override
    public Capabilities capabilities() {
      return Capabilities.EXCHANGE;
    }
  }
}
