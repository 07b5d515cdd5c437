package dev.eventwright.internal.consume;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.json.ExpectedNames;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.internal.text.Timestamps;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.Delivery;
import dev.eventwright.transport.Delivery.Capabilities;
import java.io.IOException;
import java.nio.CharBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the event in a message. It reads our full and compact envelopes itself, leaves what AWS
 * puts around them to {@link WrapperReader}, and every other form to {@link ForeignMessage}.
 *
 * <p>Keys come in any order, so an instance gathers the members of one JSON object, and then sees
 * what it was. A payload that follows its type and version is bound in the same pass; any other is
 * skipped, and read from its offset afterwards.
 */
final class EnvelopeReader {
  /** Enough for a twice-encoded envelope in an EventBridge event in an SNS notification. */
  private static final int MAX_WRAPPERS = 4;

  private static final ExpectedNames USUAL =
      new ExpectedNames(
          "eventId",
          "eventType",
          "eventVersion",
          "timestamp",
          "source",
          "idempotencyKey",
          "payload",
          "meta");

  final Router router;
  final JsonParser parser;
  final ReceivedEvent event;

  /** Null where only an envelope that has been read before is read again. */
  final @Nullable Delivery delivery;

  /** The nearest wrapper around this object, if any. */
  final @Nullable WrapperReader outer;

  private final byte wrappers;
  private boolean hasPayload;
  private boolean hasSpecVersion;
  private @Nullable Route<?> boundRoute;
  private @Nullable String compactType;
  private @Nullable String compactVersion;
  private @Nullable String compactService;

  /** The members that no envelope has. */
  private @Nullable WrapperReader others;

  private EnvelopeReader(
      Router router,
      JsonParser parser,
      ReceivedEvent event,
      @Nullable Delivery delivery,
      @Nullable WrapperReader outer,
      int wrappers) {
    this.router = router;
    this.parser = parser;
    this.event = event;
    this.delivery = delivery;
    this.outer = outer;
    this.wrappers = (byte) wrappers;
  }

  /** Returns the delivery's event, with its payload bound if {@code router} has a route. */
  static ReceivedEvent read(Delivery delivery, Router router) throws UnreadableException {
    if (delivery.capabilities() == Capabilities.STREAM && delivery instanceof StreamDelivery item) {
      return ItemReader.read(item, router);
    }
    CharSequence body =
        delivery instanceof BufferedDelivery buffered ? buffered.borrowBody() : delivery.body();
    ReceivedEvent event = read(body, delivery, router);
    if (event.text instanceof CharBuffer) {
      event.lender = delivery;
    }
    return event;
  }

  /** Reads another body in place of the delivery's own, with the same attributes and id. */
  static ReceivedEvent read(CharSequence body, @Nullable Delivery delivery, Router router)
      throws UnreadableException {
    try {
      boolean marked = !body.isEmpty() && body.charAt(0) == '\uFEFF';
      return read(marked ? body.toString().substring(1) : body, router, delivery, null, 0);
    } catch (IOException malformed) {
      throw new UnreadableException(Payloads.describe(malformed).message());
    }
  }

  /** Binds an object that is a payload by itself, and takes the ids that it carries. */
  static ReceivedEvent readBarePayload(String json, @Nullable Route<?> route, Router router)
      throws IOException {
    try (JsonParser parser = Json.parser(json, 0)) {
      parser.nextToken();
      return new EnvelopeReader(router, parser, new ReceivedEvent(json), null, null, 0)
          .asBarePayload(route);
    }
  }

