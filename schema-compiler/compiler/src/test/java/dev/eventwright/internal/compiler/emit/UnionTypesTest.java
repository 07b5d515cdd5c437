package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.contract;
import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which schemas write a union of objects, and the sealed interface that it becomes. */
class UnionTypesTest {
  private static final Compiled CODE =
      Compiled.of(
          contract(
              "Optional.Tagged",
              """
              properties:
                pay:
                  discriminator: {propertyName: kind, mapping: {bank: '#/$defs/Bank', card: '#/$defs/Card'}}
                  oneOf: [{$ref: '#/$defs/Card'}, {$ref: '#/$defs/Bank'}]
              $defs:
                Bank: {type: object, required: [iban], properties: {kind: {const: bank, default: bank}, iban: {type: string}}}
                Card: {type: object, required: [last4], properties: {kind: {const: card, default: card}, last4: {type: string}}}
              """),
          withProperties(
              "Never.Tagged",
              """
              pay:
                oneOf:
                  - {type: object, title: Bank, required: [iban], properties: {iban: {type: string}}}
                  - {type: object, required: [last4], properties: {last4: {type: string}}}
              reach:
                anyOf:
                  - {type: object, required: [mail], properties: {mail: {type: string}}}
                  - {type: object, required: [phone], properties: {phone: {type: string}, mail: {x-sensitive: true}}}
              parts:
                type: object
                anyOf: [{properties: {a: {type: string}}}, {properties: {b: {type: integer}}}]
              either:
                type: object
                properties: {a: {type: string}, b: {type: string}}
                oneOf: [{required: [a]}, {required: [b]}]
              info: {properties: {a: {type: string}}}
              """),
          contract(
              "Openly.Mapped",
              """
              type: object
              properties:
                field:
                  oneOf: [{$ref: '#/$defs/Count'}, {$ref: '#/$defs/Ratio'}]
                  discriminator: {propertyName: kind, mapping: {count: Count}}
                notice: {$ref: '#/$defs/Notice'}
              $defs:
                Count: {type: object, required: [kind, value], properties: {kind: {type: string}, value: {type: integer}}}
                Ratio: {type: object, required: [kind, value], properties: {kind: {type: string}, value: {type: number}}}
                Notice:
                  type: object
                  required: [kind]
                  properties: {kind: {type: string}, text: {type: string}}
                  discriminator: {propertyName: kind, mapping: {mail: '#/$defs/Mail'}}
                Mail: {allOf: [{$ref: '#/$defs/Notice'}, {properties: {address: {type: string}}}]}
                Call: {allOf: [{$ref: '#/$defs/Notice'}, {properties: {number: {type: string}}}]}
              """),
          contract(
              "Order.Placed",
              """
              type: object
              required: [id, kind]
              properties: {id: {type: string}, kind: {type: string}, size: {enum: [s, m]}}
              oneOf:
                - {title: Online, properties: {kind: {const: 'https://example.com/schemas/online.json'}}}
                - {title: Paper, properties: {kind: {enum: [letter, card]}}}
              """),
          contract(
              "Lineage.Seen",
              """
              oneOf: [{$ref: '#/$defs/RunEvent'}, {$ref: '#/$defs/JobEvent'}]
              $defs:
                Base: {type: object, required: [producer], properties: {producer: {type: string}}}
                RunEvent: {allOf: [{$ref: '#/$defs/Base'}, {required: [run], properties: {run: {type: integer}}}]}
                JobEvent:
                  allOf: [{$ref: '#/$defs/Base'}, {required: [job], properties: {job: {type: string}}}]
                  not: {required: [run]}
              """));

  @Test
  void aTagMayBeOptional() {
    assertThat(CODE.variants("OptionalTagged.Pay")).containsExactly("Card", "Bank");
    assertThat(CODE.rewrite("OptionalTagged", "{'pay':{'iban':'DE1'}}"))
        .isEqualTo("{'pay':{'kind':'bank','iban':'DE1'}}");
    assertThat(CODE.violations("OptionalTagged", "{'pay':{'kind':'card','iban':'DE1'}}"))
        .containsExactly("/pay/last4 required");
    assertThat(CODE.violations("OptionalTagged", "{'pay':{'last4':'1','iban':'DE1'}}"))
        .containsExactly("/pay oneOf");
  }

