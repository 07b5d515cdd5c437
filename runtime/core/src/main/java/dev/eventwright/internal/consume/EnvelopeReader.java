package dev.eventwright.internal.consume;

import static dev.eventwright.internal.consume.ReceivedEvent.ABSENT;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.eventwright.InvalidEventException;
import dev.eventwright.internal.TraceHeaders;
import dev.eventwright.internal.json.ExpectedNames;
import dev.eventwright.internal.json.Json;
import dev.eventwright.internal.json.JsonCursor;
import dev.eventwright.internal.json.Payloads;
import dev.eventwright.internal.text.Timestamps;
import dev.eventwright.spi.ContractCodec;
import dev.eventwright.transport.Delivery;
import java.io.IOException;
import java.nio.CharBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the event in a message body: a full or compact envelope, bare or inside an SNS notification
 * or an EventBridge event, with or without the enhanced bus's metadata.
 *
 * <p>Keys come in any order, so an instance gathers the members of one JSON object, and then sees
 * which of those it was. A payload that follows its type and version is bound in the same pass; any
 * other is skipped, and read from its offset afterwards.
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

  private final Router router;
  private final JsonParser parser;
  private final int wrappers;
  private final ReceivedEvent event;

  private boolean hasPayload;
  private @Nullable Route<?> boundRoute;
  private @Nullable String topLevelCorrelationId;

  private @Nullable String compactType;
  private @Nullable String compactVersion;
  private @Nullable String compactService;

  private @Nullable String snsType;
  private @Nullable String snsMessage;
  private Map<String, String> snsAttributes = Map.of();

  private @Nullable String busId;
  private @Nullable Instant busTime;
  private @Nullable String detailType;
  private @Nullable String detailText;
  private @Nullable EnvelopeReader detail;
  private int detailOffset = ABSENT;

  private @Nullable EnvelopeReader data;
  private boolean hasSystemMetadata;
  private boolean replay;

  private EnvelopeReader(Router router, JsonParser parser, CharSequence text, int wrappers) {
    this.router = router;
    this.parser = parser;
    this.wrappers = wrappers;
    this.event = new ReceivedEvent(text);
  }

  /** Returns the delivery's event, with its payload bound if {@code router} has a route. */
  static ReceivedEvent read(Delivery delivery, Router router) throws UnreadableException {
    if (delivery instanceof StreamDelivery record) {
      return ItemReader.read(record, router);
    }
    CharSequence body =
        delivery instanceof BufferedDelivery buffered ? buffered.borrowBody() : delivery.body();
    ReceivedEvent event = read(body, router);
    if (event.text instanceof CharBuffer) {
      event.lender = delivery;
    }
    return event;
  }

  static ReceivedEvent read(CharSequence body, Router router) throws UnreadableException {
    try {
      boolean marked = !body.isEmpty() && body.charAt(0) == '\uFEFF';
      return read(marked ? body.toString().substring(1) : body, router, 0);
    } catch (IOException malformed) {
      throw new UnreadableException(Payloads.describe(malformed).message());
    }
  }

  /** Binds an object that is a payload by itself, and takes the ids that it carries. */
  static ReceivedEvent readBarePayload(String json, @Nullable Route<?> route, Router router)
      throws UnreadableException {
    try (JsonParser parser = Json.parser(json, 0)) {
      parser.nextToken();
      return new EnvelopeReader(router, parser, json, 0)
          .asBarePayload(router.bestMajor(route, json));
    } catch (IOException pastLimits) {
      throw new UnreadableException(Payloads.describe(pastLimits).message());
    }
  }

  private static ReceivedEvent read(CharSequence text, Router router, int wrappers)
      throws IOException, UnreadableException {
    if (wrappers > MAX_WRAPPERS) {
      throw new UnreadableException("is wrapped more than " + MAX_WRAPPERS + " times");
    }
    EnvelopeReader object = null;
    String encoded = "";
    try (JsonParser parser = Json.parser(text, 0)) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_OBJECT) {
        object = new EnvelopeReader(router, parser, text, wrappers);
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
    return object != null ? object.resolve() : read(encoded, router, wrappers + 1);
  }

  private void readMembers() throws IOException, UnreadableException {
    ContractCodec<?> likely = router.firstCodec();
    int next = 0;
    for (String name = USUAL.next(parser, next); name != null; name = USUAL.next(parser, next)) {
      next = USUAL.after(name, next);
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
        case "correlationId" -> topLevelCorrelationId = scalar();
        case "type" -> compactType = scalar();
        case "version" -> compactVersion = scalar();
        case "service" -> compactService = scalar();
        case "Type" -> snsType = scalar();
        case "Message" -> snsMessage = scalar();
        case "MessageAttributes" -> snsAttributes = new JsonCursor(parser).textAttributes();
        case "Data" -> data = nested();
        case "SystemMetadata" -> readSystemMetadata();
        case "id" -> busId = scalar();
        case "time" -> busTime = instant();
        case "detail-type" -> detailType = scalar();
        case "detail" -> readDetail();
        default -> parser.skipChildren();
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
      bind(boundRoute, parser, event.text);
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
        case "correlationId" -> event.correlationId = scalar();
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

  private void readSystemMetadata() throws IOException {
    hasSystemMetadata = true;
    JsonCursor json = new JsonCursor(parser);
    for (String name = json.firstMember(); name != null; name = json.nextMember()) {
      if (name.equals("aws:DeliveryType")) {
        replay = json.text().equals("REPLAY");
      } else {
        json.skip();
      }
    }
  }

  private void readDetail() throws IOException, UnreadableException {
    if (parser.isExpectedStartObjectToken()) {
      detailOffset = offset();
      detail = nested();
    } else {
      detailText = scalar();
    }
  }

  /** Gathers the members of an object that may be, or hold, the envelope. */
  private @Nullable EnvelopeReader nested() throws IOException, UnreadableException {
    if (!parser.isExpectedStartObjectToken() || wrappers >= MAX_WRAPPERS) {
      parser.skipChildren();
      return null;
    }
    EnvelopeReader inner = new EnvelopeReader(router, parser, event.text, wrappers + 1);
    inner.readMembers();
    return inner;
  }

  private ReceivedEvent resolve() throws IOException, UnreadableException {
    if (isEnvelope()) {
      return asEnvelope();
    }
    if ("Notification".equals(snsType) && snsMessage != null) {
      ReceivedEvent inner = read(snsMessage, router, wrappers + 1);
      inner.wrapperAttributes = snsAttributes;
      return inner;
    }
    if (data != null && hasSystemMetadata) {
      ReceivedEvent inner = data.resolve();
      inner.replay = replay;
      return inner;
    }
    if (detail != null && detail.isEnvelope() && !onlyLooksLikeAnEnvelope(detail)) {
      return detail.asEnvelope();
    }
    if (detailType != null && detailText != null) {
      return read(detailText, router, wrappers + 1);
    }
    if (detailType != null && detail != null) {
      return asBusEventWithoutEnvelope(detailType);
    }
    String missing = type() == null ? "eventType" : hasPayload ? "eventVersion" : "payload";
    throw new UnreadableException("is not an event: it has no " + missing);
  }

  /** A partner's payload may well have members named type, version and payload. */
  private boolean onlyLooksLikeAnEnvelope(EnvelopeReader inner) {
    String innerType = inner.type();
    return innerType != null
        && !router.knows(innerType)
        && !router.skips(innerType)
        && inner.event.eventId == null
        && inner.compactService == null
        && detailType != null
        && router.knows(detailType);
  }

  private boolean isEnvelope() {
    return hasPayload && type() != null && version() != null;
  }

  private @Nullable String type() {
    return event.eventType != null ? event.eventType : compactType;
  }

  private @Nullable String version() {
    return event.eventVersion != null ? event.eventVersion : compactVersion;
  }

  private ReceivedEvent asEnvelope() throws IOException, UnreadableException {
    event.eventType = type();
    event.eventVersion = version();
    event.producerEventId = event.eventId;
    if (event.source == null) {
      event.source = compactService;
    }
    if (event.correlationId == null) {
      event.correlationId = topLevelCorrelationId;
    }
    Route<?> route = router.find(event.eventType(), event.eventVersion, event.source);
    if (boundRoute == null) {
      bindAt(event.payloadOffset, route);
    } else if (route == null || route.codec() != boundRoute.codec()) {
      throw new UnreadableException("names two event types or versions");
    }
    return event;
  }

  /** AWS services and partners put the payload itself in {@code detail}. */
  private ReceivedEvent asBusEventWithoutEnvelope(String type) throws UnreadableException {
    ReceivedEvent bare =
        readBarePayload(rest(detailOffset), router.find(type, null, event.source), router);
    bare.eventId = busId;
    bare.eventType = type;
    bare.timestamp = busTime;
    bare.source = event.source;
    return bare;
  }

  private ReceivedEvent asBarePayload(@Nullable Route<?> route) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      switch (name) {
        case "meta" -> readMeta();
        case "correlationId" -> topLevelCorrelationId = scalar();
        case "eventId" -> event.producerEventId = scalar();
        default -> parser.skipChildren();
      }
    }
    if (event.correlationId == null) {
      event.correlationId = topLevelCorrelationId;
    }
    bindAt(0, route);
    return event;
  }

  private void bindAt(int offset, @Nullable Route<?> route) throws IOException {
    if (route != null) {
      // The parser refuses a bare number that a comma follows, and any number is as wrong as 0.
      char first = event.text.charAt(offset);
      String rest = first == '-' || Character.isDigit(first) ? "0" : rest(offset);
      try (JsonParser payload = Json.parser(rest, 0)) {
        payload.nextToken();
        bind(route, payload, rest);
      }
    }
  }

  private void bind(Route<?> route, JsonParser payload, CharSequence text) throws IOException {
    event.major = route.codec().major();
    try {
      event.call = route.bind(payload, text);
    } catch (InvalidEventException invalid) {
      event.invalid = invalid;
    }
  }

  private String rest(int offset) {
    return event.text.subSequence(offset, event.text.length()).toString();
  }

  private int offset() {
    return (int) parser.currentTokenLocation().getCharOffset();
  }

  /** Returns an ISO 8601 time with an offset. Anything else counts as left out. */
  private @Nullable Instant instant() throws IOException {
    if (!parser.hasToken(JsonToken.VALUE_STRING)) {
      parser.skipChildren();
      return null;
    }
    OffsetDateTime time =
        Timestamps.parseDateTime(
            parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
    try {
      // Java's own toString leaves out zero seconds, which RFC 3339 does not allow.
      return (time != null ? time : OffsetDateTime.parse(parser.getText())).toInstant();
    } catch (DateTimeException notATime) {
      return null;
    }
  }

  /** Does what {@link #scalar()} does, and returns {@code likely} in place of a copy of it. */
  private @Nullable String scalar(@Nullable String likely) throws IOException {
    return likely != null && Json.spells(parser, likely) ? likely : scalar();
  }

  /** Returns a string or a number as text. Anything else, or a blank, counts as left out. */
  private @Nullable String scalar() throws IOException {
    JsonToken token = parser.currentToken();
    if (token != JsonToken.VALUE_STRING && !token.isNumeric()) {
      parser.skipChildren();
      return null;
    }
    String value = parser.getText();
    return value.isBlank() ? null : value;
  }
}
