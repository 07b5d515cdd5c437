package dev.eventwright.internal.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.ConsumerPipeline;
import dev.eventwright.EventContract;
import dev.eventwright.InMemoryBus;
import dev.eventwright.InMemoryIdempotencyStore;
import dev.eventwright.JsonValue;
import dev.eventwright.PublishOptions;
import dev.eventwright.internal.model.sensitive.PayloadMask;
import dev.eventwright.internal.model.sensitive.PayloadPosition;
import dev.eventwright.spi.ContractCodec;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is sensitive stays out of violations, toString, masked payloads and keys. */
class SensitiveValuesTest {
  /** A property's schema, an invalid value with its violation's pointer, and a valid value. */
  private static final String TABLE =
      """
      {type: object, properties: {m: {type: object, x-sensitive: true}}, if: {required: [m]}, then: {properties: {m: {additionalProperties: {type: integer}}}}} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {type: object, properties: {m: {type: object, additionalProperties: {type: integer}}}, if: {required: [x]}, else: {properties: {m: {x-sensitive: true}}}} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {type: object, properties: {m: {type: object, additionalProperties: {type: integer}}}, if: {required: [m]}, then: {patternProperties: {^m: {x-sensitive: true}}}} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {type: object, properties: {m: {type: object, additionalProperties: {type: integer}}}, if: {required: [m]}, then: {x-sensitive: true}} | {'m':{'SECRET':'x'}} | . | {'m':{'SECRET':1}}
      {allOf: [{type: object, additionalProperties: {type: integer}}, {x-sensitive: true}]} | {'SECRET':'x'} | . | {'SECRET':1}
      {type: object, additionalProperties: {type: integer}, oneOf: [{minProperties: 1, x-sensitive: true}, {maxProperties: 0}]} | {'SECRET':'x'} | . | {'SECRET':1}
      {type: object, properties: {m: {type: object, additionalProperties: {type: integer}}}, not: {required: [x], properties: {m: {x-sensitive: true}}}} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {type: object, patternProperties: {^m: {x-sensitive: true}}, allOf: [{additionalProperties: {additionalProperties: {type: integer}}}]} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {type: object, propertyNames: {x-sensitive: true}, additionalProperties: {type: integer}} | {'SECRET':'x'} | . | {'SECRET':1}
      {type: object, properties: {a: {type: integer}}, additionalProperties: {type: integer}, propertyNames: {x-sensitive: true, maxLength: 7}} | {'SECRET99':1} | . | {'SECRET':1}
      {type: array, items: {type: object, additionalProperties: {type: integer}}, contains: {x-sensitive: true}} | [{'SECRET':'x'}] | /0 | [{'SECRET':1}]
      {type: array, prefixItems: [{x-sensitive: true}], allOf: [{items: {additionalProperties: {type: integer}}}]} | [{'SECRET':'x'}] | /0 | [{'SECRET':1}]
      {type: object, properties: {m: {type: object, x-sensitive: true}}, dependentSchemas: {m: {properties: {m: {additionalProperties: {type: integer}}}}}} | {'m':{'SECRET':'x'}} | /m | {'m':{'SECRET':1}}
      {$ref: '#/$defs/node'} | {'next':{'next':{'m':{'SECRET':'x'}}}} | /next/next/m | {'next':{'m':{'SECRET':1}}}
      {type: object, properties: {credentials: {type: object, additionalProperties: {type: integer}}}} | {'credentials':{'SECRET':'x'}} | /credentials | {'credentials':{'SECRET':1}}
      {type: object, properties: {password: {type: string}}, if: {properties: {password: {const: a}}}, then: {required: [b]}} | {'password':{'SECRET':1}} | /password | {'password':'SECRET'}
      {anyOf: [{properties: {apiKey: {type: string}}}, {required: [a]}]} | {'apiKey':{'SECRET':1}} | . | {'apiKey':'SECRET'}
      {oneOf: [{const: SECRET, x-sensitive: true}, {const: b}]} | {'SECRET':1} | . | 'SECRET'
      """;

  private static final String NODE =
      """
      $defs:
        node:
          type: object
          properties:
            next: {$ref: '#/$defs/node'}
            m: {type: object, x-sensitive: true, additionalProperties: {type: integer}}
      """;

  @Test
  void aPositionIsSensitiveWhicheverKeywordMarksItAndWhicheverRuleFails() {
    List<String[]> rows = TABLE.lines().map(row -> row.split(" \\| ")).toList();
    StringBuilder payload = new StringBuilder(NODE + "type: object\nproperties:\n");
    for (int i = 0; i < rows.size(); i++) {
      payload.append("  p%d: %s\n".formatted(i, rows.get(i)[0]));
    }
    Compiled code = Compiled.of(Sources.contract("User.Seen", payload.toString()));

    for (int i = 0; i < rows.size(); i++) {
      String[] row = rows.get(i);
      String invalid = "{'p%d':%s}".formatted(i, row[1]);
      String valid = "{'p%d':%s}".formatted(i, row[3]);
      String pointer = "/p" + i + (row[2].equals(".") ? "" : row[2]);
      assertThat(code.violations("UserSeen", invalid))
          .as(row[0])
          .isNotEmpty()
          .allMatch(violation -> violation.startsWith(pointer + " "));
      assertThat(code.read("UserSeen", valid).toString()).as(row[0]).doesNotContain("SECRET");
      assertThat(masked(code, invalid) + masked(code, valid)).as(row[0]).doesNotContain("SECRET");
    }
  }

