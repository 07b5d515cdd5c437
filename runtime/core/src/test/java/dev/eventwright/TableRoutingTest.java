package dev.eventwright;

import static dev.eventwright.ItemChange.Kind.INSERT;
import static dev.eventwright.ItemChange.Kind.MODIFY;
import static dev.eventwright.ItemChange.Kind.REMOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.eventwright.transport.IdempotencyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableRoutingTest extends ConsumerFixture {
  private final List<String> routed = new ArrayList<>();
  private final PipelineBuilder stream =
      ConsumerPipeline.builder("ledger").environment(Map.of()).timing(timing);

  @Test
  void aRecordIsAnEventWhoseItemIsThePayload() {
    FaultyStore store = new FaultyStore();
    List<Duration> lags = new ArrayList<>();
    consumer
        .idempotencyStore(store)
        .hooks(
            new EventHooks() {
              @Override
              public void onDelivery(DeliveryReport report) {
                lags.add(report.lag());
              }
            });
    ChangedItem record = new ChangedItem("orders", MODIFY);

    assertThat(describe(consumer.build().process(List.of(record))))
        .containsExactly("ACKNOWLEDGE HANDLED");

    Envelope envelope = contexts.get(0).envelope();
    assertThat(seenIds()).containsExactly("a");
    assertThat(List.of(envelope.eventId(), envelope.eventType(), envelope.source()))
        .containsExactly("r-1", "Order.Created", "orders");
    assertThat(envelope.timestamp()).isEqualTo("2026-01-02T03:03:00Z");
    assertThat(contexts.get(0).itemChange()).contains(record);
    assertThat(store.keys).extracting(IdempotencyStore.Key::value).containsExactly("orders:r-1");
    assertThat(lags).containsExactly(Duration.ofMinutes(1));
  }

  @ParameterizedTest
  @CsvSource({
    "orders, orders, orders-dev",
    "orders*, orders, my-orders",
    "*-dev, orders-dev, orders-dev2",
    "orders, orders, Orders",
    "a.b, a.b, aXb",
    "a*a, aa, a",
    "*ab*ba*, abba, aba",
    "a*b*c, a.b.c, a.c",
    "*z*z, zz, az"
  })
  void aStarStandsForAnyText(String pattern, String matching, String other) {
    route(pattern, INSERT);

    assertThat(run(new ChangedItem(matching, INSERT), new ChangedItem(other, INSERT)))
        .containsExactly("ACKNOWLEDGE HANDLED", "NEEDS_TRANSPORT_RETRY UNKNOWN_TYPE");
  }

  @Test
  void aTableThatNoRouteNamesIsKeptAndAKindThatIsLeftOutIsNot() {
    consumer.onTable("bills", Set.of(INSERT), Order.SHIPPED, handler);
    List<ChangedItem> records =
        List.of(new ChangedItem("bills", REMOVE), new ChangedItem("bills-v2", INSERT));

    assertThat(describe(consumer.build().process(records)))
        .containsExactly("ACKNOWLEDGE UNKNOWN_TYPE", "DEAD_LETTER UNKNOWN_TYPE");
    assertThat(describe(consumer.skipUnknownTypes().build().process(records)))
        .containsExactly("ACKNOWLEDGE UNKNOWN_TYPE", "DISCARD UNKNOWN_TYPE");
  }

  @Test
  void aNameOutranksAPatternThenMoreFixedTextThenFewerKindsThenTheEarlierRoute() {
    route("*", INSERT);
    route("*o*d*", INSERT);
    route("ord*", INSERT, MODIFY, REMOVE);
    route("*ers", INSERT, MODIFY, REMOVE);
    route("ord*", REMOVE);
    route("orders*", MODIFY);
    route("orders", MODIFY, REMOVE);

    run(
        new ChangedItem("orders", MODIFY),
        new ChangedItem("orders2", MODIFY),
        new ChangedItem("orders2", REMOVE),
        new ChangedItem("orders", INSERT),
        new ChangedItem("old", INSERT),
        new ChangedItem("bills", INSERT));

    assertThat(routed)
        .containsExactly(
            "orders [MODIFY, REMOVE]",
            "orders* [MODIFY]",
            "ord* [REMOVE]",
            "ord* [INSERT, MODIFY, REMOVE]",
            "*o*d* [INSERT]",
            "* [INSERT]");
  }

  @Test
  void starsAddNothingToAPatternsRank() {
    route("*o*d*", INSERT);
    route("ord*", INSERT);

    run(new ChangedItem("orders", INSERT));

    assertThat(routed).containsExactly("ord* [INSERT]");
  }

  @Test
  void besideTableRoutesOnlyAHandlerOfADynamoDbContractGetsTheRest() {
    consumer.onTable("bills", Set.of(INSERT), Order.SHIPPED, handler);

    assertThat(describe(consumer.build().process(List.of(new ChangedItem("orders", INSERT, null)))))
        .containsExactly("DEAD_LETTER UNKNOWN_TYPE");
    consumer.on(new Order.Codec("Order.Changed", "1.0.0", Transport.DYNAMODB), handler);
    assertThat(describe(consumer.build().process(List.of(new ChangedItem("orders", INSERT)))))
        .containsExactly("ACKNOWLEDGE HANDLED");
    assertThat(seen).isEmpty();
  }

  @Test
  void deadLettersARecordThatIsMalformedInvalidOrHasSeveralHandlers() {
    consumer
        .build()
        .process(
            List.of(
                new ChangedItem("orders", INSERT, null), new ChangedItem("orders", INSERT, "{}")));
    consumer.on(Order.SHIPPED, handler).build().process(List.of(new ChangedItem("orders", INSERT)));

    assertThat(deadLetters)
        .extracting(letter -> letter.reason() + " " + letter.error())
        .containsExactly(
            "UNREADABLE The message has an attribute value that is past a limit, or not in DynamoDB's format",
            "INVALID Invalid Order.Created: /id is required (required)",
            "UNREADABLE The message could go to several handlers. Give each a table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "arn:aws:dynamodb", "orders.+", "commandé"})
  void refusesWhatNoTableIsCalled(String table) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> route(table, INSERT))
        .withMessageStartingWith("\"" + table + "\" matches no table.");
  }

  @Test
  void refusesARouteThatTakesNothingOrIsAsSpecificAsOneThatItOverlaps() {
    route("_a.b", INSERT, MODIFY);
    route("_a.b", INSERT);
    route("_a.b", MODIFY);

    assertThatIllegalStateException()
        .isThrownBy(() -> route("_a.b", MODIFY, REMOVE))
        .withMessage("Two routes take the same changes of _a.b. Narrow one, or remove it.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> route("orders"))
        .withMessage("The route for orders takes no kind of change.");
  }

  private void route(String table, ItemChange.Kind... kinds) {
    stream.onTable(
        table,
        Set.of(kinds),
        Order.CONTRACT,
        (order, context) -> routed.add(table + " " + List.of(kinds)));
  }

  private List<String> run(ChangedItem... records) {
    return describe(stream.build().process(List.of(records)));
  }
}
