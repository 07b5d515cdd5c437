package dev.eventwright.internal.compiler.emit;

import static dev.eventwright.internal.compiler.emit.Sources.contract;
import static dev.eventwright.internal.compiler.emit.Sources.withProperties;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eventwright.spi.ContractCodec;
import org.junit.jupiter.api.Test;

/** Generated code as a user's program meets it. */
class GeneratedApiTest {
  private static final Sources ORDER =
      Sources.of(
          contract(
              "Order.Placed",
              """
              type: object
              required: [id, tags]
              properties:
                id: {type: string, minLength: 2}
                tags: {type: array, items: {type: string, maxLength: 3}}
                state: {enum: [open, paid], default: open}
                channel: {type: string, x-extensible-enum: [web]}
              additionalProperties: {type: integer}
              """));

  @Test
  void aBuilderStartsFromDefaultsAndCopiesWhatItIsGiven() throws Exception {
    Object result =
        Compiled.run(
            ORDER,
            """
            List<String> tags = new ArrayList<>(List.of("a"));
            OrderPlaced order = OrderPlaced.builder().id("o1").tags(tags).build();
            tags.add("b");
            OrderPlaced changed = order.toBuilder().channel(new OrderPlaced.Channel("app")).build();
            return List.of(order, changed.channel().isKnown(), OrderPlaced.Channel.WEB.isKnown());
            """);

    assertThat(result)
        .hasToString(
            "[OrderPlaced[id=o1, tags=[a], state=OPEN, channel=null, additionalProperties={}],"
                + " false, true]");
  }

  @Test
  void aBuilderNamesARequiredPropertyThatIsNotSet() {
    assertThatThrownBy(
            () -> Compiled.run(ORDER, "return OrderPlaced.builder().id(\"o1\").build();"))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("tags");
  }

  @Test
  void aValidatorReportsEveryViolationOfAValueBuiltInCode() throws Exception {
    Object violations =
        Compiled.run(
            ORDER,
            """
            OrderPlaced order =
                OrderPlaced.builder()
                    .id("x")
                    .tags(List.of("ok", "too long"))
                    .additionalProperties(Map.of("id", 1L))
                    .build();
            return OrderPlacedValidator.validate(order).stream()
                .map(violation -> violation.pointer() + " " + violation.rule())
                .toList();
            """);

    assertThat(violations)
        .hasToString("[/id minLength, /tags/1 maxLength, /id additionalProperties]");
  }

  @Test
  void sensitiveValuesAreMaskedWhereverTheyAre() {
    Compiled code =
        Compiled.of(
            withProperties(
                "User.Joined",
                """
                name: {type: string}
                pin: {type: integer, x-sensitive: true}
                mails: {type: array, items: {type: string, x-sensitive: true}}
                card: {type: object, properties: {number: {type: string, x-sensitive: true}}}
                login: {anyOf: [{type: string, x-sensitive: true}, {type: integer}]}
                loose: {oneOf: [{required: [a]}, {properties: {key: {x-sensitive: true}}}]}
                """));
    String json =
        "{'name':'Ada','pin':777,'mails':['777'],'card':{'number':'777'},'login':'777',"
            + "'loose':{'key':'777'}}";

    assertThat(code.read("UserJoined", json).toString())
        .startsWith("UserJoined[name=Ada, pin=***, mails=***, card=Card[number=***], login=")
        .doesNotContain("777");
    assertThat(code.rewrite("UserJoined", json)).isEqualTo(json);
  }

