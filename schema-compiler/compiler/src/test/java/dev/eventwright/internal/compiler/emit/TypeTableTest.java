package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.contract;
import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of schema, its Java type, and what that type does to values. */
class TypeTableTest {
  private static final Compiled CODE =
      Compiled.of(
          withProperties(
              "Number.Set",
              """
              whole: {type: integer}
              small: {type: integer, format: int32}
              huge: {type: integer, maximum: 18446744073709551615}
              exact: {type: number}
              rough: {type: number, format: double}
              share: {type: number, format: double, minimum: 0, exclusiveMaximum: 1}
              """),
          withProperties(
              "Text.Set",
              """
              id: {type: string, format: uuid}
              at: {type: string, format: date-time}
              day: {type: string, format: date}
              blob: {type: string, contentEncoding: base64}
              mail: {type: string, format: email}
              lowerId: {type: string, format: uuid, pattern: '^[0-9a-f-]+$'}
              digit: {type: string, pattern: '[0-9]'}
              """),
          withProperties(
              "Choice.Made",
              """
              size: {enum: [s, m]}
              level: {enum: [1, -2]}
              channel: {type: string, x-extensible-enum: [web], maxLength: 5}
              ref: {type: [string, integer]}
              maybe: {oneOf: [{type: string}, {type: 'null'}]}
              payment:
                oneOf:
                  - {type: object, required: [kind, last], properties: {kind: {const: card}, last: {type: string}}}
                  - {type: object, required: [kind], properties: {kind: {const: cash}}}
              either:
                oneOf: [{type: object, required: [a]}, {type: object, required: [b]}]
              anything: {not: {const: 13}}
              """),
          withProperties(
              "Box.Packed",
              """
              lines: {type: array, items: {type: object, properties: {sku: {type: string}}}}
              counts: {type: object, additionalProperties: {type: integer}}
              free: {type: object}
              labels:
                type: object
                properties: {a: {type: integer}}
                additionalProperties: {type: integer}
              open: {type: object, properties: {a: {type: integer}}, additionalProperties: true}
              both:
                allOf:
                  - {type: object, required: [a], properties: {a: {type: number, minimum: 1}}}
                  - {properties: {a: {type: integer, maximum: 5}, b: {type: string}}}
              inner: {$ref: '#'}
              """),
          contract(
              "Note.Edited",
              """
              type: object
              required: [count, note]
              properties:
                count: {type: integer}
                note: {type: [string, 'null']}
                remark: {type: [string, 'null']}
                title: {type: [string, 'null'], x-keep-null: true}
                retries: {type: integer, default: 3}
              """));

  @Test
  void numbersGetTheNarrowestTypeThatHoldsThem() {
    assertThat(CODE.components("NumberSet"))
        .containsExactly(
            "Long whole",
            "Integer small",
            "BigInteger huge",
            "BigDecimal exact",
            "Double rough",
            "Double share");
  }

  @ParameterizedTest
  @CsvSource({
    "whole, 4102444800000, 4102444800000",
    "whole, 9223372036854775807, 9223372036854775807",
    "whole, 1.0, 1",
    "whole, 12e2, 1200",
    "huge, 18446744073709551615, 18446744073709551615",
    "exact, 12.50, 12.50",
    "exact, 0.1000000000000000000000000001, 0.1000000000000000000000000001",
    "rough, 0.25, 0.25"
  })
  void numbersKeepTheirValue(String name, String read, String written) {
    assertThat(CODE.rewrite("NumberSet", "{'" + name + "':" + read + "}"))
        .isEqualTo("{'" + name + "':" + written + "}");
  }

  @ParameterizedTest
  @CsvSource({
    "whole, 9223372036854775808, range",
    "whole, -9223372036854775809, range",
    "whole, 1e30, range",
    "whole, 1.5, type",
    "small, 2147483648, range",
    "huge, 18446744073709551616, maximum",
    "rough, 1e400, range"
  })
  void numbersNeverWrap(String name, String value, String rule) {
    assertThat(CODE.violations("NumberSet", "{'" + name + "':" + value + "}"))
        .containsExactly("/" + name + " " + rule);
  }

  @Test
  void doublesAreRoundedBeforeTheirBoundsAreChecked() {
    assertThat(CODE.violations("NumberSet", "{'share':0.99999999999999999999}"))
        .containsExactly("/share exclusiveMaximum");
    assertThat(CODE.rewrite("NumberSet", "{'share':-1e-400}")).isEqualTo("{'share':0.0}");
  }

  @Test
  void formatsGetTheirTypeUnlessAnotherRuleSeesTheSpelling() {
    assertThat(CODE.components("TextSet"))
        .containsExactly(
            "UUID id",
            "OffsetDateTime at",
            "LocalDate day",
            "Bytes blob",
            "String mail",
            "String lowerId",
            "String digit");
    String json =
        "{'id':'3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80','at':'2024-02-29T10:00:00+05:30',"
            + "'day':'2024-02-29','blob':'QUJD'}";
    assertThat(CODE.rewrite("TextSet", json)).isEqualTo(json);
  }

