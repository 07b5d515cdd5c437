package dev.eventwright.internal.compiler.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.JsonValue.JsonObject;
import dev.eventwright.internal.compiler.emit.RandomSchemas;
import dev.eventwright.internal.compiler.emit.Sources;
import dev.eventwright.internal.compiler.examples.IndependentValidator;
import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaEvaluator;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.payload.PayloadSamples;
import dev.eventwright.internal.model.payload.WireSchemas;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds samples to everit's verdicts. For a longer run, set -Dschemas and -Dseed. */
class PayloadSamplesTest {
  @Test
  @Tag("slow")
  void aRandomSchemaHasValidSamplesWheneverAPayloadForItIsKnown() {
    RandomSchemas schemas = new RandomSchemas(new Random(Long.getLong("seed", 1)));
    int count = Integer.getInteger("schemas", 200);
    int sampled = 0;
    for (int i = 0; i < count; i++) {
      JsonValue schema = schemas.payloadSchema();
      String file = Sources.contract("Thing.Made", "$ref: s.json");
      for (Contract contract : load(Map.of("c.yaml", file, "s.json", schema.toString()))) {
        Optional<JsonValue> sample = samplesOf(contract).draw(new Random(i));
        if (sample.isPresent()) {
          sampled++;
          assertThat(IndependentValidator.of(contract.payload()).verdict(sample.get()).rejected())
              .as("%s rejects %s", schema, sample.get())
              .isFalse();
        } else {
          Schema writer = WireSchemas.of(contract.payload()).writer();
          assertThat(Stream.generate(() -> schemas.payload(schema)).limit(200))
              .as("%s", schema)
              .noneMatch(payload -> new SchemaEvaluator().accepts(writer, payload));
        }
      }
    }
    assertThat(sampled).isGreaterThan(count * 3 / 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{type: string}",
        "{type: string, maxLength: 3}",
        "{type: string, minLength: 500}",
        "{type: string, pattern: '^INV-'}",
        "{type: string, pattern: '^[A-Z]{2}\\d{2}( ?[0-9A-Z]{4}){3,7}$'}",
        "{type: string, pattern: '^(?=.*[A-Z])(?=.*\\d)(?!.*_).{12,}$'}",
        "{type: string, pattern: '^[a-f0-9]+$', minLength: 64, maxLength: 64}",
        "{type: string, pattern: '^\\p{Script=Greek}{4}$'}",
        "{type: string, format: email, pattern: '@example'}",
        "{type: integer, minimum: 1000000000000, multipleOf: 7}",
        "{type: integer, exclusiveMaximum: 0, format: int32}",
        "{type: number, minimum: 0, multipleOf: 0.05}",
        "{type: number, exclusiveMinimum: 0, exclusiveMaximum: 0.001}",
        "{type: number, format: double, minimum: -90, maximum: 90}",
        "{type: array, minItems: 20, uniqueItems: true, items: {type: integer, maximum: 30}}",
        "{type: array, contains: {const: 1}, minContains: 2, prefixItems: [{}, {}, {}], minItems: 3}",
        "{type: object, additionalProperties: {type: integer}, propertyNames: {pattern: '^x-'}}",
        "{type: object, minProperties: 5}",
        "{}"
      })
  void samplesAreValidAndDiffer(String schema) {
    assertThat(values(schema, 20).distinct()).hasSizeGreaterThan(15);
  }

  @ParameterizedTest
  @EnumSource(StringFormat.class)
  void everyFormatHasSamples(StringFormat format) {
    String keyword = format == StringFormat.BASE64 ? "byte" : format.keyword();
    assertThat(values("{type: string, format: " + keyword + "}", 5)).hasSize(5);
  }

  @Test
  void anExtensibleEnumGivesItsKnownValues() {
    assertThat(values("{type: string, x-extensible-enum: [web, app]}", 20))
        .containsOnly("\"web\"", "\"app\"");
  }

  @Test
  void everyVariantComesUpAndSoDoNullAndAbsence() {
    String schema =
        """
        {oneOf: [{type: 'null'},
          {type: object, required: [kind], properties: {kind: {const: a}, more: {const: 1}}},
          {type: object, required: [kind], properties: {kind: {const: b}}}]}""";

    assertThat(values(schema, 60))
        .containsOnly(
            "null", "{\"kind\":\"a\"}", "{\"kind\":\"a\",\"more\":1}", "{\"kind\":\"b\"}");
  }

  @Test
  void aRecursiveSchemaEnds() {
    String schema =
        "{type: object, required: [all], properties:"
            + " {all: {type: array, items: {$ref: '#'}}, left: {$ref: '#'}, right: {$ref: '#'}}}";

    assertThat(values(schema, 5)).allMatch(value -> value.length() < 20_000);
  }