  @Test
  void aContractsTextStaysText() {
    String text =
        "*/5 \\\\u000a \\\\users <b> & {@code x} @see $L %s \\\" \\u2028\\u2029\\u0085 \\t é";
    Compiled code =
        Compiled.of(
            "description: \"%1$s\"\nowner: \"%1$s\"\ndeprecated: \"%1$s\"\n".formatted(text)
                + withProperties(
                    "Job.Run",
                    """
                    "%1$s": {type: string, description: "%1$s", default: "%1$s", deprecated: true}
                    state: {enum: ["%1$s", "a\\nb"], title: "%1$s", default: "a\\nb"}
                    word: {type: string, pattern: "\\u2028|\\n", not: {const: "%1$s"}}
                    loose: {not: {required: ["%1$s"], properties: {"%1$s": {type: string}}}}
                    tagged:
                      oneOf:
                        - {type: object, required: ["%1$s"], properties: {"%1$s": {const: "%1$s"}}}
                        - {type: object, required: ["%1$s"], properties: {"%1$s": {const: "a\\nb"}}}
                      additionalProperties: {type: string}
                    """
                        .formatted(text)));

    assertThat(code.sources.source("JobRun"))
        .contains("*&#47;5 &#92;u000a &#92;users &lt;b&gt; &amp; {&#64;code x} &#64;see $L %s \"")
        .isASCII();
    String written =
        "*/5 \\\\u000a \\\\users <b> & {@code x} @see $L %s \\' \u2028\u2029\u0085 \\t é";
    assertThat(code.rewrite("JobRun", "{}"))
        .isEqualTo("{'" + written + "':'" + written + "','state':'a\\nb'}");
  }

  @Test
  void keysComeFromThePayload() {
    Compiled code =
        Compiled.of(
            "orderingKey: order.id\nidempotencyKey: [order.id, step]\n"
                + contract(
                    "Step.Done",
                    """
                    type: object
                    required: [order, step]
                    properties:
                      order: {type: object, required: [id], properties: {id: {type: string}}}
                      step: {enum: ['a:b', c]}
                    """));
    ContractCodec<Object> codec = ContractCodec.of(code.contract("StepDone"));
    Object event = code.read("StepDone", "{'order':{'id':'o1'},'step':'a:b'}");

    assertThat(codec.orderingKey(event)).isEqualTo("o1");
    assertThat(codec.idempotencyKey(event)).isEqualTo("o1:a\\:b");
  }

  @Test
  void aKeyMustBeASingleValueThatIsAlwaysThere() {
    Sources sources =
        Sources.of(
            contract(
                    "Step.Done",
                    """
                    type: object
                    required: [tags, mail]
                    properties:
                      note: {type: string}
                      tags: {type: array}
                      mail: {type: string, x-sensitive: true}
                    """)
                + "idempotencyKey: [id, note, tags, mail]");

    assertThat(sources.reported())
        .containsExactlyInAnyOrder(
            "12 KEY_UNUSABLE: idempotencyKey names \"id\", which is not a property of the payload.",
            "12 KEY_UNUSABLE: idempotencyKey names \"note\", which an event can leave out or set"
                + " to null.",
            "12 KEY_UNUSABLE: idempotencyKey names \"tags\", which is not a string, a number or a"
                + " boolean.",
            "12 KEY_SENSITIVE: idempotencyKey names \"mail\", which is sensitive, so the key is sent"
                + " as its SHA-256 hash. That does not hide a value that can be guessed.");
    assertThat(sources.files()).isEmpty();
  }

  @Test
  void whatIsReadStaysValidWhenItIsWrittenBack() {
    String object = "type: object\nproperties: {ab: {type: integer, default: 1}}\n";
    Compiled code =
        Compiled.of(
            contract("Short.Named", object + "propertyNames: {maxLength: 1}"),
            contract("Long.Named", object + "not: {propertyNames: {maxLength: 2}}"),
            contract("Two.Named", object + "minProperties: 2"));

    assertThat(code.rewrite("ShortNamed", "{}")).isEqualTo("{}");
    assertThat(code.rewrite("LongNamed", "{'abc':0}")).isEqualTo("{'ab':1,'abc':0}");
    assertThat(code.rewrite("TwoNamed", "{'x':0,'y':0}")).isEqualTo("{'x':0,'y':0}");
  }

  @Test
  void aDefaultThatCannotBeUsedIsAWarning() {
    Compiled code =
        Compiled.of(
            withProperties(
                "Job.Run",
                """
                size: {type: integer, minimum: 1, default: 0}
                parent: {$ref: '#', default: {}}
                """));

    assertThat(code.sources.reported())
        .containsExactly(
            "8 DEFAULT_UNUSED: The default of \"size\" is not used: its own schema rejects it.",
            "9 DEFAULT_UNUSED: The default of \"parent\" is not used: it is out of its Java type's"
                + " range, or would contain itself.");
    assertThat(code.rewrite("JobRun", "{}")).isEqualTo("{}");
  }
}
