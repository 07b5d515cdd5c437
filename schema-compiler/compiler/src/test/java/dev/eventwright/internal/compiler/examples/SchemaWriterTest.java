package dev.eventwright.internal.compiler.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.model.contract.Constraint;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Location;
import dev.eventwright.internal.model.load.Loaded;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SchemaWriterTest {
  private static final Location HERE = Location.startOf("made-up");

  private static String json(String text) {
    return JsonValue.parse(text).toString();
  }

  @Test
  void writesOneDocumentWithNamedDefinitions() {
    Schema schema =
        Loaded.schema(
                """
                description: An order.
                properties:
                  total: {$ref: types/money.yaml, x-sensitive: true, x-java-name: sum}
                  fee: {$ref: '#/$defs/money', default: 1, deprecated: true, x-keep-null: true}
                  parent: {$ref: '#'}
                $defs:
                  money: {type: integer, format: int32}
                  unused: {}
                """,
                "types/money.yaml",
                "{title: Money, type: [null, number], examples: [1.50]}")
            .value();

    assertThat(SchemaWriter.write(schema))
        .hasToString(
            json(
                """
                {"$schema": "https://json-schema.org/draft/2020-12/schema",
                 "description": "An order.",
                 "properties": {
                   "total": {"$ref": "#/$defs/money", "x-java-name": "sum", "x-sensitive": true},
                   "fee": {"$ref": "#/$defs/money_2", "default": 1, "deprecated": true, "x-keep-null": true},
                   "parent": {"$ref": "#"}},
                 "$defs": {
                   "money": {"title": "Money", "type": ["number", "null"], "examples": [1.50]},
                   "money_2": {"type": "integer", "format": "int32"}}}
                """));
  }

  @Test
  void lowersToDraft7() {
    Schema schema =
        Loaded.schema(
                """
                title: Dropped
                prefixItems: [{$ref: '#/$defs/a', minimum: 1}]
                items: false
                $defs: {a: {dependentRequired: {b: [c]}, contentEncoding: base64}}
                """)
            .value();

    assertThat(SchemaWriter.writeDraft7(schema))
        .hasToString(
            json(
                """
                {"$schema": "http://json-schema.org/draft-07/schema#",
                 "items": [{"allOf": [{"$ref": "#/definitions/a"}, {"minimum": 1}]}],
                 "additionalItems": false,
                 "definitions": {"a": {"dependencies": {"b": {"required": ["c"]}}, "format": "base64"}}}
                """));
  }

  @Test
  void keepsConstraintsOfOneKindApart() {
    Schema nothing = Schema.of(HERE, List.of(new Constraint.Types(HERE, Set.of())));
    Schema schema =
        Schema.of(
            HERE,
            List.of(
                new Constraint.Properties(
                    HERE, Map.of("a", Schema.of(HERE, List.of())), Map.of(), null),
                new Constraint.Properties(HERE, Map.of(), Map.of(), nothing)));

    assertThat(SchemaWriter.write(schema).members().get("allOf"))
        .hasToString("[{\"properties\":{\"a\":true}},{\"additionalProperties\":false}]");
  }

  @Test
  void aSchemaAtTheNestingLimitCanBeLoadedAgainAsADefinition() {
    Schema schema =
        Loaded.schema(
                "$ref: deep.yaml", "deep.yaml", "{items: ".repeat(128) + "false" + "}".repeat(128))
            .value();
    Loaded again = Loaded.schema(SchemaWriter.write(schema).toString());

    assertThat(again.accepts("[".repeat(128) + "]".repeat(128))).isTrue();
    assertThat(again.accepts("[".repeat(128) + "1" + "]".repeat(128))).isFalse();
  }
}