  @Test
  void everyViolationIsReported() {
    assertThat(CODE.violations("TextSet", "{'id':'1-1-1-1-1','day':'2023-02-29','mail':7}"))
        .containsExactly("/id format", "/day format", "/mail type");
  }

  @Test
  void aPatternMayMatchAnywhere() {
    assertThat(CODE.violations("TextSet", "{'digit':'a1b'}")).isEmpty();
    assertThat(CODE.violations("TextSet", "{'digit':'ab'}")).containsExactly("/digit pattern");
  }

  @Test
  void choicesBecomeEnumsAndSealedInterfaces() {
    assertThat(CODE.components("ChoiceMade"))
        .containsExactly(
            "Size size",
            "Level level",
            "Channel channel",
            "Ref ref",
            "String maybe",
            "Payment payment",
            "Either either",
            "JsonValue anything");
    assertThat(CODE.constants("ChoiceMade.Level")).containsExactly("VALUE_1", "VALUE_MINUS_2");
    assertThat(CODE.variants("ChoiceMade.Ref")).containsExactly("NumberValue", "StringValue");
    assertThat(CODE.variants("ChoiceMade.Payment")).containsExactly("Card", "Cash");
  }

  @Test
  void anExtensibleEnumKeepsAValueThatItDoesNotKnow() {
    assertThat(CODE.rewrite("ChoiceMade", "{'channel':'kiosk'}")).isEqualTo("{'channel':'kiosk'}");
    assertThat(CODE.violations("ChoiceMade", "{'channel':'pigeon','size':'xl'}"))
        .containsExactly("/channel maxLength", "/size enum");
  }

  @Test
  void aTagMayComeLast() {
    assertThat(CODE.rewrite("ChoiceMade", "{'payment':{'last':'42','kind':'card'}}"))
        .isEqualTo("{'payment':{'kind':'card','last':'42'}}");
    assertThat(CODE.violations("ChoiceMade", "{'payment':{'kind':'card'}}"))
        .containsExactly("/payment/last required");
    assertThat(CODE.violations("ChoiceMade", "{'payment':{'kind':'gold'}}"))
        .containsExactly("/payment/kind enum");
  }

  @Test
  void aJsonValueIsStillValidated() {
    assertThat(CODE.violations("ChoiceMade", "{'either':{'a':1,'b':2},'anything':13.0}"))
        .containsExactly("/either oneOf", "/anything not");
  }

  @Test
  void containersBecomeRecordsListsAndMaps() {
    assertThat(CODE.components("BoxPacked"))
        .containsExactly(
            "List<Line> lines",
            "Map<String, Long> counts",
            "Map<String, JsonValue> free",
            "Labels labels",
            "Open open",
            "Both both",
            "BoxPacked inner");
  }

  @Test
  void extrasAreKeptInPlaceOnlyWhereTheSchemaSpeaksOfThem() {
    assertThat(CODE.components("BoxPacked.Labels"))
        .containsExactly("Long a", "Map<String, Long> additionalProperties");
    assertThat(CODE.rewrite("BoxPacked", "{'labels':{'a':1,'b':2},'open':{'a':1,'b':2},'new':[]}"))
        .isEqualTo("{'labels':{'a':1,'b':2},'open':{'a':1,'b':2}}");
  }

  @Test
  void allOfIsOneTypeWithEveryRule() {
    assertThat(CODE.components("BoxPacked.Both")).containsExactly("long a", "String b");
    assertThat(CODE.violations("BoxPacked", "{'both':{'a':0},'inner':{'both':{'a':6}}}"))
        .containsExactly("/both/a minimum", "/inner/both/a maximum");
  }

  @Test
  void aRequiredNullablePropertyIsWrittenAsNullAndMustBeThere() {
    assertThat(CODE.components("NoteEdited"))
        .containsExactly(
            "long count", "String note", "String remark", "Patch<String> title", "long retries");
    assertThat(CODE.rewrite("NoteEdited", "{'count':1,'note':null,'remark':null,'retries':0}"))
        .isEqualTo("{'count':1,'note':null,'retries':0}");
    assertThat(CODE.violations("NoteEdited", "{'count':null}"))
        .containsExactly("/count type", "/note required");
  }

  @Test
  void keepNullTellsNullFromAbsentAndADefaultFillsIn() {
    assertThat(CODE.read("NoteEdited", "{'count':1,'note':'n'}"))
        .hasToString("NoteEdited[count=1, note=n, remark=null, title=Patch.absent, retries=3]");
    assertThat(CODE.rewrite("NoteEdited", "{'count':1,'note':'n','title':null}"))
        .isEqualTo("{'count':1,'note':'n','title':null,'retries':3}");
  }
}
