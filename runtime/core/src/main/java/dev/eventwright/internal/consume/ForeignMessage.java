package dev.eventwright.internal.consume;

import dev.eventwright.EnvelopeFormat;
import dev.eventwright.EnvelopeMapper;
import dev.eventwright.InvalidEventException;
import dev.eventwright.MappedEvent;
import dev.eventwright.internal.BareAttributes;
import dev.eventwright.internal.DeadLetterAttributes;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.Delivery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message inside its wrappers that may be in another form than our envelopes. It decides, from
 * the attributes and the body, whether that is a CloudEvent, an in-house envelope or a bare
 * payload.
 */
final class ForeignMessage implements EnvelopeMapper.Message {
  /**
   * What S3 sends once, as its notifications are set up. See
   * https://docs.aws.amazon.com/AmazonS3/latest/userguide/notification-content-structure.html
   */
  static final String S3_TEST_EVENT = "s3:TestEvent";

  private final CharSequence text;
  private final Router router;
  private final @Nullable Delivery delivery;
  private final @Nullable WrapperReader outer;
  private final Map<String, String> attributes;

  /** The id that the message had before it was requeued or dead-lettered. */
  private final @Nullable String firstId;

  /** The type that a consumer read it as, if it is a dead letter. */
  private final @Nullable String labelledType;

  ForeignMessage(
      CharSequence text,
      Router router,
      @Nullable Delivery delivery,
      @Nullable WrapperReader outer) {
    this.text = text;
    this.router = router;
    this.delivery = delivery;
    this.outer = outer;
    Map<String, String> received =
        outer != null ? outer.attributes() : delivery != null ? delivery.attributes() : Map.of();
    CopiedAttributes copied = CopiedAttributes.of(received);
    attributes = copied.own();
    firstId = copied.firstId();
    labelledType = received.get(DeadLetterAttributes.EVENT_TYPE);
  }

  /** Returns the event that an object is, given where in its reader's text it starts. */
  static ReceivedEvent read(EnvelopeReader object, int start)
      throws IOException, UnreadableException {
    String type = object.event.eventType;
    if (type != null && object.isEnvelope() && isExpected(type, object.router)) {
      return object.asEnvelope();
    }
    CharSequence text = object.event.text;
    String json = start == 0 ? text.toString() : Json.objectAt(text, start);
    ForeignMessage message = new ForeignMessage(json, object.router, object.delivery, object.outer);
    ReceivedEvent event = message.byAttributes();
    event = event != null ? event : message.byMappers();
    return event != null ? event : message.byBody(object);
  }

  /** Returns the event whose attributes say that the body is its payload, or else null. */
  @Nullable ReceivedEvent byAttributes() throws IOException, UnreadableException {
    String header = attributes.get(BareAttributes.ENVELOPE);
    if (header == null) {
      ReceivedEvent binary = CloudEventReader.binary(text, attributes, router);
      if (binary == null || isExpected(binary.eventType(), router)) {
        return binary;
      }
      // A framework may add such headers to whatever it sends.
      return holdsExpectedEnvelope() ? null : unlessMatched(binary);
    }
    ForeignEvent event = new ForeignEvent(header);
    try {
      EnvelopeReader.readHeader(event);
    } catch (IOException malformed) {
      event.eventType = null;
    }
    if (event.eventType == null) {
      throw new UnreadableException("has no envelope in its attribute " + BareAttributes.ENVELOPE);
    }
    return event.withPayload(json(), router);
  }

  private boolean holdsExpectedEnvelope() {
    try {
      String type = JsonFields.textAt(json(), "/eventType");
      type = type != null ? type : JsonFields.textAt(json(), "/type");
      return type != null
          && isExpected(type, router)
          && JsonFields.jsonAt(json(), "/payload") != null;
    } catch (IOException notJson) {
      return false;
    }
  }

  /** A contract's {@code match} outranks a type that no contract has. */
  private ReceivedEvent unlessMatched(ReceivedEvent cloudEvent)
      throws IOException, UnreadableException {
    Route<?> route;
    try {
      route = router.bareRoutes().matching(this);
    } catch (IOException notJson) {
      return cloudEvent;
    }
    if (route == null) {
      return cloudEvent;
    }
    JsonFields.whole(json());
    return asPayloadOf(route);
  }

  private @Nullable ReceivedEvent byMappers() throws IOException, UnreadableException {
    for (EnvelopeMapper mapper : router.mappers()) {
      MappedEvent mapped;
      try {
        mapped = mapper.map(this);
      } catch (RuntimeException e) {
        // Its message might quote the payload.
        throw new UnreadableException("made an EnvelopeMapper throw " + e.getClass().getName());
      }
      if (mapped != null) {
        ForeignEvent event = new ForeignEvent("");
        event.eventType = mapped.eventType();
        event.eventVersion = Json.unlessBlank(mapped.eventVersion());
        event.eventId = Json.unlessBlank(mapped.eventId());
        event.source = Json.unlessBlank(mapped.source());
        event.timestamp = mapped.timestamp();
        event.correlationId = Json.unlessBlank(mapped.correlationId());
        event.tenantId = Json.unlessBlank(mapped.tenantId());
        event.withPayload(mapped.payload(), router);
        event.eventId = event.eventId != null ? event.eventId : id();
        return event;
      }
    }
    return null;
  }