  @Test
  void theWriterHidesWhatTheReaderDoes() throws ReflectiveOperationException {
    Sources sources =
        Sources.of(
            Sources.withProperties(
                "User.Seen",
                """
        pins: {type: object, x-sensitive: true, additionalProperties: {type: integer, minimum: 0}}
        counts: {type: object, additionalProperties: {type: integer, minimum: 0}}
        """));

    Object pointers =
        Compiled.run(
            sources,
            """
        UserSeen event = UserSeen.builder().pins(Map.of("SECRET", -1L)).counts(Map.of("a", -1L)).build();
        return UserSeenValidator.validate(event).stream().map(Violation::pointer).toList();
        """);

    assertThat(pointers).hasToString("[/pins, /counts/a]");
  }

  @Test
  void aSensitivePayloadShowsOnlyItsDeclaredNames() {
    Compiled code =
        Compiled.of(
            Sources.contract(
                "User.Seen",
                "{type: object, x-sensitive: true, properties: {a: {type: integer}}, additionalProperties: false}"));

    assertThat(code.violations("UserSeen", "{'a':'x','SECRET':1}"))
        .containsExactly("/a type", " additionalProperties");
  }

  @Test
  void aPropertyNamedLikeASecretIsMaskedUnlessItSaysOtherwise() {
    Compiled code =
        Compiled.of(
            Sources.withProperties(
                "User.Seen",
                """
        password: {type: string}
        API_KEY: {type: string}
        token: {type: string, x-sensitive: false}
        hasPassword: {type: boolean}
        nextPageToken: {type: string}
        """));
    String json =
        "{'password':'a','API_KEY':'b','token':'c','hasPassword':true,'nextPageToken':'d'}";

    assertThat(code.read("UserSeen", json))
        .hasToString(
            "UserSeen[password=***, apiKey=***, token=c, hasPassword=true, nextPageToken=d]");
    assertThat(masked(code, json))
        .isEqualTo(
            "{'password':'***','API_KEY':'***','token':'c','hasPassword':true,'nextPageToken':'d'}");
  }

  @Test
  void aSensitiveKeyIsSentAsItsHashAndStillMatchesThePlainKey() {
    // The SHA-256 of "abc", from FIPS 180-2.
    String hash = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    Compiled code =
        Compiled.of(
            Sources.contract(
                    "User.Seen",
                    """
        type: object
        required: [user, token]
        properties:
          token: {type: string}
          user: {type: object, x-sensitive: true, required: [mail], properties: {mail: {type: string}}}
        """)
                + "orderingKey: user.mail\nidempotencyKey: token");
    ContractCodec<Object> codec = ContractCodec.of(code.contract("UserSeen"));
    Object event = code.read("UserSeen", "{'user':{'mail':'abc'},'token':'abc'}");

    assertThat(codec.orderingKey(event)).isEqualTo(hash);
    assertThat(codec.idempotencyKey(event)).isEqualTo(hash);
    assertThat(codec.receivedIdempotencyKey(event, hash)).isEqualTo("abc");
    assertThat(codec.receivedIdempotencyKey(event, "abc")).isEqualTo("abc");
    assertThat(codec.receivedIdempotencyKey(event, null)).isEqualTo("abc");
    assertThat(codec.receivedIdempotencyKey(event, "0".repeat(64))).isEqualTo("0".repeat(64));
  }

  @Test
  void aConsumerSeesADuplicateAcrossProducersThatHashTheKeyAndThoseThatDoNot() {
    String payload =
        "{type: object, required: [mail], properties: {mail: {type: string, x-sensitive: true}}}";
    Compiled code = Compiled.of(Sources.contract("User.Seen", payload) + "idempotencyKey: mail");
    EventContract<Object> contract = code.contract("UserSeen");
    Object event = code.read("UserSeen", "{'mail':'SECRET'}");
    List<Object> handled = new ArrayList<>();
    InMemoryBus bus =
        new InMemoryBus()
            .subscribe(
                ConsumerPipeline.builder("users")
                    .idempotencyStore(new InMemoryIdempotencyStore())
                    .on(contract, (seen, context) -> handled.add(seen)));
    PublishOptions options = PublishOptions.defaults().withCorrelationId("flow");

    bus.publisher().publish(contract, event, options.withIdempotencyKey("SECRET"));
    bus.publisher().publish(contract, event, options);

    assertThat(bus.published().get(1).body()).containsOnlyOnce("SECRET");
    assertThat(bus.drain()).hasSize(2);
    assertThat(handled).hasSize(1);
  }

  @Test
  void aPayloadWithMorePositionsThanTheCodecListsStillHidesTheLast() {
    StringBuilder payload = new StringBuilder("type: object\nproperties:\n");
    for (int i = 0; i < 210; i++) {
      payload.append(
          "  p%d: {items: {x-sensitive: true, additionalProperties: false}}\n".formatted(i));
    }
    Compiled code = Compiled.of(Sources.contract("User.Seen", payload.toString()));

    assertThat(code.violations("UserSeen", "{'p0':[{'SECRET':1}],'p209':[{'SECRET':1}]}"))
        .containsExactly("/p0/0 additionalProperties", "/p209 additionalProperties");
  }

  private static String masked(Compiled code, String json) {
    PayloadPosition root = PayloadPosition.of(code.sources.contracts().get(0).payload());
    return PayloadMask.apply(root, JsonValue.parse(json.replace('\'', '"')))
        .toString()
        .replace('"', '\'');
  }
}