  @Test
  void anExampleStandsInWhereGuessesAndTheSolverFail() {
    String hard = "{type: string, pattern: '^(\\d{9})-\\1$'";

    assertThat(samplesOf(withProperty(hard + "}", "")).draw(new Random(1))).isEmpty();
    assertThat(
            values(
                "{type: array, minItems: 1, maxItems: 1, examples: [[123456789-123456789]], items: "
                    + hard
                    + "}}",
                1))
        .containsOnly("[\"123456789-123456789\"]");
    assertThat(
            samplesOf(withProperty(hard + "}", "examples: [{v: 111111111-111111111}]"))
                .draw(new Random(1)))
        .contains(JsonValue.parse("{\"v\":\"111111111-111111111\"}"));
  }

  @Test
  void aPartOfAnyExampleStandsInToo() {
    String hard = "{type: string, pattern: '^(\\d{9})-\\1$'}";
    String payload = "{type: object, required: [v], properties: {v: %s}, examples: [%s]}";
    String example = "{v: 111111111-111111111, undeclared: [222222222-222222222]}";

    assertThat(values(payload.formatted(hard, example), 20))
        .contains("{\"v\":\"222222222-222222222\"}");
  }

  @Test
  void aSeedGivesTheSamePayloadsEachTimeTheContractIsLoaded() {
    String schema =
        """
        {type: object, additionalProperties: false, required: [text, numbers, lists], properties: {
          text: {type: array, minItems: 17, items: false, prefixItems: [
            {type: string}, {type: string, maxLength: 8}, {type: string, minLength: 14},
            {format: date-time}, {format: date}, {format: time}, {format: duration}, {format: uuid},
            {format: hostname}, {format: ipv4}, {format: ipv6}, {format: byte, minLength: 16},
            {format: email, minLength: 24}, {pattern: '^INV-'}, {pattern: '^(EU|US)[.:]\\d{2,4}é$'},
            {pattern: '^x+$', minLength: 12}, {pattern: '^(a*b*)*$', maxLength: 9}]},
          numbers: {type: array, minItems: 9, items: false, prefixItems: [
            {type: integer}, {type: integer, minimum: -9, maximum: 9}, {type: integer, maximum: 1},
            {type: integer, minimum: -100000, maximum: 100000}, {type: integer, multipleOf: 1000},
            {type: number, minimum: 5000}, {type: number, minimum: -998, maximum: 2},
            {type: number, allOf: [{minimum: 1, maximum: 9}, {minimum: 4, maximum: 5}]},
            {type: number, maximum: 50}]},
          lists: {type: array, minItems: 4, items: false, prefixItems: [
            {type: array, items: {type: [boolean, 'null']}, minItems: 6},
            {type: array, items: {enum: [1, 2, 3, 4]}, uniqueItems: true, contains: {const: 4}},
            {type: object, additionalProperties: {type: boolean}},
            {type: object, properties: {a: {const: 1}, b: {const: 2}, c: {const: 3}}}]}}}""";

    assertThat(values(schema, 5)).doesNotHaveDuplicates().isEqualTo(values(schema, 5).toList());
  }

  /** The names and addresses are those that RFC 2606, 5737 and 3849 reserve for examples. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {type: string}                                | "v-[a-z]+"
      {type: string, format: hostname}              | "[a-z]+\\.example\\.com"
      {type: string, format: email}                 | "[a-z]+@example\\.com"
      {type: string, format: ipv4}                  | "192\\.0\\.2\\.\\d+"
      {type: string, format: ipv6}                  | "2001:db8::\\p{XDigit}+"
      {type: string, format: date-time}             | "20\\d\\d-.*Z"
      {type: string, pattern: '^INV-'}              | "INV-[a-z]+"
      {type: integer}                               | \\d{1,6}
      {type: integer, minimum: -1e9, maximum: 1e9}  | \\d{1,6}
      {type: number, maximum: 50}                   | \\d\\d?(\\.\\d\\d?)?
      """)
  void samplesAreReadableAndPointNowhereReal(String schema, String form) {
    assertThat(values(schema, 20)).allMatch(value -> value.matches(form));
  }

  /** Returns the values of a required property with this schema, which everit has accepted. */
  private static Stream<String> values(String schema, int count) {
    Contract contract = withProperty(schema, "");
    PayloadSamples samples = samplesOf(contract);
    IndependentValidator judge = IndependentValidator.of(contract.payload());
    Random random = new Random(1);
    List<JsonValue> payloads =
        Stream.generate(() -> samples.draw(random).orElseThrow()).limit(count).toList();
    assertThat(payloads).noneMatch(payload -> judge.verdict(payload).rejected());
    return payloads.stream().map(payload -> ((JsonObject) payload).members().get("v").toString());
  }

  private static Contract withProperty(String schema, String moreKeys) {
    String payload = "{type: object, required: [v], properties: {v: " + schema + "}}";
    return load(Map.of("c.yaml", Sources.contract("Thing.Made", payload) + moreKeys)).get(0);
  }

  private static PayloadSamples samplesOf(Contract contract) {
    return PayloadSamples.ofSchema(SchemaWriter.writeForSamples(contract).toString());
  }

  private static List<Contract> load(Map<String, String> files) {
    Map<String, byte[]> bytes = new TreeMap<>();
    files.forEach((path, text) -> bytes.put(path, text.getBytes(StandardCharsets.UTF_8)));
    return ContractLoader.load(bytes, "", new Diagnostics());
  }
}
