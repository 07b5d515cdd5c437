package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.contract;
import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A value that its schema describes gets a type, or else a warning that says why not. */
class DescribedValuesTest {
  private static final Compiled CODE =
      Compiled.of(
          contract(
              "Parcel.Sent",
              """
              type: object
              properties: {kind: {type: string}, insured: {type: boolean}}
              if: {required: [kind], properties: {kind: {const: box}}}
              then: {required: [grams], properties: {grams: {type: integer}}}
              else: {properties: {stamp: {type: object, properties: {cents: {type: integer}}}}}
              dependentSchemas: {insured: {properties: {policy: {type: string, x-sensitive: true}}}}
              """),
          contract(
              "Value.Set",
              """
              type: object
              properties:
                blood: {enum: [A, A+, A-, AB+, '>=5', C#, a/b, a-b, image/svg+xml]}
                level: {type: integer, enum: [1, 2], x-enum-varnames: [LOW, veryHigh]}
                raid: {oneOf: [{const: 0, title: Striped}, {const: 1, title: Mirrored}]}
                radio: {anyOf: [{enum: [LTE, WIFI]}, {type: string}]}
                hash: {type: integer, format: uint64}
                count: {type: integer, minimum: 0}
                labels: {type: object, patternProperties: {'.*': {type: string}}}
                owner: {allOf: [{$ref: '#/$defs/Owner'}], nullable: true}
                buyer: {$ref: '#/$defs/Owner', nullable: true}
                point: {type: array, prefixItems: [{type: number}, {type: number, maximum: 90}], maxItems: 2}
              $defs:
                Owner: {type: object, properties: {name: {type: string}}}
              """),
          contract(
              "Query.Run",
              "{type: object, properties: {id: {type: string}}, additionalProperties: true}"));

  @Test
  void aPropertyOfABranchIsTypedAndNullable() {
    assertThat(CODE.components("ParcelSent"))
        .containsExactly(
            "String kind", "Boolean insured", "Long grams", "Stamp stamp", "String policy");
    assertThat(CODE.read("ParcelSent", "{'kind':'box','grams':5,'policy':'p-1'}"))
        .hasToString("ParcelSent[kind=box, insured=null, grams=5, stamp=null, policy=***]");
  }

  @Test
  void whereItsBranchDoesNotApplyAPropertyMayHoldAnything() {
    assertThat(CODE.rewrite("ParcelSent", "{'kind':'letter','grams':'few'}"))
        .isEqualTo("{'kind':'letter'}");
    assertThat(CODE.violations("ParcelSent", "{'kind':'box','grams':'few'}"))
        .containsExactly("/grams type");
  }

  @Test
  void constantsTakeTheGivenNamesAndSpellOutSymbols() {
    assertThat(CODE.constants("ValueSet.Blood"))
        .containsExactly(
            "A",
            "A_PLUS",
            "A_MINUS",
            "AB_PLUS",
            "GREATER_THAN_EQUAL_5",
            "C_SHARP",
            "A_SLASH_B",
            "A_B",
            "IMAGE_SVG_XML");
    assertThat(CODE.constants("ValueSet.Level")).containsExactly("LOW", "VERY_HIGH");
    assertThat(CODE.constants("ValueSet.Raid")).containsExactly("STRIPED", "MIRRORED");
  }

  @Test
  void anEnumOrAnyStringIsAnExtensibleEnum() {
    assertThat(CODE.constants("ValueSet.Radio")).containsExactly("LTE", "WIFI");
    assertThat(CODE.rewrite("ValueSet", "{'radio':'5G'}")).isEqualTo("{'radio':'5G'}");
  }

  @Test
  void openApiKeywordsAndClosedTuplesGetTheirTypes() {
    assertThat(CODE.components("ValueSet"))
        .contains(
            "BigInteger hash",
            "Owner owner",
            "Owner buyer",
            "List<BigDecimal> point",
            "Map<String, String> labels");
    assertThat(CODE.rewrite("ValueSet", "{'hash':10000000000000000000,'owner':null,'buyer':null}"))
        .isEqualTo("{'hash':10000000000000000000}");
    assertThat(CODE.violations("ValueSet", "{'hash':-1,'point':[100,100]}"))
        .containsExactly("/hash minimum", "/point/1 maximum");
  }

