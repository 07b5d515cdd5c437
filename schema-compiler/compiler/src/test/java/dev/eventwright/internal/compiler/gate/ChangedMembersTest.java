package dev.eventwright.internal.compiler.gate;

import static dev.eventwright.internal.compiler.gate.Events.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eventwright.JsonValue;
import dev.eventwright.internal.compiler.emit.RandomSchemas;
import dev.eventwright.internal.model.contract.Compatibility;
import dev.eventwright.internal.model.contract.Schema;
import dev.eventwright.internal.model.diagnostic.Diagnostics;
import dev.eventwright.internal.model.load.ContractLoader;
import dev.eventwright.internal.model.write.SchemaWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangedMembersTest {
  private static final String OTHERS = "id: {type: string, format: uuid}, sum: {type: number}";

  @Test
  void leavesOutTheUnchangedMembersOfEachObjectOnTheWayToAnEdit() {
    String payload =
        """
        {type: object, required: [id, sum, lines], properties: {%s, lines: {type: array, items:
          {type: object, required: [sum], properties: {%1$s, note: {maxLength: %d}}}}}}""";

    ChangedMembers.Pair part =
        ChangedMembers.of(load(payload.formatted(OTHERS, 5)), load(payload.formatted(OTHERS, 9)))
            .orElseThrow();

    assertThat(SchemaWriter.write(part.after()))
        .isEqualTo(
            JsonValue.parse(
                """
                {"$schema": "https://json-schema.org/draft/2020-12/schema",
                 "type": "object", "required": ["lines"], "properties": {
                   "id": {"type": "boolean"},
                   "lines": {"type": "array", "items": {
                     "type": "object", "required": [], "properties": {
                       "id": {"type": "boolean"}, "note": {"maxLength": 9}}}}}}"""));
  }

  /** Each break shows only together with a member that both versions write alike. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          required: [id]                | required: [id, sum]
          maxProperties: 2              | maxProperties: 1
          not: {required: [x]}          | not: {required: [id, sum]}
          dependentRequired: {id: [id]} | dependentRequired: {id: [sum]}
          patternProperties: {x: {}}    | patternProperties: {x: {}, sum: {minimum: 0}}
          """)
  void findsABreakOfARuleOnUnchangedMembers(String before, String after) {
    String payload = "{type: object, additionalProperties: false, properties: {%s}, %s}";

    assertThat(
            PayloadChanges.breaking(
                load(payload.formatted(OTHERS, before)),
                load(payload.formatted(OTHERS, after)),
                Compatibility.BACKWARD))
        .anyMatch(change -> change.breaks(Compatibility.BACKWARD));
  }

  @Test
  void findsABreakBehindAReferenceThatReadsTheSame() {
    String payload =
        "{type: object, properties: {%s, to: {$ref: '#/$defs/to'}}, $defs: {to: {type: %s}}}";

    assertThat(
            PayloadChanges.breaking(
                load(payload.formatted(OTHERS, "string")),
                load(payload.formatted(OTHERS, "boolean")),
                Compatibility.BACKWARD))
        .extracting(Change::rule)
        .containsExactly(GateRule.TYPE_CHANGED);
  }

  @Test
  void findsTheRemovalOfTheOnlyMemberThatDiffers() {
    assertThat(
            PayloadChanges.breaking(
                load(object(OTHERS + ", note: {type: string}")),
                load(object(OTHERS)),
                Compatibility.FORWARD))
        .extracting(Change::rule)
        .containsExactly(GateRule.PROPERTY_REMOVED);
  }

  /** For a longer run, set -Dschemas and -Dseed. */
  @Test
  @Tag("slow")
  void whatThePartsProveTheWholePayloadsProveToo() {
    Random random = new Random(Long.getLong("seed", 1));
    RandomSchemas schemas = new RandomSchemas(random);
    Mutations mutations = new Mutations(random);
    int pairs = Integer.getInteger("schemas", 10) * 30;
    int proved = 0;
    for (int i = 0; i < pairs; i++) {
      JsonValue original = schemas.payloadSchema();
      List<JsonValue> pair = new ArrayList<>(List.of(original, mutations.mutate(original)));
      Collections.shuffle(pair, random);
      Schema old = Mutations.load(pair.get(0));
      Schema payload = Mutations.load(pair.get(1));
      for (Compatibility promise : List.of(Compatibility.BACKWARD, Compatibility.FORWARD)) {
        if (PayloadChanges.editKeeps(old, payload, promise)) {
          proved++;
          assertThat(PayloadChanges.breakingAsAWhole(old, payload, promise))
              .as("%s %s", promise, pair)
              .noneMatch(change -> change.breaks(promise));
        }
      }
    }

    assertThat(proved).isGreaterThan(pairs / 5);
  }

  private static Schema load(String payload) {
    byte[] contract = Events.order("1.0.0", payload).getBytes(UTF_8);
    return ContractLoader.load(Map.of("order.yaml", contract), "", new Diagnostics())
        .get(0)
        .payload();
  }
}