  private ReceivedEvent byBody(EnvelopeReader object) throws IOException, UnreadableException {
    String type = object.type();
    Route<?> ofType = type == null ? null : router.find(type, null, object.event.source);
    if (object.hasSpecVersion()
        && (object.event.eventType == null || !object.isEnvelope())
        && !isWholePayload(type, ofType)) {
      ReceivedEvent event = CloudEventReader.structured(json(), router);
      return isExpected(event.eventType(), router) ? event : unlessMatched(event);
    }
    boolean envelope = object.isEnvelope();
    boolean expected = type != null && isExpected(type, router);
    if (envelope && expected && (ofType == null || !ofType.isBare() || isAround(object, ofType))) {
      return object.asEnvelope();
    }
    if (outer != null && outer.isBusEvent()) {
      return onBus(object, outer);
    }
    BareRoutes bare = router.bareRoutes();
    Route<?> route = bare.matching(this);
    if (route != null) {
      return asPayloadOf(route);
    }
    if (envelope && (bare.isEmpty() || isAround(object, bare.only()))) {
      return object.asEnvelope();
    }
    if (router.readsForeignForms()
        && S3_TEST_EVENT.equals(text("/Event"))
        && "Amazon S3".equals(text("/Service"))) {
      ForeignEvent test = new ForeignEvent("");
      test.eventType = S3_TEST_EVENT;
      return test.withPayload(json(), router);
    }
    route = bare.remaining(this);
    if (route == null) {
      throw bare.isEmpty() ? object.notAnEvent() : bare.fitsNone();
    }
    return asPayloadOf(route);
  }

  /** Returns whether what looks like an envelope is one, and is not itself the route's payload. */
  private boolean isAround(EnvelopeReader object, @Nullable Route<?> bare) throws IOException {
    return object.hasMoreThanAPayloadMight() && (bare == null || !keeps(bare.codec(), "/payload"));
  }

  /** The bus names the type, so another type is never taken for the consumer's only contract. */
  private ReceivedEvent onBus(EnvelopeReader detail, WrapperReader bus)
      throws IOException, UnreadableException {
    Route<?> named = bus.route();
    if ((named == null || !named.isBare()) && bus.isEnvelope(detail)) {
      return detail.asEnvelope();
    }
    Route<?> matching = named == null ? router.bareRoutes().matching(this) : null;
    return matching != null ? asPayloadOf(matching) : bus.asBusEvent(json());
  }

  /** A contract may describe a whole CloudEvent as its payload, which 0.1.0 needed on a bus. */
  private boolean isWholePayload(@Nullable String type, @Nullable Route<?> ofType)
      throws IOException {
    boolean onBus = outer != null && outer.isBusEvent();
    if (ofType != null
        && !ofType.isBare()
        && (!onBus || ofType.codec().envelope() == EnvelopeFormat.CLOUDEVENTS)) {
      return false;
    }
    try {
      BareRoutes bare = router.bareRoutes();
      Route<?> route = outer != null && onBus ? outer.route() : bare.matching(this);
      route = route != null || onBus ? route : bare.remaining(this);
      if (route == null || route.codec().envelope() == EnvelopeFormat.CLOUDEVENTS) {
        return false;
      }
      boolean namesTheWrapper = onBus && !route.codec().eventType().equals(type);
      return namesTheWrapper || keeps(route.codec(), "/specversion", "/data");
    } catch (UnreadableException notItsPayload) {
      return false;
    }
  }

  /** Returns whether the message is a valid payload, and the contract lists one of its members. */
  private <T> boolean keeps(ContractCodec<T> codec, String... members) throws IOException {
    String kept;
    try {
      kept = Payloads.write(codec, Payloads.read(codec, json()));
    } catch (InvalidEventException notItsPayload) {
      return false;
    }
    for (String member : members) {
      if (JsonFields.jsonAt(kept, member) != null) {
        return true;
      }
    }
    return false;
  }

  private ReceivedEvent asPayloadOf(Route<?> route) throws IOException {
    ReceivedEvent event = EnvelopeReader.readBarePayload(json(), route, router);
    event.eventType = route.codec().eventType();
    event.source = route.codec().source();
    event.eventId = id();
    return event;
  }

  /** Two equal bodies may be two events, so only an id that a broker gave tells a duplicate. */
  private @Nullable String id() {
    if (outer != null && outer.id() != null) {
      return outer.id();
    }
    return firstId != null ? firstId : delivery != null ? delivery.lastingId() : null;
  }

  /** Returns an attribute as a contract's {@code match} sees it. */
  @Nullable String attribute(String name) {
    String key =
        delivery != null && name.equals(BareAttributes.ROUTING_KEY)
            ? CopiedAttributes.routingKey(delivery)
            : null;
    return key != null ? key : attributes.get(name);
  }

  /** Returns whether an attribute or the routing key is this type. */
  boolean isLabelled(String eventType) {
    return eventType.equals(labelledType)
        || eventType.equals(attribute(BareAttributes.ROUTING_KEY));
  }

  String json() {
    return text.toString();
  }

  @Override
  public @Nullable String text(String pointer) {
    try {
      return JsonFields.textAt(json(), pointer);
    } catch (IOException pastLimits) {
      throw new UncheckedIOException(Payloads.describe(pastLimits).message(), new IOException());
    }
  }

  @Override
  public @Nullable String json(String pointer) {
    try {
      return JsonFields.jsonAt(json(), pointer);
    } catch (IOException pastLimits) {
      throw new UncheckedIOException(Payloads.describe(pastLimits).message(), new IOException());
    }
  }

  @Override
  public Map<String, String> attributes() {
    return attributes;
  }

  private static boolean isExpected(String type, Router router) {
    return router.knows(type) || router.skips(type);
  }
}
