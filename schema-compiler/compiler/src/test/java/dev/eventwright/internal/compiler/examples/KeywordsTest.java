package dev.eventwright.internal.compiler.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.load.Loaded;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeywordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: [integer, null] | null | 1.5
          {type: string, nullable: true} | null | 1
          {type: string, nullable: false} | "a" | null
          {enum: [1, a], const: 1} | 1.0 | "a"
          {minimum: 1, maximum: 2} | 2 | 0
          exclusiveMaximum: 2 | 1.9 | 2
          {minimum: 1, exclusiveMinimum: true} | 1.1 | 1
          {maximum: 1, exclusiveMaximum: false} | 1 | 2
          multipleOf: 0.01 | 19.99 | 0.001
          format: int32 | 2147483647 | 2147483648
          {minLength: 2.0, maxLength: 99999999999} | "ab" | "😀"
          pattern: '[0-9]' | "a1b" | "ab"
          format: date | "2026-02-28" | "2026-02-30"
          format: byte | "QQ==" | "Q"
          contentEncoding: base64 | "QQ==" | "Q"
          {type: string, x-extensible-enum: [a]} | "b" | 1
          {prefixItems: [{type: string}], items: {type: integer}} | ["a",1] | ["a","b"]
          {items: [{type: string}], additionalItems: false} | ["a"] | ["a",1]
          {contains: {const: 1}, minContains: 2, maxContains: 2} | [1,1,2] | [1,1,1]
          {uniqueItems: true, maxItems: 2} | [1,2] | [1,1.0]
          {additionalProperties: false, properties: {a: true}, patternProperties: {^x: true}} | {"a":1,"xy":1} | {"b":1}
          {properties: {type: {const: 1}, $ref: {const: 2}}} | {"type":1,"$ref":2} | {"$ref":1}
          required: [200] | {"200":1} | {}
          {propertyNames: {maxLength: 1}, minProperties: 1} | {"a":1} | {"ab":1}
          dependencies: {a: [b], c: {required: [d]}} | {"a":1,"b":1} | {"c":1}
          dependentRequired: {a: [b]} | {"b":1} | {"a":1}
          dependentSchemas: {a: false} | {"b":1} | {"a":1}
          oneOf: [{minimum: 1}, {maximum: 2}] | 3 | 2
          {anyOf: [{minimum: 1}, {maximum: 2}], allOf: [{not: {const: 3}}]} | 2 | 3
          {else: {type: string}, if: {type: integer}, then: {minimum: 1}} | "a" | 0
          {$ref: '#/$defs/a', maximum: 2, $defs: {a: {minimum: 1}}} | 2 | 3
          {$schema: 'http://json-schema.org/draft-04/schema#', const: 1} | 1 | 2
          """)
  void keywordsKeepTheirMeaningWhenLoadedAndWritten(String yaml, String valid, String invalid) {
    Loaded loaded = Loaded.schema(yaml);
    JsonValue written = SchemaWriter.write(loaded.value());
    Loaded again = Loaded.schema("$ref: w.json", "w.json", written.toString());
    IndependentValidator judge = IndependentValidator.of(loaded.value());

    for (Loaded each : List.of(loaded, again)) {
      assertThat(each.findings()).isEmpty();
      assertThat(each.accepts(valid)).isTrue();
      assertThat(each.accepts(invalid)).isFalse();
    }
    boolean decides = !yaml.contains("minContains");
    assertThat(judge.verdict(JsonValue.parse(valid)).accepted()).isEqualTo(decides);
    assertThat(judge.verdict(JsonValue.parse(invalid)).rejected()).isEqualTo(decides);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: String | 1:7 INVALID_VALUE "String" is not a type. Did you mean "string"?
          minimum: "5" | 1:10 INVALID_VALUE "minimum" must be a number, but is the text "5". Write it as in 1000 or 0.5, without quotes or separators.
          maxItems: 1.5 | 1:11 INVALID_VALUE "maxItems" must be a whole number, 0 or more, but is 1.5. Correct the number.
          multipleOf: 0 | 1:13 INVALID_VALUE "multipleOf" must be more than 0, but is 0. Correct the number.
          exclusiveMinimum: true | 1:19 INVALID_VALUE "exclusiveMinimum: true" needs "minimum" beside it. Write the limit itself in place of true.
          required: true | 1:11 INVALID_VALUE "required" must be a list of names, but is true. List the required properties on the object that has them, beside "properties".
          oneOf: [] | 1:8 INVALID_VALUE "oneOf" lists no schema. Add one, or remove it.
          properties: {a: string} | 1:17 INVALID_VALUE A schema must be a mapping, true or false, but this is the text "string". Write { type: string }.
          properties: {a: money.yaml} | 1:17 INVALID_VALUE A schema must be a mapping, true or false, but this is the text "money.yaml". Write { $ref: "money.yaml" }.
          properties: {required: [a]} | 1:24 INVALID_VALUE A schema must be a mapping, true or false, but this is a list. If "required" is meant as a keyword, check its indentation.
          x-sensitive: yes | 1:14 INVALID_VALUE "x-sensitive" must be true or false, but is the text "yes". Write true or false, without quotes.
          x-java-name: a-b | 1:14 INVALID_VALUE "a-b" is not a Java identifier. Use letters and digits, start with a letter, and avoid Java's keywords.
          {type: integer, x-extensible-enum: [1]} | 1:17 INVALID_VALUE "x-extensible-enum" is only for strings. Write type: string, or use "enum".
          $dynamicRef: '#a' | 1:1 UNSUPPORTED_KEYWORD Generated code cannot enforce "$dynamicRef". Use $ref.
          unevaluatedProperties: false | 1:1 UNSUPPORTED_KEYWORD Generated code cannot enforce "unevaluatedProperties". List the properties in one schema, with additionalProperties.
          $schema: http://json-schema.org/draft-03/schema# | 1:10 UNSUPPORTED_KEYWORD Drafts before draft-04 are not supported. Convert the schema to a draft from draft-04 to 2020-12.
          requried: [a] | 1:1 MISSPELT_KEYWORD "requried" is not a keyword, so it has no effect. Did you mean "required"?
          max_length: 1 | 1:1 MISSPELT_KEYWORD "max_length" is not a keyword, so it has no effect. Did you mean "maxLength"?
          {type: number, min: 0} | 1:16 MISSPELT_KEYWORD "min" is not a keyword, so it has no effect. Did you mean "minimum"?
          {type: string, max: 9} | 1:16 MISSPELT_KEYWORD "max" is not a keyword, so it has no effect. Did you mean "maxLength"?
          {type: array, minSize: 1} | 1:15 MISSPELT_KEYWORD "minSize" is not a keyword, so it has no effect. Did you mean "minItems"?
          regex: a | 1:1 MISSPELT_KEYWORD "regex" is not a keyword, so it has no effect. Did you mean "pattern"?
          type: uuid | 1:7 INVALID_VALUE "uuid" is not a type. Write type: string, with format: uuid.
          type: int64 | 1:7 INVALID_VALUE "int64" is not a type. Write type: integer, with format: int64.
          sensitive: true | 1:1 MISSPELT_KEYWORD "sensitive" is not a keyword, so it has no effect. Did you mean "x-sensitive"?
          format: datetime | 1:9 MISSPELT_FORMAT "datetime" is not a known format, so it is not enforced. Did you mean "date-time"?
          then: {} | 1:1 KEYWORD_WITHOUT_EFFECT "then" has no effect without "if" beside it. Add what is missing, or remove it.
          {type: string, nullable: true, enum: [a]} | 1:16 KEYWORD_WITHOUT_EFFECT "nullable" has no effect while "enum" lacks null. Add null to the enum.
          nullable: true | 1:1 KEYWORD_WITHOUT_EFFECT "nullable" has no "type" or other schema beside it to add null to. Add the type, or remove it.
          """)
  void explains(String yaml, String expected) {
    assertThat(Loaded.schema(yaml).findings()).containsExactly("s.yaml:" + expected);
  }

  @Test
  void explainsABadPattern() {
    assertThat(Loaded.schema("{pattern: '(a', patternProperties: {'[': {}}}").rules())
        .containsExactly("s.yaml:1:11 INVALID_PATTERN", "s.yaml:1:37 INVALID_PATTERN");
  }

  @Test
  void vendorsKeywordsAndFormatsAreNoMistakes() {
    String keywords =
        """
        self name tsAdditionalProperties package datatype cloudeventTypes product binaryEncoding
        media details x-amazon-events-source email first_name notes example language phone field
        discriminator externalDocs xml x-required
        """;
    Loaded loaded = Loaded.schema(keywords.replaceAll("\\s+", ": 1\n") + "format: uint32");

    assertThat(loaded.findings()).isEmpty();
    assertThat(loaded.value().constraints()).isEmpty();
  }

  @Test
  void aKeywordThatNoContractReachesIsNotRefused() {
    assertThat(Loaded.schema("$defs: {a: {unevaluatedItems: false}}").findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://json-schema.org/draft-04/schema#",
        "http://json-schema.org/draft-07/schema",
        "https://json-schema.org/draft-07/schema#"
      })
  void oldDraftsSkipConstraintsBesideARef(String dialect) {
    Loaded loaded =
        Loaded.schema(
            "$ref: a.yaml\nmaximum: 2\nx-sensitive: true\n$schema: " + dialect,
            "a.yaml",
            "minimum: 1");

    assertThat(loaded.accepts("3")).isTrue();
    assertThat(loaded.accepts("0")).isFalse();
    assertThat(loaded.value().annotations().sensitive()).isTrue();
    assertThat(loaded.findings())
        .containsExactly(
            "s.yaml:2:1 REF_SIBLING_SKIPPED \"maximum\" is skipped: up to draft-07, nothing applies beside $ref. Move the $ref into an allOf, or declare 2020-12 in $schema.");
  }

  @Test
  void constraintsKeepTheirOrderAndPositions() {
    assertThat(
            Loaded.schema("required: [b]\nproperties: {b: {}, a: {}}\ntype: object")
                .value()
                .constraints())
        .map(it -> it.getClass().getSimpleName() + " " + it.location() + " " + it.nested())
        .containsExactly(
            "Required s.yaml:1:1 []",
            "Properties s.yaml:2:1 [s.yaml#/properties/b, s.yaml#/properties/a]",
            "Types s.yaml:3:1 []");
  }
}
