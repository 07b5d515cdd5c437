package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Generated names are users' API: a change to an expected value here breaks their programs. */
class NamingTest {
  private static final String JAVA_WORDS =
      """
      abstract assert boolean break byte case catch char class const continue default do double
      else enum extends final finally float for goto if implements import instanceof int interface
      long native new package private protected public return short static strictfp super switch
      synchronized this throw throws transient try void volatile while true false null _ var yield
      record sealed permits when wait notify notifyAll hashCode toString clone finalize getClass
      equals java dev events builder build toBuilder in out name value values text other validation
      item variant tag entry that CONTRACT additionalProperties
      """;
  private static final String TYPE_NAMES =
      """
      String List Map Object Builder Patch Objects Optional Override Deprecated Nullable UUID Long
      Integer Boolean Record Enum Exception JsonValue Bytes Generated NullMarked EventContract
      EventContext Violation Formats PayloadValues StringJoiner ArrayList BigDecimal Transport Con
      IllegalStateException SuppressWarnings Double Void
      """;

  @ParameterizedTest
  @CsvSource({
    "ship_to, shipTo, ShipTo, SHIP_TO",
    "on hold, onHold, OnHold, ON_HOLD",
    "ORDER_ID, orderId, OrderId, ORDER_ID",
    "HTTPStatus, httpStatus, HTTPStatus, HTTP_STATUS",
    "userID, userID, UserID, USER_ID",
    "_links, links, Links, LINKS",
    "+1, plus1, Plus1, PLUS_1",
    "-1, minus1, Minus1, MINUS_1",
    "3d, _3d, Value3d, _3D",
    "*, asterisk, Asterisk, ASTERISK",
    "'', empty, Empty, EMPTY",
    "class, class_, Class, CLASS",
    "hashCode, hashCode_, HashCode, HASH_CODE",
    "builder, builder_, BuilderType, BUILDER",
    "café, café, Cafe, CAFÉ",
    "名, 名, U540D, 名"
  })
  void aWireNameGivesAMemberATypeAndAConstant(
      String wireName, String member, String type, String constant) {
    assertThat(Identifiers.member(wireName)).isEqualTo(member);
    assertThat(Identifiers.type(wireName)).isEqualTo(type);
    assertThat(Identifiers.constant(wireName)).isEqualTo(constant);
  }

  @ParameterizedTest
  @CsvSource({
    "Lines, Line",
    "Entries, Entry",
    "Addresses, Address",
    "Statuses, Status",
    "Status, StatusItem",
    "Series, SeriesItem",
    "TimeSeries, TimeSeriesItem",
    "Movies, Movie",
    "Cookies, Cookie",
    "Aliases, Alias",
    "Analyses, Analysis",
    "Indices, Index",
    "Buses, Bus",
    "Branches, Branch",
    "Caches, Cache",
    "Responses, Response",
    "Warehouses, Warehouse",
    "Licenses, License",
    "Metrics, Metric",
    "Children, Child",
    "Potatoes, PotatoesItem",
    "Valves, Valve",
    "News, NewsItem",
    "URLs, Url",
    "OrderIds, OrderId",
    "Data, DataItem"
  })
  void anItemIsNamedAfterItsList(String list, String item) {
    assertThat(ItemNames.of(list, "Item")).isEqualTo(item);
  }

  @Test
  void everyWordThatJavaOrGeneratedCodeUsesWorksAsAProperty() {
    String json = words(JAVA_WORDS).map("'%1$s':'%1$s'"::formatted).collect(joining(",", "{", "}"));
    Compiled code =
        Compiled.of(
            eachWord("Plain.Set", JAVA_WORDS, "'%s': {type: string, x-sensitive: true}"),
            eachWord("Enum.Set", JAVA_WORDS, "'%1$s': {enum: ['%1$s'], default: '%1$s'}"));

    assertThat(code.rewrite("PlainSet", json)).isEqualTo(json);
    assertThat(code.rewrite("EnumSet", "{}")).isEqualTo(json);
  }

