package dev.eventwright;

import static dev.eventwright.Arrival.quoted;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvelopeReadingTest extends ConsumerFixture {
  private static final List<String> MEMBERS =
      List.of(
          "'eventId':'e-1'",
          "'eventType':'Order.Created'",
          "'eventVersion':'1.3.0'",
          "'timestamp':'2026-01-01T00:00:00.000Z'",
          "'source':'orders'",
          "'idempotencyKey':'k-1'",
          "'payload' : { 'id':'a', 'meta':{'eventType':'inner'} }",
          "'unknown':[{'payload':1}]",
          "'meta':\r\n {'correlationId':'c-1','tenantId':'t','traceId':'r','causationId':'p','x':[1]}");
  private static final String ENVELOPE = "{" + String.join(",", MEMBERS) + "}";

  @ParameterizedTest
  @Tag("slow")
  @ValueSource(ints = {0, 3_990, 70_000})
  void readsKeysInAnyOrderInShortAndLongBodies(int padding) {
    Random random = new Random(padding);
    for (int round = 0; round < 200; round++) {
      List<String> members = new ArrayList<>(MEMBERS);
      members.add("'pad':'" + "é".repeat(padding + round) + "'");
      Collections.shuffle(members, random);

      assertReadInFull(Message.of("{" + String.join(",", members) + "}"));
    }
  }

  static Stream<String> wrapped() {
    String busEvent = "{'version':'0','id':'b-1','detail-type':'x','source':'bus','detail':%s}";
    String notification = "{'Message':%s,'Type':'Notification','MessageId':'n-1'}";
    return Stream.of(
        "\uFEFF" + ENVELOPE + "\r\n",
        quoted(ENVELOPE),
        busEvent.formatted(ENVELOPE),
        busEvent.formatted(quoted(ENVELOPE)),
        "{'Data':%s,'Metadata':{},'SystemMetadata':{}}".formatted(busEvent.formatted(ENVELOPE)),
        "{'SystemMetadata':{'aws:EventId':'x'},'Data':%s}".formatted(ENVELOPE),
        notification.formatted(quoted(ENVELOPE)),
        notification.formatted(quoted(busEvent.formatted(ENVELOPE))));
  }

  @ParameterizedTest
  @MethodSource("wrapped")
  void findsTheEnvelopeInsideItsWrappers(String body) {
    assertReadInFull(Message.of(body));
  }

  @Test
  void readsTheCompactForm() {
    process(
        Message.of(
            "{'type':'Order.Created','payload':{'id':'a'},'timestamp':1767225600,"
                + "'service':'jobs','version':'1.0'}"));

    Envelope envelope = contexts.get(0).envelope();
    assertThat(seenIds()).containsExactly("a");
    assertThat(envelope.source()).isEqualTo("jobs");
    assertThat(envelope.eventId()).isNull();
    assertThat(envelope.timestamp()).isNull();
    assertThat(envelope.meta()).hasToString("{}");
  }

  @Test
  void readsATimestampWithoutSecondsAndPassesOverOneThatIsNoTime() {
    String envelope =
        "{'eventType':'Order.Created','eventVersion':'1.0.0','timestamp':%s,'payload':{'id':'a'}}";

    for (String time : List.of("'2026-01-01T02:00+02:00'", "'yesterday'", "1767225600", "[{}]")) {
      process(Message.of(envelope.formatted(time)));
    }

    assertThat(contexts)
        .extracting(context -> String.valueOf(context.envelope().timestamp()))
        .containsExactly("2026-01-01T00:00:00Z", "null", "null", "null");
  }

  @Test
  void bindsTheDetailOfABusEventThatHasNoEnvelope() {
    Message event =
        Message.of(
            "{'version':'0','id':'b-1','detail':{'id':'a','type':'x','version':'7'},"
                + "'detail-type':'Order.Created','source':'aws.x','time':'2026-01-01T00:00:00Z'}");

    process(event);

    Envelope envelope = contexts.get(0).envelope();
    assertThat(seenIds()).containsExactly("a");
    assertThat(envelope.eventId()).isEqualTo("b-1");
    assertThat(envelope.eventVersion()).isNull();
    assertThat(envelope.source()).isEqualTo("aws.x");
    assertThat(envelope.timestamp()).isEqualTo("2026-01-01T00:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      textBlock =
          """
          `'type':'x'`,                    ACKNOWLEDGE HANDLED
          `'eventType':'x'`,               ACKNOWLEDGE HANDLED
          `'type':'x','service':'s'`,      DEAD_LETTER UNKNOWN_TYPE
          `'eventType':'x','eventId':'e'`, DEAD_LETTER UNKNOWN_TYPE
          """)
  void tellsADetailThatLooksLikeAnEnvelopeFromOne(String members, String outcome) {
    String detail = "{'id':'a','version':1,'payload':{}," + members + "}";

    assertThat(process(Message.of("{'detail-type':'Order.Created','detail':" + detail + "}")))
        .containsExactly(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                    | is not a JSON object
          [1]                                   | is not a JSON object
          {'a':1,                               | is not valid JSON at line 1, column 8
          {} {}                                 | holds more than one JSON value
          {'id':'a'}                            | is not an event: it has no eventType
          {'eventType':[],'payload':{}}         | is not an event: it has no eventType
          {'eventType':'A','payload':{}}        | is not an event: it has no eventVersion
          {'eventType':'A','eventVersion':'1'}  | is not an event: it has no payload
          {'payload':{},'payload':{}}           | has two payloads
          {'eventType':'Order.Created','eventVersion':'1','payload':{'id':'a'},'eventVersion':'2'} | names two event types or versions
          """)
  void saysWhyAMessageIsUnreadable(String body, String problem) {
    assertThat(process(Message.of(body))).containsExactly("DEAD_LETTER UNREADABLE");
    assertThat(deadLetters.get(0).error()).isEqualTo("The message " + problem);
    assertThat(seen).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "7", "-1.5", "true", "'text'", "[{'id':'a'}]", "{}"})
  void aPayloadOfTheWrongShapeIsInvalidWhereverItStands(String payload) {
    assertThat(
            process(
                Message.of(Message.envelope("Order.Created", "1", payload)),
                Message.of(
                    "{'payload':" + payload + ",'eventType':'Order.Created','eventVersion':'1'}")))
        .containsExactly("DEAD_LETTER INVALID", "DEAD_LETTER INVALID");
  }

  @Test
  void neverHandlesAMessageThatIsCutShort() {
    for (int end = 0; end < ENVELOPE.length(); end++) {
      assertThat(process(Message.of(ENVELOPE.substring(0, end))))
          .containsExactly("DEAD_LETTER UNREADABLE");
    }
  }

  @Test
  void refusesNestingPastTheLimits() {
    process(
        Message.of("{'detail':".repeat(100_000)),
        Message.of(quoted(quoted(quoted(quoted(quoted(ENVELOPE)))))));

    assertThat(deadLetters.get(0).error()).startsWith("The message is past a limit");
    assertThat(deadLetters.get(1).error()).isEqualTo("The message is wrapped more than 4 times");
  }

  @Test
  void everyKindOfWrapperCountsTowardsTheFour() {
    String bus = "{'Data':%s,'SystemMetadata':{}}";
    String notification = "{'Type':'Notification','Message':%s}";
    String detail = "{'detail-type':'x','detail':%s}";

    for (UnaryOperator<String> wrapper :
        List.<UnaryOperator<String>>of(
            bus::formatted,
            inner -> notification.formatted(quoted(inner)),
            inner -> detail.formatted(quoted(inner)))) {
      List<Message> wrapped = Stream.iterate(ENVELOPE, wrapper).limit(6).map(Message::of).toList();

      assertThat(process(wrapped.get(4), wrapped.get(5)))
          .containsExactly("ACKNOWLEDGE HANDLED", "DEAD_LETTER UNREADABLE");
    }
  }

  @Test
  void onlyTheEnhancedBusCallsAnEventAReplay() {
    String bus = "{'SystemMetadata':{'a':{'b':[1]},'aws:DeliveryType':'%s'},'Data':%s}";

    process(
        Message.of(bus.formatted("REPLAY", ENVELOPE)),
        Message.of(bus.formatted("LIVE", ENVELOPE)),
        Message.of(ENVELOPE));

    assertThat(contexts).extracting(EventContext::isReplay).containsExactly(true, false, false);
  }

  private void assertReadInFull(Message message) {
    assertThat(process(message)).containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(seen.remove(0)).isEqualTo(new Order("a", "ann", 1));
    EventContext context = contexts.remove(0);
    Envelope e = context.envelope();
    assertThat(
            List.of(e.eventId(), e.eventType(), e.eventVersion(), e.source(), e.idempotencyKey()))
        .containsExactly("e-1", "Order.Created", "1.3.0", "orders", "k-1");
    assertThat(List.of(context.correlationId(), e.tenantId(), e.traceId(), e.causationId()))
        .containsExactly("c-1", "t", "r", "p");
    assertThat(e.timestamp()).isEqualTo("2026-01-01T00:00:00Z");
    assertThat(e.meta().toString()).startsWith("{\"correlationId\"").endsWith("\"x\":[1]}");
  }
}
