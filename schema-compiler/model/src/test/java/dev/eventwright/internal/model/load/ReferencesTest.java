package dev.eventwright.internal.model.load;

import static dev.eventwright.internal.model.load.Loaded.HEAD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.internal.model.contract.Contract;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.contract.SchemaOrigin;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReferencesTest {
  private static final String[] LIBRARY = {
    "types/money.yaml",
        "{$id: 'https://example.com/v1/money', $defs: {a/b~c: {}, 'x y': {$anchor: xy}}}",
    "types/café au+lait.json", "{\"$id\": \"urn:example:cafe\"}",
    "types/api.yaml", "components: {schemas: {Order: {allOf: [{}, {$id: 'urn:example:inner'}]}}}",
    "types/old.yaml",
        "{$schema: 'http://json-schema.org/draft-04/schema#', id: 'urn:old', items: {id: '#it'}}",
    "types/two.yaml", "$id: urn:one\n---\n$id: urn:two",
    "types/copy1.yaml", "{$id: 'urn:twin', title: a}",
    "types/copy2.yaml", "{$id: 'urn:twin', title: b}"
  };

  private static Schema target(Schema schema) {
    return schema.constraints().get(0).inPlace().get(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          $ref: types/money.yaml | types/money.yaml#
          $ref: ./x/../types/money.yaml# | types/money.yaml#
          $ref: /types/money.yaml | types/money.yaml#
          $ref: file://types/money.yaml | types/money.yaml#
          $ref: types/money.yaml#/$defs/a~1b~0c | types/money.yaml#/$defs/a~1b~0c
          $ref: types/money.yaml#/%24defs/x%20y | types/money.yaml#/$defs/x y
          $ref: https://example.com/v1/money#xy | types/money.yaml#/$defs/x y
          {$ref: ../v1/money, $id: 'https://example.com/v2/order'} | types/money.yaml#
          {$ref: types/money.yaml, $id: 'https://example.com/v2/order'} | types/money.yaml#
          $ref: types/café au+lait.json | types/café au+lait.json#
          $ref: types/cafe%CC%81%20au+lait.json | types/café au+lait.json#
          $ref: urn:example:cafe | types/café au+lait.json#
          $ref: types/api.yaml#/components/schemas/Order/allOf/0 | types/api.yaml#/components/schemas/Order/allOf/0
          $ref: urn:example:inner | types/api.yaml#/components/schemas/Order/allOf/1
          $ref: urn:old#it | types/old.yaml#/items
          $ref: urn:two | types/two.yaml#
          $ref: c.yaml | c.yaml#/payload
          {$ref: 'urn:twin', $defs: {own: {$id: 'urn:twin'}}} | s.yaml#/$defs/own
          """)
  void resolves(String yaml, String expected) {
    assertThat(target(Loaded.schema(yaml, LIBRARY).value())).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          types/mony.yaml | REF_NOT_FOUND | names no file: the contracts folder has no "types/mony.yaml". Did you mean "types/money.yaml"?
          money.yml | REF_NOT_FOUND | names no file: the contracts folder has no "money.yml". Did you mean "types/money.yaml"?
          ../types/money.yaml | REF_NOT_FOUND | leads out of the contracts folder. Move or copy the schema into the folder.
          https://example.com/other | REF_NOT_FOUND | is not the $id of any schema in the contracts folder, and nothing is downloaded. Copy the schema into the folder, with that $id.
          types/api.yaml#/components/schemas/order | REF_NOT_FOUND | leads nowhere: there is no "order" at types/api.yaml:1:14. Did you mean "Order"?
          types/money.yaml#none | REF_NOT_FOUND | names an anchor that types/money.yaml does not define. Add that $anchor to the schema, or write a pointer, which starts with #/.
          types/two.yaml | REF_AMBIGUOUS | names a file with 2 documents. Move the schema to a file of its own, or give it an $id and refer to that.
          urn:twin | REF_AMBIGUOUS | fits different schemas, at types/copy1.yaml:1:1 and types/copy2.yaml:1:1. Give each its own $id, or refer to one by its path.
          """)
  void explains(String reference, String rule, String expected) {
    Loaded loaded = Loaded.schema("$ref: " + reference, LIBRARY);

    assertThat(loaded.findings())
        .containsExactly("s.yaml:1:7 " + rule + " $ref \"" + reference + "\" " + expected);
    assertThat(loaded.contracts()).isEmpty();
  }

  @Test
  void inAContractTheRootIsThePayload() {
    Schema payload =
        Loaded.files(
                "c.yaml",
                HEAD
                    + "payload: {properties: {a: {$ref: '#'}, b: {$ref: '#/$defs/x'}}, $defs: {x: {}}}")
            .contract()
            .payload();
    List<Schema> properties = payload.constraints().get(0).nested();

    assertThat(target(properties.get(0))).isSameAs(payload);
    assertThat(target(properties.get(1))).hasToString("c.yaml#/payload/$defs/x");
  }

  @Test
  void onePlaceIsOneSchemaForAllContracts() {
    List<Contract> contracts =
        Loaded.files(
                "a.yaml", HEAD + "payload: {$ref: types/m.yaml}",
                "other/b.yaml", HEAD.replace("Order", "Cart") + "payload: {$ref: 'urn:m'}",
                "types/m.yaml", "$id: urn:m")
            .contracts();

    assertThat(target(contracts.get(0).payload())).isSameAs(target(contracts.get(1).payload()));
    assertThat(target(contracts.get(0).payload()).origin())
        .isEqualTo(new SchemaOrigin("types/m.yaml", "", true));
  }

  @Test
  void aRepeatedNestedIdKeepsItsOwnDefinitions() {
    Loaded loaded =
        Loaded.schema(
            """
            properties:
              a: {$id: /part, $ref: '#/$defs/x', $defs: {x: {const: 1}}}
              b: {$id: /part, $ref: '#/$defs/x', $defs: {x: {const: 2}}}
            """);

    assertThat(loaded.accepts("{\"a\":1,\"b\":2}")).isTrue();
    assertThat(loaded.accepts("{\"b\":1}")).isFalse();
  }

  @Test
  void aCycleMustPassThroughAPropertyOrAnItem() {
    assertThat(Loaded.schema("items: {$ref: '#'}").findings()).isEmpty();

    Loaded loaded = Loaded.schema("$ref: a.yaml", "a.yaml", "anyOf: [{$ref: s.yaml}]");
    assertThat(loaded.findings())
        .containsExactly(
            "a.yaml:1:10 REF_CYCLE This $ref leads back to the schema at s.yaml:1:1 with the same value, so validation would never end. Recurse only below a property or an item.");
    assertThat(loaded.contracts()).isEmpty();
  }
}