  @Test
  void requiredPropertiesTellVariantsApart() {
    assertThat(CODE.variants("NeverTagged.Pay")).containsExactly("Bank", "WithLast4");
    assertThat(CODE.read("NeverTagged", "{'pay':{'last4':'42'}}").toString())
        .contains("pay=WithLast4[last4=42]");
    assertThat(CODE.violations("NeverTagged", "{'pay':{}}")).containsExactly("/pay oneOf");
  }

  @Test
  void anObjectThatMatchesTwoBranchesOfAnyOfLosesNothing() {
    String both = "{'reach':{'mail':'a','phone':'1'},'parts':{'a':'x','b':1}}";

    assertThat(CODE.variants("NeverTagged.Reach")).containsExactly("WithMail", "WithPhone");
    assertThat(CODE.components("NeverTagged.Parts")).startsWith("String a", "Long b");
    assertThat(CODE.rewrite("NeverTagged", both)).isEqualTo(both);
    assertThat(CODE.read("NeverTagged", both).toString())
        .contains("WithMail[mail=***, additionalProperties=***]");
  }

  @Test
  void branchesThatOnlyRequireAreARuleOnOneRecord() {
    assertThat(CODE.components("NeverTagged.Either")).containsExactly("String a", "String b");
  }

  @Test
  void propertiesWithoutATypeGetARecordBesideAllOtherValues() {
    assertThat(CODE.variants("NeverTagged.Info")).containsExactly("ObjectValue", "OtherValue");
    assertThat(CODE.components("NeverTagged.Info.ObjectValue")).containsExactly("String a");
    assertThat(CODE.rewrite("NeverTagged", "{'info':[1]}")).isEqualTo("{'info':[1]}");
    assertThat(CODE.violations("NeverTagged", "{'info':{'a':1}}")).containsExactly("/info/a type");
  }

  @Test
  void aDiscriminatorPicksTheBranchByItsMappingOrItsName() {
    assertThat(CODE.read("OpenlyMapped", "{'field':{'kind':'count','value':1}}").toString())
        .contains("Count[kind=COUNT, value=1]");
    assertThat(CODE.read("OpenlyMapped", "{'field':{'kind':'Ratio','value':1}}").toString())
        .contains("Ratio[kind=RATIO, value=1]");
    assertThat(CODE.violations("OpenlyMapped", "{'field':{'kind':'count','value':0.5}}"))
        .containsExactly("/field/value type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind':'mail','address':'a@example.com'}",
        "{'kind':'Call','number':'1'}",
        "{'kind':'fax','text':'t'}"
      })
  void aDiscriminatorOnAParentPicksTheChild(String notice) {
    assertThat(CODE.variants("OpenlyMapped.Notice")).containsExactly("Mail", "Call", "Other");
    assertThat(CODE.rewrite("OpenlyMapped", "{'notice':" + notice + "}"))
        .isEqualTo("{'notice':" + notice + "}");
  }

  @Test
  void theInterfaceHasWhatAllVariantsShare() throws ReflectiveOperationException {
    String statements =
        """
        OrderPlaced order = OrderPlaced.CONTRACT.fromJson("{\\"id\\":\\"1\\",\\"kind\\":\\"card\\",\\"size\\":\\"m\\"}".getBytes());
        OrderPlaced.Size size = order.size();
        LineageSeen seen = LineageSeen.JobEvent.builder().producer("p").job("j").build();
        return order.id() + size + seen.producer();
        """;

    assertThat(CODE.variants("OrderPlaced")).containsExactly("Online", "Paper");
    assertThat(Compiled.run(CODE.sources, statements)).isEqualTo("1Mp");
  }

  @Test
  void aPayloadCanBeAUnionWithoutATag() {
    assertThat(CODE.read("LineageSeen", "{'producer':'p','run':7}"))
        .hasToString("RunEvent[producer=p, run=7]");
  }
}