  @Test
  void aNumberPastALongSaysHowToHoldIt() {
    assertThatThrownBy(() -> CODE.read("ValueSet", "{'count':10000000000000000000}"))
        .hasMessageContaining(
            "must fit in a signed 64-bit integer, unless the contract says format: uint64");
  }

  @Test
  void invitedMembersAreKeptButCannotBeAdded() throws ReflectiveOperationException {
    String json = "{'id':'o-1','query':'SELECT 1'}";
    String edited =
        """
        QueryRun run = QueryRun.CONTRACT.fromJson("{\\"limit\\":1}".getBytes());
        return new String(QueryRun.CONTRACT.toJson(run.toBuilder().id("o-2").build()));
        """;

    assertThat(CODE.rewrite("QueryRun", json)).isEqualTo(json);
    assertThat(CODE.read("QueryRun", json))
        .hasToString("QueryRun[id=o-1, additionalProperties=***]");
    assertThat(Compiled.run(CODE.sources, edited)).isEqualTo("{\"id\":\"o-2\",\"limit\":1}");
    assertThat(CODE.type("QueryRun.Builder").getDeclaredMethods())
        .extracting(Method::getName)
        .containsExactlyInAnyOrder("id", "build");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {type: array, items: [{type: string}]} | UNTYPED_VALUE: A list of one schema describes only the first item
          {type: array, prefixItems: [{type: string}, {type: integer}]} | UNTYPED_VALUE: The items are JsonValues in Java
          {type: object, patternProperties: {'^x': {type: string}}} | UNTYPED_VALUE: These members are JsonValues in Java
          {type: array, items: {$ref: '#/properties/a'}} | UNTYPED_VALUE: This is a JsonValue in Java
          {type: object, properties: {b: {}}, if: {required: [c]}, then: {properties: {b: {properties: {d: {}}}}}} | UNTYPED_VALUE: "b" is untyped JSON
          {type: object, allOf: [{additionalProperties: false}, {properties: {miles: {type: integer}}}]} | PROPERTY_IMPOSSIBLE: No payload can have "miles"
          """)
  void aValueThatGetsNoTypeHasOneWarning(String schema, String warning) {
    assertThat(Sources.of(withProperties("Some.Set", "a: " + schema)).reported())
        .singleElement()
        .asString()
        .startsWith("8 " + warning);
  }

  @Test
  void aValueThatIsOpenOrForbiddenOnPurposeHasNone() {
    assertThat(
            Sources.of(withProperties("Some.Set", "a: {}\nb: {type: object}\nc: false")).reported())
        .isEmpty();
  }

  @Test
  void anUpcasterStatesOnlyWhatDiffers() throws ReflectiveOperationException {
    String first =
        withProperties(
            "Order.Placed",
            """
            total: {type: integer}
            from: {type: object, properties: {from: {type: string, deprecated: true}}}
            lines: {type: array, items: {type: object, properties: {size: {enum: [s, m]}}}}
            stock: {type: object, additionalProperties: {type: [string, integer]}}
            """);
    String second =
        first.replace("1.0.0", "2.0.0").replace("total: {type: integer}", "total: {type: string}");
    String statements =
        """
        OrderPlaced old = OrderPlaced.CONTRACT.fromJson(
            "{'total':5,'from':{'from':'x'},'lines':[{'size':'m'}],'stock':{'a':1}}".replace('\\'', '"').getBytes());
        OrderPlacedV2.Line line = OrderPlacedV2.Line.from(old.lines().get(0));
        return line + new String(OrderPlacedV2.CONTRACT.toJson(OrderPlacedV2.builderFrom(old).total("5 EUR").build())).replace('"', '\\'');
        """;

    assertThat(Compiled.run(Sources.of(first, second), statements))
        .isEqualTo(
            "Line[size=M]{'total':'5 EUR','from':{'from':'x'},'lines':[{'size':'m'}],'stock':{'a':1}}");
  }
}