  /** Fills an event in from its text, which is an envelope whose payload travels apart. */
  static void readHeader(ReceivedEvent event) throws IOException, UnreadableException {
    try (JsonParser parser = Json.parser(event.text, 0)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        new EnvelopeReader(Router.NO_ROUTES, parser, event, null, null, 0).readMembers();
      }
    }
  }

  /** Reads a text that a member of this object holds. */
  ReceivedEvent readInner(String text) throws IOException, UnreadableException {
    return read(text, router, delivery, others, wrappers + 1);
  }

  private static ReceivedEvent read(
      CharSequence text,
      Router router,
      @Nullable Delivery delivery,
      @Nullable WrapperReader outer,
      int wrappers)
      throws IOException, UnreadableException {
    if (wrappers > MAX_WRAPPERS) {
      throw new UnreadableException("is wrapped more than " + MAX_WRAPPERS + " times");
    }
    if (router.readsForeignForms() || isBinaryCloudEvent(delivery)) {
      ReceivedEvent described = new ForeignMessage(text, router, delivery, outer).byAttributes();
      if (described != null) {
        return described;
      }
    }
    EnvelopeReader object = null;
    String encoded = "";
    try (JsonParser parser = Json.parser(text, 0)) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_OBJECT) {
        object =
            new EnvelopeReader(router, parser, new ReceivedEvent(text), delivery, outer, wrappers);
        object.readMembers();
      } else if (first == JsonToken.VALUE_STRING) {
        encoded = parser.getText();
      } else {
        throw new UnreadableException("is not a JSON object");
      }
      if (parser.nextToken() != null) {
        throw new UnreadableException("holds more than one JSON value");
      }
    }
    return object != null
        ? object.resolve(0)
        : read(encoded, router, delivery, outer, wrappers + 1);
  }

  /** Elsewhere, the attributes are looked at only once the body has proved to be no envelope. */
  private static boolean isBinaryCloudEvent(@Nullable Delivery delivery) {
    if (delivery == null || delivery.capabilities() != Capabilities.EXCHANGE) {
      return false;
    }
    // The names are constants, so the class that has them is not loaded.
    Map<String, String> headers = delivery.attributes();
    return headers.containsKey(CloudEventReader.KNATIVE_MARK)
        || headers.containsKey(CloudEventReader.AMQP_MARK)
        || headers.containsKey(CloudEventReader.OLDER_AMQP_MARK);
  }

  void readMembers() throws IOException, UnreadableException {
    ContractCodec<?> likely = router.firstCodec();
    for (String name = USUAL.next(parser); name != null; name = USUAL.next(parser)) {
      parser.nextToken();
      switch (name) {
        case "eventId" -> event.eventId = scalar();
        case "eventType" -> event.eventType = scalar(likely == null ? null : likely.eventType());
        case "eventVersion" ->
            event.eventVersion = scalar(likely == null ? null : likely.wireVersion());
        case "timestamp" -> event.timestamp = instant();
        case "source" -> event.source = scalar(likely == null ? null : likely.source());
        case "idempotencyKey" -> event.idempotencyKey = scalar();
        case "payload" -> readPayload();
        case "meta" -> readMeta();
        default -> readRareMember(name);
      }
    }
  }

  private void readRareMember(String name) throws IOException, UnreadableException {
    switch (name) {
      case "correlationId" -> readCorrelationId(false);
      case "type" -> compactType = scalar();
      case "version" -> compactVersion = scalar();
      case "service" -> compactService = scalar();
      case "specversion" -> hasSpecVersion = scalar() != null;
      default -> {
        if (outer != null && outer.holdsPayloadOnly(this)) {
          parser.skipChildren();
        } else {
          others = others != null ? others : new WrapperReader(this);
          others.read(name);
        }
      }
    }
  }

  private void readPayload() throws IOException, UnreadableException {
    if (hasPayload) {
      throw new UnreadableException("has two payloads");
    }
    hasPayload = true;
    if (event.eventType != null && event.eventVersion != null) {
      Route<?> route = router.find(event.eventType, event.eventVersion, event.source);
      // The source may yet follow.
      boundRoute = event.source == null && route != null && route.checksSource() ? null : route;
    }
    if (boundRoute != null) {
      event.bind(boundRoute, parser, event.text);
    } else {
      event.payloadOffset = offset();
      parser.skipChildren();
    }
  }

  private void readMeta() throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      parser.skipChildren();
      return;
    }
    event.metaOffset = offset();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      switch (name) {
        case "correlationId" -> readCorrelationId(true);
        case "causationId" -> event.causationId = scalar();
        case "tenantId" -> event.tenantId = scalar();
        case "publishedAt" -> event.publishedAt = instant();
        case "traceId" -> event.traceId = scalar();
        case TraceHeaders.TRACEPARENT -> event.traceparent = scalar();
        case TraceHeaders.TRACESTATE -> event.tracestate = scalar();
        case TraceHeaders.XRAY_IN_META -> event.xrayTraceHeader = scalar();
        default -> parser.skipChildren();
      }
    }
  }

  /** The one in {@code meta} outranks the one beside it. */
  private void readCorrelationId(boolean inMeta) throws IOException {
    String id = scalar();
    if (id != null && (inMeta || event.correlationId == null)) {
      event.correlationId = id;
    }
  }

  /** Returns a reader for the object that the parser stands on, or skips any other value. */
  @Nullable EnvelopeReader nested() throws IOException {
    if (!parser.isExpectedStartObjectToken() || wrappers >= MAX_WRAPPERS) {
      parser.skipChildren();
      return null;
    }
    return new EnvelopeReader(
        router, parser, new ReceivedEvent(event.text), delivery, others, wrappers + 1);
  }

  /** Returns the event that this object is or holds, given where in the text the object starts. */
  ReceivedEvent resolve(int start) throws IOException, UnreadableException {
    if (isEnvelope() && !hasSpecVersion && !router.readsForeignForms()) {
      return asEnvelope();
    }
    ReceivedEvent inner = others == null || isEnvelope() || hasSpecVersion ? null : others.unwrap();
    return inner != null ? inner : ForeignMessage.read(this, start);
  }

  UnreadableException notAnEvent() {
    String missing = type() == null ? "eventType" : hasPayload ? "eventVersion" : "payload";
    return new UnreadableException("is not an event: it has no " + missing);
  }

  boolean isEnvelope() {
    return hasPayload && type() != null && version() != null;
  }

  /** A partner's payload may well have members named type, version and payload. */
  boolean hasMoreThanAPayloadMight() {
    return event.eventId != null || compactService != null;
  }

  boolean hasSpecVersion() {
    return hasSpecVersion;
  }

  @Nullable String type() {
    return event.eventType != null ? event.eventType : compactType;
  }

  private @Nullable String version() {
    return event.eventVersion != null ? event.eventVersion : compactVersion;
  }

  ReceivedEvent asEnvelope() throws IOException, UnreadableException {
    event.eventType = type();
    event.eventVersion = version();
    event.producerEventId = event.eventId;
    if (event.source == null) {
      event.source = compactService;
    }
    Route<?> route = router.find(event.eventType(), event.eventVersion, event.source);
    if (boundRoute == null) {
      event.bindAt(event.text, event.payloadOffset, route);
    } else if (route == null || route.codec() != boundRoute.codec()) {
      throw new UnreadableException("names two event types or versions");
    }
    return event;
  }

  private ReceivedEvent asBarePayload(@Nullable Route<?> route) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      switch (name) {
        case "meta" -> readMeta();
        case "correlationId" -> readCorrelationId(false);
        case "eventId" -> event.producerEventId = scalar();
        default -> parser.skipChildren();
      }
    }
    event.bindAt(event.text, 0, route);
    return event;
  }

  int offset() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  /** Returns an ISO 8601 time with an offset. Anything else counts as left out. */
  @Nullable Instant instant() throws IOException {
    if (!parser.hasToken(JsonToken.VALUE_STRING)) {
      parser.skipChildren();
      return null;
    }
    OffsetDateTime time =
        Timestamps.parseDateTime(
            parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    return time != null ? time.toInstant() : instant(parser.getText());
  }

  /** Also takes what Java's own toString writes, which leaves out zero seconds. */
  static @Nullable Instant instant(@Nullable String text) {
    try {
      return text == null ? null : OffsetDateTime.parse(text).toInstant();
    } catch (DateTimeException notATime) {
      return null;
    }
  }

  /** Does what {@link #scalar()} does, and returns {@code likely} in place of a copy of it. */
  private @Nullable String scalar(@Nullable String likely) throws IOException {
    return likely != null && Json.spells(parser, likely) ? likely : scalar();
  }

  /** Returns a string or a number as text. Anything else, or a blank, counts as left out. */
  @Nullable String scalar() throws IOException {
    JsonToken token = parser.currentToken();
    if (token != JsonToken.VALUE_STRING && !token.isNumeric()) {
      parser.skipChildren();
      return null;
    }
    return Json.unlessBlank(parser.getText());
  }
}
