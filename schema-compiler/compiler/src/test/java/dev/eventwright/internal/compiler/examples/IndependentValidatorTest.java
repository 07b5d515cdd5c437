package dev.eventwright.internal.compiler.examples;

import static dev.eventwright.internal.model.load.Loaded.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.StringFormat;
import dev.eventwright.internal.model.load.Loaded;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class IndependentValidatorTest {
  private static Verdict verdict(String yaml, String json) {
    return IndependentValidator.of(Loaded.schema(yaml).value()).verdict(JsonValue.parse(json));
  }

  private static List<String> checkExamples(String yaml) {
    Loaded loaded = Loaded.files("c.yaml", HEAD + yaml);
    ExampleChecks.check(loaded.contracts(), loaded.diagnostics());
    return loaded.diagnostics().sorted().stream()
        .map(it -> it.location() + " " + it.message())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: integer | 1.0 | ACCEPTED
          type: integer | 1e30 | ACCEPTED
          enum: [[1.0]] | [1] | ACCEPTED
          enum: [] | 1 | REJECTED
          const: null | null | ACCEPTED
          const: {a: false} | {"c":null} | REJECTED
          enum: [1, {a: null}] | {"c":1} | REJECTED
          const: {$ref: 'urn:none', $id: 'a b'} | {"$ref":"urn:none","$id":"a b"} | ACCEPTED
          enum: [1, [{$id: 'a b'}]] | [{"$id":"a b"}] | ACCEPTED
          enum: [1, [{$id: 'a b'}]] | [{"$id":"a b"},1] | REJECTED
          enum: [1, [{$id: 'a b'}]] | [{}] | REJECTED
          properties: {$id: {const: 1}, $ref: {const: 1}} | {"$id":1,"$ref":2} | REJECTED
          maximum: 9007199254740992 | 9007199254740993 | REJECTED
          pattern: ^a$ | "a\\n" | REJECTED
          format: uuid | "1-1-1-1-1" | REJECTED
          format: date-time | "2026-12-31t23:59:60z" | ACCEPTED
          {$ref: '#/$defs/é', $defs: {é: {items: {$ref: '#'}, type: array}}} | [[[1]]] | REJECTED
          {contains: false, minContains: 0} | [] | ACCEPTED
          {contains: true, maxContains: 1} | [1] | UNKNOWN
          {not: {contains: true, maxContains: 1}} | [1,2] | UNKNOWN
          {properties: {a: {contains: true, maxContains: 1}}} | {"b":[1]} | ACCEPTED
          """)
  void decides(String yaml, String json, Verdict.Outcome expected) {
    assertThat(verdict(yaml, json).outcome()).isEqualTo(expected);
  }

  @Test
  void listsProblemsByPointer() {
    Verdict verdict =
        verdict(
            """
            required: [id]
            properties:
              a/b c: {type: object}
              kind: {enum: [a, b]}
              none: false
              notes: {items: {type: [string, null]}}
            """,
            "{\"a/b c\": 1.5, \"kind\": \"c\", \"none\": 1, \"notes\": [null, 1]}");

    assertThat(verdict.problems())
        .map(it -> it.pointer() + " " + it.message())
        .containsExactly(
            " required key [id] not found",
            "/a~1b c expected type: object, found: number",
            "/kind is not one of the allowed values: \"a\", \"b\"",
            "/none no value is allowed here",
            "/notes/1 fits none of the alternatives (expected type: string, found: integer; expected: null, found: integer)");
  }

  @Test
  void givesUpWhereSharedReferencesWouldTakeForever() {
    StringBuilder yaml = new StringBuilder("$ref: '#/$defs/d0'\n$defs:\n  d60: {minimum: 1}\n");
    for (int i = 0; i < 60; i++) {
      String next = "{$ref: '#/$defs/d" + (i + 1) + "'}";
      yaml.append("  d" + i + ": {allOf: [" + next + ", " + next + "]}\n");
    }

    assertThat(verdict(yaml.toString(), "1").outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
  }

  @Test
  void pointsAtTheWrongValueOrAtTheObjectThatLacksOne() {
    assertThat(
            checkExamples(
                """
                payload: {properties: {a/b: {items: {required: [n], properties: {n: {type: integer}}}}}}
                examples:
                  - a/b:
                      - n: 1
                      - n: one
                      - m: 1
                """))
        .map(finding -> finding.split(" ", 2)[0])
        .containsExactly("c.yaml:9:12", "c.yaml:10:9");
  }

  /** The libraries behind everit's own formats are not on the class path. */
  @ParameterizedTest
  @EnumSource(StringFormat.class)
  void judgesEveryFormatByOurOwnCheck(StringFormat format) {
    String keyword = format == StringFormat.BASE64 ? "byte" : format.keyword();

    assertThat(verdict("format: " + keyword, "\"{ [\"").rejected()).isTrue();
  }

  @Test
  void checksExamples() {
    assertThat(
            checkExamples(
                """
                payload: {properties: {id: {format: uuid}}}
                examples:
                  - {id: 3f2b8c1e-5a47-4d0e-9c3a-7b1d2e4f6a80}
                  - {id: "a\\nb"}
                  - text
                """))
        .containsExactly(
            "c.yaml:8:10 This example is not a valid Order.Created 1.0.0 payload at /id: [a b] is not a valid uuid.",
            "c.yaml:9:5 This example is not a valid Order.Created 1.0.0 payload: it is not an object.");
  }

  @Test
  void checksExamplesThatTheJudgeCannot() {
    assertThat(
            checkExamples(
                """
                payload: {properties: {a: {contains: true, minContains: 2}}}
                examples: [{a: [1, 2]}, {a: [1]}]
                """))
        .containsExactly("c.yaml:6:25 This example is not a valid Order.Created 1.0.0 payload.");
  }
}