  @Test
  void aNestedOrSharedTypeMayHaveTheNameOfOneThatGeneratedCodeUses() {
    String kinds =
        """
        s: {type: string, format: email, x-sensitive: true, deprecated: true}
        u: {type: string, format: uuid}
        l: {type: array, items: {type: number}}
        m: {type: object, additionalProperties: {type: integer}}
        p: {type: [boolean, 'null'], x-keep-null: true}
        e: {enum: [x]}
        j: {not: {const: 1}}
        """;
    String object = "{type: object, properties: {s: {type: string}}}";
    String json =
        words(TYPE_NAMES).map("'%s':{'s':'x'}"::formatted).collect(joining(",", "{", ",'l':[1]}"));
    String shared = words(TYPE_NAMES).map(name -> name + ": " + object).collect(joining("\n"));
    Compiled code =
        new Compiled(
            Sources.of(
                Map.of(
                    "nested.yaml",
                    eachWord("Nested.Set", TYPE_NAMES, "%s: " + object) + kinds.indent(4),
                    "shared.yaml",
                    eachWord("Shared.Set", TYPE_NAMES, "%1$s: {$ref: 'types.yaml#/$defs/%1$s'}")
                        + kinds.indent(4),
                    "types.yaml",
                    "$defs:\n" + shared.indent(2))));

    assertThat(code.sources.types()).contains("String", "List", "BuilderType");
    assertThat(code.rewrite("NestedSet", json)).isEqualTo(json);
    assertThat(code.rewrite("SharedSet", json)).isEqualTo(json);
  }

  @Test
  void namesThatCollideAreNumberedWhateverTheirOrder() {
    Compiled code =
        Compiled.of(
            withProperties(
                "One.Set",
                """
                ship_to: {type: string}
                shipTo: {type: integer}
                state: {enum: [on hold, on-hold, 3d, '']}
                """),
            withProperties(
                "Two.Set",
                """
                state: {enum: [on-hold, on hold]}
                shipTo: {type: integer}
                ship_to: {type: string}
                ship-to: {type: boolean, x-java-name: shipped}
                """));

    assertThat(code.components("OneSet"))
        .containsExactly("String shipTo2", "Long shipTo", "State state");
    assertThat(code.components("TwoSet"))
        .containsExactly("State state", "Long shipTo", "String shipTo2", "Boolean shipped");
    assertThat(code.constants("OneSet.State"))
        .containsExactly("ON_HOLD", "ON_HOLD_2", "_3D", "EMPTY");
    assertThat(code.constants("TwoSet.State")).containsExactly("ON_HOLD_2", "ON_HOLD");
    for (String state : List.of("on hold", "on-hold", "3d", "")) {
      String json = "{'ship_to':'a','shipTo':1,'state':'" + state + "'}";
      assertThat(code.rewrite("OneSet", json)).isEqualTo(json);
    }
  }

  @Test
  void eachMajorHasItsOwnTypesFromItsNewestVersion() {
    String first = withProperties("job.stage_changed", "id: {type: string}");
    Sources sources =
        Sources.of(
            first,
            first.replace("1.0.0", "1.10.0"),
            first.replace("1.0.0", "1.9.0"),
            first.replace("1.0.0", "2.0.0").replace("sqs", "dynamodb"));

    assertThat(sources.types())
        .contains(
            "JobStageChanged",
            "JobStageChangedHandler",
            "JobStageChangedPublisher",
            "JobStageChangedValidator",
            "JobStageChangedV2",
            "JobStageChangedV2Handler")
        .doesNotContain("JobStageChangedV2Publisher");
    assertThat(sources.source("JobStageChangedCodec")).contains("\"1.10.0\"");
  }

  @Test
  void aSharedSchemaIsOneTypeAndRivalsAreAllQualified() {
    String object = "{type: object, properties: {id: {type: string}}}";
    String properties =
        "total: {$ref: money.yaml}\na: {$ref: billing/item.yaml}\nb: {$ref: stock/item.yaml}";
    Sources sources =
        Sources.of(
            Map.of(
                "a.yaml", withProperties("A.Set", properties),
                "b.yaml", withProperties("B.Set", "price: {$ref: money.yaml}"),
                "money.yaml", object,
                "billing/item.yaml", object,
                "stock/item.yaml", object));

    Compiled code = new Compiled(sources);

    assertThat(code.components("ASet"))
        .containsExactly("Money total", "BillingItem a", "StockItem b");
    assertThat(code.type("BSet").getRecordComponents()[0].getType()).isEqualTo(code.type("Money"));
  }

  @Test
  void twoEventsThatNeedOneNameAreAnErrorThatJavaNameSettles() {
    String one = withProperties("Order.Created", "id: {type: string}");
    String other = withProperties("order.created_handler", "id: {type: string}");

    assertThat(Sources.of(one, other).reported())
        .containsExactly(
            "11 JAVA_NAME_CONFLICT: order.created_handler 1.0.0 and Order.Created 1.0.0"
                + " (events.yaml:1:1) both need the Java name OrderCreatedHandler.");
    assertThat(Sources.of(one, "javaName: Hired\n" + other).types())
        .contains("Hired", "HiredHandler", "OrderCreatedHandler");
  }

  private static String eachWord(String eventType, String words, String property) {
    return withProperties(eventType, words(words).map(property::formatted).collect(joining("\n")));
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.strip().split("\\s+"));
  }
}
